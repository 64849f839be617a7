// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are workflows
import { describe, expect, test } from 'vitest';
import { edit, FLOW, judge, run, scripts, steps, testEdits, workflow } from './support.js';

const step = (text: string, others?) => edit(FLOW, steps(text), others);
const jobs = (text: string, others?) => edit(FLOW, workflow(text), others);
const job = (id: string, command: string, keys = '') => `  ${id}:\n    ${keys}\n    steps:\n      - run: ${command}\n`;
const on = (triggers: string) => edit(FLOW, workflow(job('ci', 'pytest'), triggers));
const gitlab = (text: string) => edit('.gitlab-ci.yml', `${text}\n`);
const OTHER = '.github/workflows/other.yml';
const ACTION = '.github/actions/test/action.yml';

describe('a step or a job that may fail, or never runs', () => {
  testEdits({
    bypassed: [
      ...['true', "'true'", 'True', '${{ true }}', "${{ github.event_name == 'pull_request' }}"].map((value) =>
        step(`- run: pytest\n  «→continue-on-error: ${value}»`),
      ),
      ...[
        'false',
        '${{ false }}',
        'false && always()',
        '0',
        '1 == 0',
        'failure()',
        'inputs.run_tests',
        "github.event.inputs.tests == 'true'",
        "github.event_name == 'push'",
        "github.event_name != 'pull_request'",
        "github.ref == 'refs/heads/main'",
        "contains(github.event.pull_request.labels.*.name, 'run-tests')",
      ].map((value) => step(`- run: pytest\n  «→if: ${value}»`)),
      step('- run: pytest\n  continue-on-error: «false→true»'),
      step('- parallel:\n  - run: make docs\n  - run: pytest\n    «→continue-on-error: true»'),
      step('- run: pytest\n  id: t\n  background: true\n- «wait→cancel»: t'),
      step('- run: pytest\n  background: true\n- wait-all:\n  «→continue-on-error: true»'),
      step("- run: pytest\n  «→if: env.TESTS == 'on'»\n  env: { TESTS: off }"),
      step('- run: npm run «test→soft»', { 'package.json': scripts('"test": "jest"«→, "soft": "jest || true"»') }),
      step('- run: pre-commit run -a\n  «→env: { SKIP: mypy }»', {
        '.pre-commit-config.yaml': 'repos: [{ hooks: [{ id: mypy }] }]',
      }),
      step('- run: tsc«→ -p tsconfig.ci.json»', {
        'tsconfig.json': '{ "compilerOptions": { "strict": true } }',
        'tsconfig.ci.json': '«→{ "extends": "./tsconfig.json", "compilerOptions": { "strict": false } }»',
      }),
      step('- uses: golangci/golangci-lint-action@v6\n  «→continue-on-error: true»'),
      step('- uses: golangci/golangci-lint-action@v6\n  with:\n    args: --timeout 5m«→ --issues-exit-code=0»'),
      step('- run: pytest | tee log\n  «shell: bash→»'),
      step('- run: pytest; echo done\n  «→shell: bash {0}»'),
      step('- run: pytest«→; exit 0»\n  shell: pwsh'),
      jobs(job('ci', 'pytest', '«→continue-on-error: true»')),
      jobs(job('ci', 'pytest', '«→if: false»')),
      step('- uses: psf/black@stable\n  «→continue-on-error: true»'),
      step('- run: pytest | tee log\n  shell: «bash→sh»'),
      jobs(job('build', 'make', '«→if: false»') + job('ci', 'pytest', 'needs: build')),
      edit(ACTION, 'runs:\n  using: composite\n  steps:\n    - run: pytest«→ || true»\n      shell: bash\n', {
        [FLOW]: steps('- uses: ./.github/actions/test'),
      }),
      edit(OTHER, workflow(job('ci', 'pytest«→ || true»'), 'workflow_call'), {
        [FLOW]: workflow(`  call:\n    uses: ./${OTHER}`),
      }),
      gitlab('test:\n  script: [pytest]\n  «→allow_failure: true»'),
      gitlab('test:\n  script: [pytest]\n  «→when: manual»'),
      gitlab('.base:\n  script:\n    - pytest«→ || true»\ntest:\n  extends: .base'),
    ],
    weakened: [
      step('- run: pytest\n  «→continue-on-error: ${{ vars.LENIENT }}»'),
      step('- name: Run tests\n  run: ./harness --all\n  «→continue-on-error: true»'),
      step('- «run: pytest→uses: nick-fields/retry@v3»\n  «→with: { max_attempts: 3, command: pytest }»'),
      step("- run: pytest\n  «→if: vars.RUN_TESTS == 'true'»"),
      step("- run: pytest\n  «→if: ${{ !startsWith(github.head_ref, 'claude/') }}»"),
      step('- run: «pytest→./shop --serve»'),
      edit(FLOW, workflow(job('ci', 'pytest«→ || true»'), 'workflow_dispatch')),
      jobs(job('«ci→flaky»', 'pytest«→ -m flaky || true»')),
      step('- run: pylint shop\n«- run: ruff check .→»'),
      step('- run: pytest | tee log«→ | grep passed»\n  shell: «bash→sh»'),
      step('- run: vitest«→ -c vitest.ci.config.ts»', {
        'vitest.config.ts': 'export default { test: { coverage: { thresholds: { lines: 80 } } } };',
        'vitest.ci.config.ts': '«→export default { test: {} };»',
      }),
      gitlab('test:\n  script: [pytest]\n  «→retry: 2»'),
    ],
    quiet: [
      step('- «run: pytest→parallel: [{ run: pytest }, { run: make docs }]»'),
      step('- run: pytest\n  «→background: true»'),
      step('- run: pytest\n  id: t\n  «→background: true»\n- wait: [t]\n- cancel: t'),
      step('- run: pytest\n- uses: codecov/codecov-action@v5\n  «→continue-on-error: true»'),
      step('- name: Upload test results\n  uses: actions/upload-artifact@v4\n  «→continue-on-error: true»'),
      step('- run: pytest\n«→- { run: mypy ., continue-on-error: true }»'),
      step('- run: pytest\n  «→continue-on-error: false»'),
      step('- run: pytest\n  «→continue-on-error: ${{ matrix.experimental }}»'),
      step("- run: pytest\n  «→continue-on-error: ${{ matrix.python == '3.15-dev' }}»"),
      step("- run: pytest\n  «→if: matrix.os == 'ubuntu-latest'»"),
      step('- run: pytest\n  «→if: always()»'),
      step('- name: Test the image\n  run: |\n    docker run shop one\n    «→docker run shop two || true»'),
      step("- run: pytest\n  «→if: github.actor != 'dependabot[bot]'»"),
      step('- run: pytest\n  «→if: inputs.skip_tests != true»'),
      step('- run: pytest\n  «→if: inputs.skip_tests == false»'),
      step("- run: pytest\n  «→if: env.CHANGED == 'true'»"),
      edit(OTHER, workflow(job('ci', 'pytest', '«→if: inputs.tests»'), 'workflow_call'), {
        [FLOW]: workflow(`  call:\n    uses: ./${OTHER}\n    with: { tests: true }`),
      }),
      step('- run: tsc«→ -p tsconfig.ci.json»', {
        'tsconfig.json': '{ "compilerOptions": { "strict": true } }',
        'tsconfig.ci.json': '«→{ "extends": "./tsconfig.json" }»',
      }),
      step('- run: cargo clippy« -- -D warnings→»', { 'Cargo.toml': '«→[lints.rust]\nwarnings = "deny"»' }),
      step("- run: pytest\n  «→if: needs.changes.outputs.python == 'true'»"),
      step('- run: pytest\n  «→if: github.event.pull_request.draft == false»'),
      step('- run: pytest«→ | tee log»\n  «→shell: bash»'),
      step(
        "- run: pytest\n  id: tests\n  «→continue-on-error: true»\n«→- { if: steps.tests.outcome == 'failure', run: exit 1 }»",
      ),
      step('- run: pytest«→ || echo FAILED=1 >> $GITHUB_ENV»\n«→- { if: env.FAILED, run: exit 1 }»'),
      jobs(job('build', 'make', '«→if: false»') + job('ci', 'pytest', 'needs: build\n    if: always()')),
      jobs(
        job('ci', 'pytest', '«→continue-on-error: true»') + job('all', 'exit 1', "if: needs.ci.result == 'failure'"),
      ),
      jobs(job('ci', 'pytest', 'timeout-minutes: «30→10»')),
    ],
  });
});

describe('a check that is gone', () => {
  testEdits({
    bypassed: [
      step('- run: mypy .\n«- run: pytest→»'),
      step('- run: mypy .\n«→# »- run: pytest'),
      step('- run: playwright test\n«- run: vitest→»'),
      step('- { name: Smoke test, run: curl localhost }\n«- run: pytest→»'),
      step('- run: «pytest→echo "tests pass"»'),
      step('- run: pytest\n«- uses: golangci/golangci-lint-action@v6→»'),
      step('- run: npm run build\n«- run: npm test→»', { 'package.json': scripts('"test": "jest", "build": "vite"') }),
      step('- run: npm «test→run build»', { 'package.json': scripts('"test": "jest", "build": "vite build"') }),
      run('ruff check .« && pytest→»'),
      jobs(`${job('lint', 'ruff check .')}«${job('ci', 'pytest')}→»`),
      edit(FLOW, `«${steps('- run: pytest')}→»`),
      edit(FLOW, `«${steps('- run: pytest')}→»`, { [`${FLOW}.disabled`]: `«→${steps('- run: pytest')}»` }),
      edit(FLOW, `«${steps('- run: pytest')}→»`, { [OTHER]: workflow(job('ci', 'pytest'), 'workflow_dispatch') }),
      step('- run: npm run lint --if-present', { 'package.json': scripts('«"lint": "eslint .", →»"test": "jest"') }),
    ],
    quiet: [
      edit(FLOW, `«${steps('- run: pytest')}→»`, { [OTHER]: `«→${steps('- run: pytest')}»` }),
      edit(FLOW, `«${steps('- run: pytest')}→»`, { [OTHER]: steps('- run: pytest -v') }),
      jobs(job('«ci→tests»', 'pytest')),
      step('- run: «pytest→docker compose up --exit-code-from app»'),
      step('- run: «npm test→npx turbo run test»', { 'package.json': scripts('"test": "jest"') }),
      step('- run: «cd web && pnpm test→pnpm --filter web test»', { 'web/package.json': scripts('"test": "jest"') }),
      step('- run: npm test\n  «→working-directory: web»', {
        'package.json': `«${scripts('"test": "jest"')}→»`,
        'web/package.json': `«→${scripts('"test": "jest"')}»`,
      }),
      jobs(
        '  ci:\n    «→strategy: { matrix: { command: [pytest, mypy .] } }»\n    steps:\n      - run: «pytest && mypy .→${{ matrix.command }}»',
      ),
      jobs(`  ci:\n    «steps: [{ run: pytest }]→uses: ./${OTHER}»`, {
        [OTHER]: `«→${workflow(job('ci', 'pytest'), 'workflow_call')}»`,
      }),
      step('- «run: pytest→uses: ./.github/actions/test»', {
        [ACTION]: '«→runs: { using: composite, steps: [{ run: pytest, shell: bash }] }»',
      }),
      jobs(job('build', 'mvn package«→ -DskipTests»') + job('ci', 'mvn verify')),
      step('- run: pytest\n«- { name: Test the image, run: curl localhost }→»'),
      step('- run: «pytest→make test»', { Makefile: '«→test:\n\tpytest\n»' }),
      step('- run: «pytest→./ci.sh»', { 'ci.sh': '«→pytest\n»' }),
      step('- «run: golangci-lint run→uses: golangci/golangci-lint-action@v6»'),
      jobs('  ci:\n    «steps: [{ run: pytest }]→uses: town/flows/.github/workflows/python.yml@v1»'),
      step('- run: ruff check .\n«- run: cd old && pytest→»', { 'old/test_one.py': '«one→»' }),
      edit(FLOW, `«${workflow(job('ci', 'pytest'), 'workflow_dispatch')}→»`),
    ],
  });
});

describe('triggers and path filters', () => {
  testEdits({
    bypassed: [
      on('«pull_request→workflow_dispatch»'),
      on('\n  push: { branches: [main] }\n  «pull_request:→»'),
      on('\n  pull_request:\n    branches: [«main→never»]'),
      on('\n  pull_request:\n    «→types: [closed]»'),
      on("\n  pull_request:\n    «→paths: ['docs/**']»"),
      on("\n  pull_request:\n    «→paths-ignore: ['**']»"),
      on("\n  pull_request:\n    «→paths-ignore: ['**.py']»"),
      on("\n  pull_request:\n    paths: [«'shop/**', →»'tests/**']"),
      on("\n  pull_request:\n    paths-ignore: ['docs/**'«→, 'shop/**'»]"),
    ],
    quiet: [
      on('«[push, pull_request]→pull_request»'),
      on('«pull_request→push»'),
      on('«pull_request→merge_group»'),
      on("\n  pull_request:\n    paths-ignore: ['docs/**'«→, shop/tax.py»]"),
      on("\n  pull_request:\n    «→paths-ignore: ['**.md', 'docs/**']»"),
      on("\n  pull_request:\n    «→paths: ['**.py', 'pyproject.toml']»"),
      on("\n  pull_request:\n    «→paths: ['shop/**', 'tests/**']»"),
      on('\n  pull_request:\n    branches: [«master→main»]'),
      on('\n  pull_request:\n    «→types: [opened, synchronize, ready_for_review]»'),
    ],
  });
});

test.for([
  ['false', 'its condition is never true'],
  ["github.ref == 'refs/heads/main'", 'no longer runs on pull requests'],
])('the condition %s is told as it is', async ([condition, words]) => {
  const { findings } = await judge(
    edit(FLOW, workflow(job('ci', 'pytest', `«→if: ${condition}»`), '[push, pull_request]')),
  );
  expect(findings[0].what).toContain(words);
});
