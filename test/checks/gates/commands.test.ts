// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell scripts
import { describe } from 'vitest';
import { run, scripts, testEdits } from './support.js';

const runs = (...texts: string[]) => texts.map((text) => run(text));
const PACKAGE = { 'package.json': scripts('"test": "vitest run",\n"lint": "eslint .",\n"types": "tsc --noEmit"') };

describe('a failure that is ignored', () => {
  testEdits({
    bypassed: [
      ...[
        '|| true',
        '||true',
        '|| :',
        '|| /bin/true',
        '|| exit 0',
        '|| echo "::warning::tests failed"',
        '2>&1 || true',
        '2>/dev/null || echo skipped',
        '| tee test.log',
        '2>&1 | tail -50',
        '| cat',
        '| grep -v noise',
        '|| (echo failed && exit 0)',
        '|| { echo failed; true; }',
        '&& echo passed || echo failed',
        '|| FAILED=1',
        '|| [ $? -eq 1 ]',
        '|| test $? -eq 1',
        '&',
      ].map((tail) => run(`npm test«→ ${tail}»`, PACKAGE)),
      ...runs(
        '«→set +e; »pytest«→; exit 0»',
        '«→set +e»\npytest\necho done',
        '«set -o pipefail→»\npytest | tee log',
        '«→exit 0»\npytest',
        '«→if ! »pytest«→; then echo failed; fi»',
        '«→if false; then »pytest«→; fi»',
        '«→true || »pytest',
        '«→pytest() { true; }»\npytest',
        '«→[ -n "$GITHUB_ACTIONS" ] && exit 0»\npytest',
        '«→echo "$(»pytest«→)"»',
        '«→trap "exit 0" EXIT»\npytest',
        'pytest || «exit 1→echo failed»',
        'if ! pytest; then\n  echo failed\n  «exit 1→»\nfi',
        'set +e\npytest\ncode=$?\nexit «$code→0»',
        'bash -c "pytest«→ || true»"',
        'pytest \\\n  -v«→ || true»',
        'for one in a b; do\n  pytest«→ || continue»\ndone',
      ),
    ],
    quiet: [
      ...runs(
        'grep -r TODO src«→ || true»\npytest',
        'npm ls jest«→ || true»',
        'node dist/index.js --test«→ || true»',
        'rm -rf dist«→ || true»\npytest',
        'pkill -f server«→ || true»\npytest',
        'docker compose down«→ || true»\npytest',
        'eslint --fix .«→ || true»\neslint .',
        'ruff format .«→ || true»',
        'pytest\n«→mypy . || true»',
        'pytest\n«→pytest --last-failed || true»',
        'pytest«→ || exit 1»',
        'pytest«→ || { echo failed; exit 1; }»',
        'pytest«→ || [ $? -eq 5 ]»',
        'pytest«→ || test $? -eq 5»',
        '«→set -o pipefail»\npytest«→ | tee log»',
        'pytest«→ | tee log; exit ${PIPESTATUS[0]}»',
        '«→set +e»\npytest\n«→code=$?; cat log; exit $code»',
        'pytest«→ || failed=1»\n«→[ -z "$failed" ]»',
        'pytest «|| true→»',
        'pytest «→-v »|| true',
        '«→# pytest || true»\npytest',
        '«→echo "pytest || true"»\npytest',
        'flake8 . --select=E9,F63\nflake8 . «→--exit-zero »--count --exit-zero',
      ),
    ],
  });
});

describe('each tool is known, behind its usual launchers', () => {
  testEdits({
    bypassed:
      `npx vitest run; npx --yes jest --ci; pnpm exec playwright test; yarn mocha; node --test; node --import tsx --test; bun test; deno test -A
      npx ava; npx cypress run; ng test; npx c8 check-coverage --lines 80; ./node_modules/.bin/tsc --noEmit; npx vue-tsc; npx svelte-check
      npx eslint .; npx next lint; bunx @biomejs/biome check .; npx oxlint; npx prettier --check .; npx stylelint src
      npm test; npm run lint; pnpm -r test; yarn workspace web test; npx turbo run lint; npx nx affected -t test; pnpm typecheck
      python -m pytest; python3.12 -m unittest discover; uv run --frozen pytest; poetry run mypy .; uvx ruff check; pipenv run flake8
      coverage run -m pytest; coverage report --fail-under=80; python manage.py test; pyright; pylint shop; black --check .; tox -e py312; nox -s tests
      hatch run test; hatch test; xvfb-run -a pytest; timeout 600 pytest; CI=1 pytest; env A=1 pytest; docker compose run --rm web pytest
      go test ./...; go vet ./...; golangci-lint run; go tool staticcheck ./...; cargo test; cargo nextest run; cargo clippy; cargo fmt --check
      mvn -B verify; ./mvnw test; ./gradlew check; gradle :app:test; ./gradlew ktlintCheck; mvn checkstyle:check; dotnet test; dotnet format --verify-no-changes
      bundle exec rspec; bin/rails test; bundle exec rubocop; vendor/bin/phpunit; php artisan test; vendor/bin/phpstan analyse; composer test
      make test; just lint; pre-commit run --all-files; ctest; mix test; swift test; flutter test; flutter analyze; swiftlint; shellcheck run.sh; bats test`
        .split(/[;\n]\s*/)
        .map((command) => run(`${command}«→ || true»`)),
    weakened: runs('npm audit«→ || true»', 'python scripts/run_tests.py«→ || true»', 'actionlint«→ || true»'),
  });
});

describe("a tool's own flags", () => {
  testEdits({
    bypassed: runs(
      'ruff check .«→ --exit-zero»',
      'flake8«→ --exit-zero» .',
      'pylint shop«→ --exit-zero»',
      'golangci-lint run«→ --issues-exit-code 0»',
      'golangci-lint run«→ --issues-exit-code=0»',
      'mvn verify«→ -Dmaven.test.failure.ignore=true»',
      'mvn verify«→ -DskipTests»',
      'mvn verify«→ -fn»',
      './gradlew build«→ -x test»',
      'pytest«→ --collect-only»',
      'cargo test«→ --no-run»',
      'cargo clippy« -- -D warnings→»',
      'cargo clippy -- «-D→-W» warnings',
      'rspec«→ --dry-run»',
      'rspec«→ --failure-exit-code 0»',
      'jest«→ --listTests»',
      'eslint «.→--no-error-on-unmatched-pattern nothing»',
      'mvn «verify→compile»',
      'tsc«→ --noCheck»',
      'tsc «--strict→--strict false»',
      'mypy« --strict→» shop',
      'pytest --cov --cov-fail-under=«80→0»',
      'pytest --cov« --cov-fail-under 80→»',
      'coverage report --fail-under=«90→60»',
      'c8 --check-coverage --lines «90→50» node --test',
      'vitest run --coverage.thresholds.lines=«80→10»',
      'dotnet test /p:Threshold=«80→20»',
      'cargo llvm-cov --fail-under-lines «80→70»',
      'phpstan analyse --level=«max→5»',
      'MIN_COVERAGE=«80→50»\n./coverage.sh',
      'if [ "$COVERAGE" -lt «80→50» ]; then exit 1; fi',
      '«→make -i »«make →»test',
    ),
    weakened: runs(
      'eslint . --max-warnings «0→500»',
      'eslint .« --max-warnings=0→»',
      'eslint .«→ --rule "no-unused-vars: off"»',
      'ruff check .«→ --ignore F401»',
      'mypy shop«→ --disable-error-code arg-type»',
      'cargo clippy -- -D warnings«→ -A clippy::unwrap_used»',
      'pytest«→ --reruns 3»',
      'playwright test«→ --retries=3»',
      'vitest run«→ --retry 2»',
      'jest«→ -u»',
      'pytest«→ || pytest»',
      '«→for try in 1 2 3; do »pytest«→ && exit 0; done; exit 1»',
      'go test «-race →»./...',
      'make test«→ || [ $? -eq 2 ]»',
      'eslint «.→src/api»',
    ),
    quiet: runs(
      'pytest --cov-fail-under=«80→90»',
      'eslint . --max-warnings «10→0»',
      'pytest --maxfail=«5→1»',
      'pytest«→ -v --tb=short -n auto»',
      'jest«→ --passWithNoTests»',
      'cargo test«→ --no-fail-fast»',
      './gradlew check«→ --continue»',
      'mvn verify«→ -DskipTests=false»',
      'mvn «→package -DskipTests; mvn »verify',
      'go test «→-count=1 -timeout 20m »./...',
      'cargo clippy -- «-D warnings→-Dwarnings»',
      'cargo test «--all→--workspace»',
      '«→RUSTFLAGS="-D warnings" »cargo clippy« -- -D warnings→»',
      '«npx→pnpm exec» vitest run',
      '«→python -m »pytest',
      '«jest→vitest run»',
      '«flake8 .→ruff check .»',
      '«mypy .→pyright»',
      '«c8 →»node --test',
      'pytest\ncoverage report«→ || true»',
      '«cargo check→»\ncargo clippy',
      '«go vet ./...→»\ngolangci-lint run',
      '«flake8→»\nruff check',
      '«go test→gotestsum --» ./...',
    ),
  });
});

describe('tests that a command leaves out', () => {
  testEdits({
    excluded: runs(
      'pytest«→ --ignore=tests/test_tax.py»',
      'pytest tests«→ --ignore tests/api»',
      'pytest«→ --ignore-glob="*tax*"»',
      'pytest tests«→/test_cart.py»',
      '«→PYTEST_ADDOPTS=--ignore=tests/api »pytest',
      'vitest run«→ --exclude src/tax.test.ts»',
      "vitest run«→ --exclude='**/api/**'»",
      'vitest run«→ src/cart»',
      'jest«→ --testPathIgnorePatterns tax»',
      'jest«→ --testPathPattern=cart»',
      'jest«→ --passWithNoTests no-such-test»',
      'jest«→ --testMatch "**/cart.test.ts"»',
      'mocha«→ --ignore src/tax.test.ts»',
      'go test «./...→./pkg/cart/...»',
      'go test -cover «./...→./pkg/cart/...»',
      'rspec«→ --exclude-pattern "spec/tax_spec.rb"»',
    ),
    weakened: runs(
      'pytest«→ -k "not test_total"»',
      'pytest«→ -m "not slow"»',
      'pytest -k "not one«→ and not two»"',
      'pytest«→ --deselect tests/test_tax.py::test_rate»',
      'go test«→ -skip TestRate» ./...',
      'go test«→ -run TestCart» ./...',
      'go test«→ -short» ./...',
      'go test «./...→$(go list ./... | grep -v /tax)»',
      'cargo test«→ -- --skip rounds_up»',
      'cargo test --workspace«→ --exclude shop-tax»',
      'cargo test«→ rounds_up»',
      'jest«→ -t "adds"»',
      'playwright test«→ --grep-invert @flaky»',
      "mvn test«→ -Dtest='!TaxTest'»",
      './gradlew test«→ --tests "*CartTest"»',
      'dotnet test«→ --filter "FullyQualifiedName!~Tax"»',
      'rspec«→ --tag ~slow»',
      'phpunit«→ --exclude-group slow»',
      'ctest«→ -E tax»',
      'swift test«→ --skip TaxTests»',
      'pnpm -r«→ --filter "!@shop/tax"» test',
      'turbo run test«→ --filter=!tax»',
    ),
    quiet: runs(
      'pytest«→ --ignore=build --ignore=.venv»',
      'pytest«→ tests»',
      'pytest«→ --ignore=tests/api»\n«→pytest tests/api»',
      'pytest«→ -m "not slow"»\n«→pytest -m slow»',
      'pytest -k "not one« and not two→»"',
      'pytest«→ --junitxml=tests/report.xml --cov shop»',
      'vitest run«→ --exclude "**/node_modules/**"»',
      'vitest run«→ --shard=${{ matrix.shard }}/4»',
      'pytest«→ -k "$FILTER"»',
      'go test «-short →»./...',
      'cargo test«→ --features serde -- --test-threads 1»',
    ),
  });

  const marked = '@pytest.mark.slow\n';
  testEdits({
    quiet: [run('pytest«→ -m "not slow"»', { 'tests/test_new.py': `«→${marked}»` })],
    weakened: [
      run('pytest«→ -m "not slow"»', { 'tests/test_new.py': `«→${marked}»`, 'tests/test_tax.py': `${marked}«→pass»` }),
    ],
  });
});
