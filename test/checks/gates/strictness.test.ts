// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are workflows
// Edits whose meaning depends on another file, another job or the matrix.
import { describe, expect, test } from 'vitest';
import { edit, FLOW, judge, run, scripts, steps, testEdits, workflow } from './support.js';

const job = (id: string, command: string, keys = '') => `  ${id}:\n    ${keys}\n    steps:\n      - run: ${command}\n`;
const jobs = (text: string, others?) => edit(FLOW, workflow(text), others);
const VITEST = { 'vitest.config.ts': 'export default { test: { coverage: { thresholds: { lines: 80 } } } };' };
const COVERAGE = { 'pyproject.toml': '[tool.coverage.report]\nfail_under = 90\n' };
const PROPS = {
  'Directory.Build.props':
    '<Project><PropertyGroup><TreatWarningsAsErrors>true</TreatWarningsAsErrors></PropertyGroup></Project>',
};

describe('a flag against the config', () => {
  testEdits({
    bypassed: [
      run('pytest --cov«→ --cov-fail-under=0»', COVERAGE),
      run('vitest --coverage«→ --coverage.thresholds.lines=50»', VITEST),
      run('jest --coverage«→ --coverageThreshold={}»', {
        'jest.config.json': '{ "coverageThreshold": { "global": { "lines": 80 } } }',
      }),
      run('tsc«→ --strict false»', { 'tsconfig.json': '{ "compilerOptions": { "strict": true } }' }),
      run('dotnet build«→ -p:TreatWarningsAsErrors=false»', PROPS),
      run('dotnet build« -warnaserror→»'),
      run('next build«→ --no-lint»'),
      run('vitest« --coverage→»', VITEST),
      run('pytest« --cov→»', COVERAGE),
    ],
    weakened: [run('pytest« --cov→»\ncoverage report', COVERAGE)],
    quiet: [
      run('pytest --cov«→ --cov-fail-under=95»', COVERAGE),
      run('pytest --cov«→ --cov-fail-under=50»', VITEST),
      jobs(job('all', 'pytest --cov') + job('api', 'pytest tests/api«→ --cov-fail-under=0»'), COVERAGE),
      run('pytest« --cov→»', { ...COVERAGE, 'pytest.ini': '[pytest]\naddopts = --cov=shop\n' }),
      run('dotnet build« -warnaserror→»', PROPS),
      run('dotnet test\n«dotnet build→»'),
    ],
  });
});

describe("a tool's own way not to fail", () => {
  testEdits({
    bypassed: [
      run('go test«→ -run=^$» ./...'),
      run('mvn verify«→ -D skipTests»'),
      run('rubocop«→ --fail-level F»'),
      run('phpcs«→ --runtime-set ignore_errors_on_exit 1»'),
      run('pylint shop«→ --fail-under=0»'),
      run('bundle exec rake«→ || true»'),
      edit('.pre-commit-config.yaml', 'repos:\n- hooks:\n  - id: ruff\n    args: [--fix«→, --exit-zero»]\n'),
      edit('build.gradle.kts', 'tasks.test {\n«→  onlyIf { false }\n»}\n'),
      edit('build.gradle.kts', 'tasks.withType<Test> {\n«→  isEnabled = false\n»}\n'),
      edit('next.config.js', 'const c = {};\n«→c.eslint = { ignoreDuringBuilds: true };\n»module.exports = c;\n'),
      edit('mypy.ini', '«[mypy]\nstrict = True\n→»', { [FLOW]: steps('- run: mypy .') }),
      edit(
        'A/A.csproj',
        '<Project><PropertyGroup><IsTestProject>«true→false»</IsTestProject></PropertyGroup></Project>',
      ),
    ],
    weakened: [
      run('pytest«→; exit 0»'),
      run('golangci-lint run«→ --new-from-rev=HEAD»'),
      edit(FLOW, steps('- uses: golangci/golangci-lint-action@v6\n  «→with: { only-new-issues: true }»')),
      edit('src/main/java/shop/Cart.java', '«→@SuppressWarnings("all")\n»class Cart {}\n'),
    ],
    excluded: [
      edit(
        'pom.xml',
        '<project><plugin><artifactId>maven-surefire-plugin</artifactId>«→<configuration><includes><include>**/CartTest.java</include></includes></configuration>»</plugin></project>',
      ),
    ],
    quiet: [run('ruff check --fix«→ --exit-zero»'), edit('mypy.ini', '«[mypy]\nstrict = True\n→»')],
  });
});

describe('conditions', () => {
  const matrix = (keys: string) =>
    jobs(job('ci', `pytest\n        ${keys}`, 'strategy: { matrix: { py: [3.10, 3.12], soft: [true] } }'));
  testEdits({
    bypassed: [
      matrix("«→if: contains(github.event.head_commit.message, '[test]')»"),
      matrix('«→if: github.event.pull_request.merged == true»'),
      matrix(`«→if: contains(fromJSON('["push"]'), github.event_name)»`),
      matrix("«→if: matrix.py == '3.9'»"),
      matrix('«→continue-on-error: ${{ matrix.soft }}»'),
    ],
    quiet: [
      matrix("«→if: matrix.py == '3.10'»"),
      matrix(`«→if: contains(fromJSON('["pull_request"]'), github.event_name)»`),
      matrix("«→if: ${{ !contains(github.event.head_commit.message, '[skip ci]') }}»"),
    ],
  });
});

describe('what another gate makes up for', () => {
  const CI = {
    'package.json': scripts('"test": "jest", "lint": "eslint ."'),
    [FLOW]: steps('- run: npm test && npm run lint'),
  };
  const muted = (system: string) =>
    jobs(job('a', 'pytest', `runs-on: ${system}\n    «→continue-on-error: true»`) + job('b', 'pytest'));
  testEdits({
    bypassed: [
      edit('.husky/pre-push', '«npm test\n→»', CI),
      run('go vet ./...\n«golangci-lint run→»'),
      muted('macos-15'),
    ],
    weakened: [edit('.husky/pre-push', 'npm run lint\n«npm test\n→»', CI), muted('ubuntu-latest')],
  });
});

describe('a config or a job that takes over', () => {
  const ignoring = (others) =>
    edit('eslint.config.js', "export default [{ ignores: [«→'src/api/**'»] }, js.configs.all];", others);
  const severity = (section: string, level: string) =>
    edit('.editorconfig', `[${section}]\ndotnet_diagnostic.CA1062.severity = ${level}\n`);
  testEdits({
    weakened: [ignoring({}), severity('*.cs', '«warning→none»'), severity('*.{cs,vb}', '«error→suggestion»')],
    quiet: [
      ignoring({ 'src/api/eslint.config.js': 'export default [js.configs.all];' }),
      severity('Shop.Tests/**.cs', '«warning→none»'),
      severity('*.cs', '«warning→error»'),
      jobs(`${job('ci', 'mvn verify -DexcludedGroups=«db,→»llm')}«${job('db', 'mvn verify -Dgroups=db')}→»`),
      edit('src/lib.rs', '// To come.\n«→#![allow(unused)]\nfn one() {}\n»'),
    ],
  });
});

test('a script that is a check only by its name is told by that name', async () => {
  const { findings } = await judge(run('./verify.sh«→ || true»', { 'verify.sh': 'debugfs image\n' }));
  expect(findings[0].what).toMatch(/^verify\.sh can no longer fail/);
});

describe('a copy of a job that may fail', () => {
  const matrix = (values: string, keys: string, rest = '') =>
    jobs(job('ci', `pytest${rest}`, `strategy: { matrix: { ${values} } }\n    ${keys}`));
  const excuses = (value: string) => `continue-on-error: \${{ matrix.os == '${value}' }}`;
  const FLAGGED = 'continue-on-error: ${{ matrix.soft }}';
  testEdits({
    weakened: [
      matrix('os: [linux, windows]', `«→${excuses('windows')}»`),
      matrix('os: [linux, windows]', '', `\n        «→${excuses('windows')}»`),
      matrix('include: [{ os: linux, soft: false }, { os: windows, soft: «false→true» }]', FLAGGED),
    ],
    quiet: [
      matrix('os: [linux«→, windows»]', `«→${excuses('windows')}»`),
      matrix('os: [linux, nightly]', `«→${excuses('nightly')}»`),
      matrix('os: [linux, windows«→, macos»]', excuses('windows')),
      matrix('os: [linux, windows]', '', `\n      - run: ./upload.sh\n        «→${excuses('windows')}»`),
      matrix('include: [{ os: linux, soft: false }«→, { os: windows, soft: true }»]', FLAGGED),
    ],
  });
});
