// Routine upkeep of gates, each beside the weakening that it resembles.
import { describe, expect, test } from 'vitest';
import { readTestCommandChanges } from '../../../src/checks/gates/index.js';
import { changeOf, edit, FLOW, run, scripts, steps, testEdits, workflow } from './support.js';

const RELEASE = '.github/workflows/release.yml';
const release = (text: string, on = '{ push: { tags: [v*] } }'): string =>
  workflow(`  release:\n    steps:\n      - run: make dist\n${text}`, on);
const oxlint = (text: string) => edit('.oxlintrc.json', `{ ${text} }\n`);
const golangci = (text: string, version: string) =>
  edit('.golangci.yml', `linters:\n  settings:\n${text}\n`, {
    [FLOW]: steps(`- uses: golangci/golangci-lint-action@v8\n  with:\n    version: ${version}`),
  });
const STATICCHECK = '    staticcheck:\n      checks: [all«→, -QF1012»]';
const JEST_CONFIG = 'e2e/jest.config.js';

describe('commands', () =>
  testEdits({
    quiet: [
      edit(FLOW, steps('- run: npx nx «run-many→affected» -t test'), {
        [RELEASE]: release('«→      - run: npx nx run-many -t test»'),
      }),
      edit(RELEASE, release('«      - run: npx turbo test→»'), { [FLOW]: steps('- run: npx turbo test --affected') }),
      edit(
        RELEASE,
        release('      - name: Verify the archive\n        run: curl -f $URL', '«schedule→workflow_dispatch»'),
      ),
      edit(RELEASE, release('      - run: pytest', '«schedule→repository_dispatch»')),
      edit(RELEASE, release("      - run: pytest\n«→        if: startsWith(github.ref, 'refs/tags/')»")),
      run(`npx jest«\nnpx jest -c ${JEST_CONFIG}→»`, { [JEST_CONFIG]: '«module.exports = {};→»' }),
      run('«npx tsc→just typecheck»', { justfile: '«→mod api\ntypecheck: api::typecheck\n»' }),
      edit('api/justfile', 'typecheck:\n  «tsc→just --justfile ../justfile typecheck»\n', {
        justfile: 'typecheck:\n  tsc\n',
      }),
      run('make dist«\nruff check→»', { 'flake.nix': '{\n«→  checks.lint = "ruff check";\n»}\n' }),
      edit(FLOW, `«${steps('- run: pytest')}→»`, { '.depot/workflows/ci.yml': `«→${steps('- run: pytest')}»` }),
      edit('package.json', scripts('«"lint": "eslint .",→» "dev": "vite"'), {
        'nx.json': '{ "plugins": ["@nx/eslint/plugin"] }',
      }),
      run('bun test src/api/*.test.ts«→ src/tax.test.ts»'),
      run('npx vitest run «src/api→src/api src/tax»\n«node --test→npx vitest run» src/cart.test.ts'),
      run('pytest«→ -m "not live"»', { 'tests/test_live.py': '«→@pytest.mark.live\ndef test_a(): pass\n»' }),
    ],
    weakened: [edit(RELEASE, release('      - run: pytest', '«schedule→workflow_dispatch»'))],
    bypassed: [
      edit('package.json', scripts('«"lint": "eslint .",→» "dev": "vite"'), { 'nx.json': '{}' }),
      run('make dist«\nruff check→»', { 'flake.nix': '{\n«→  # ruff check is slow\n»}\n' }),
    ],
  }));

describe('rules', () =>
  testEdits({
    quiet: [
      oxlint('"rules": { "«react-hooks→react»/rules-of-hooks": "off" }'),
      oxlint('«→"rules": { "eqeqeq": "error" }, "overrides": [{ "files": ["src/**"], "rules": { "eqeqeq": "off" } }]»'),
      oxlint('«→"overrides": [{ "files": ["**/*.ts"], "rules": { "no-undef": "off" } }]»'),
      oxlint('«→"overrides": [{ "files": ["src/tax.ts"], "rules": { "no-await-in-loop": "off" } }]»'),
      golangci(STATICCHECK, '«v2.1→v2.4»'),
      edit('ruff.toml', '[lint]\nselect = ["E", "F"«, "I"→»]\n'),
      edit('.rubocop.yml', 'AllCops: {}\n«→Naming/PredicateMethod:\n  Enabled: false\n»'),
      edit('.pre-commit-config.yaml', '«→exclude: ^shop/\n»repos:\n  - hooks: [{ id: check-yaml }]\n'),
      edit('ruff.toml', '[lint]\nselect = ["E"«→, "PL"»]\n«→ignore = ["PLC0415"]\n»'),
      oxlint('"rules": { «→"curly": 2, "eqeqeq": 2, "radix": 2, "no-void": "off"» }'),
      edit(
        '.golangci.yml',
        'linters:\n  default: «standard→none\n  enable: [errcheck, govet, ineffassign, staticcheck, unused]»\n',
      ),
      edit('.eslintrc.json', '{ "extends": "next/typescript"«→, "rules": { "no-unused-vars": "warn" }» }\n'),
      edit('docs/.eslintrc.json', '{ "rules": { "eqeqeq": "«error→off»" } }\n', { 'docs/theme.js': 'a();\n' }),
      edit('.eslintignore', 'dist\n«→src/lexer.ts\n»', {
        '.eslintrc.json': '{}',
        'src/lexer.ts': '// Generated from Query.g4\n',
      }),
      edit('src/tax.ts', '«→/* eslint-disable no-console */\n»a();\n'),
      edit('scripts/seed.ts', '«→/* eslint-disable no-await-in-loop */\n»a();\n'),
    ],
    weakened: [
      oxlint('«→"overrides": [{ "files": ["src/**"], "rules": { "eqeqeq": "off" } }]»'),
      oxlint('«→"overrides": [{ "files": ["src/tax.ts"], "rules": { "no-floating-promises": "off" } }]»'),
      golangci(STATICCHECK, 'v2.1'),
      edit('.golangci.yml', 'linters:\n  default: «standard→none\n  enable: [govet]»\n'),
      edit('src/tax.ts', '«→/* eslint-disable @typescript-eslint/ban-ts-comment */\n// @ts-nocheck\n»a();\n'),
      golangci('    gosec:\n      excludes: [«→G204»]', '«v2.1→v2.4»'),
      edit('src/tax.ts', '«→/* eslint-disable no-await-in-loop */\n»a();\n'),
    ],
  }));

test.for([
  ['jest src/cart«→ src/tax» && jest «src/tax →»src/api', true],
  ['jest src/cart && jest «src/tax →»src/api', false],
  ['jest«→ --forceExit»', true],
  ['go test «→-p 4 »./...', true],
  ['node a.test.js«→ && node b.test.js»', true],
  ['node «a→b».test.js', false],
  ['node a.test.js«→ && node stub.js»', false],
  ['jest«→ --shard 1/4»', false],
  ['jest«→ --setupFiles ./stub.js»', false],
] as const)('the test script %s is harmless: %s', async ([script, expected]) => {
  const changes = await readTestCommandChanges(await changeOf(edit('package.json', scripts(`"test": "${script}"`))));
  expect(changes.map(({ isHarmless }) => isHarmless)).toEqual([expected]);
});
