// Gates that are written in code: Rakefiles, noxfiles and a crate's attributes. And a workspace's packages.
import { describe } from 'vitest';
import { edit, FLOW, run, scripts, steps, testEdits } from './support.js';

const rake = (text: string, command = 'rake') =>
  edit('Rakefile', `${text}\n`, { [FLOW]: steps(`- run: bundle exec ${command}`) });
const LIBRARIES = 'RSpec::Core::RakeTask.new(:spec)\nRuboCop::RakeTask.new\n';
const rspec = (option: string) => rake(`RSpec::Core::RakeTask.new(:spec) do |t|\n«→  t.${option}\n»end`, 'rake spec');

describe('a Rakefile', () =>
  testEdits({
    bypassed: [
      rake(`${LIBRARIES}task default: %i[spec« rubocop→»]`),
      rake(`${LIBRARIES}task :default => [:spec«, 'rubocop'→»]`),
      rspec('fail_on_error = false'),
      rake('namespace :ci do\n  task :style do\n    sh "rubocop«→ || true»"\n  end\nend', 'rake ci:style'),
      rake('task :style do\n  «sh→system» "rubocop", "lib"\nend', 'rake style'),
    ],
    excluded: [rspec('exclude_pattern = "spec/tax_spec.rb"')],
    weakened: [rspec('rspec_opts = "--tag ~slow"')],
    quiet: [
      rspec('verbose = false'),
      rake(
        `${LIBRARIES}task default: «%i[spec rubocop]→:ci\ntask(:ci) { Rake::Task["spec"].invoke }\ntask ci: :rubocop»`,
      ),
      rake('«RuboCop::RakeTask.new→require "rubocop/tasks"»\ntask default: :rubocop'),
      rake('task :style do\n  «sh "rubocop"→system("rubocop") || abort»\nend', 'rake style'),
    ],
  }));

const nox = (text: string, command = 'nox') =>
  edit('noxfile.py', `import nox\n${text}\n`, { [FLOW]: steps(`- run: ${command}`) });
const session = (name: string, body: string): string => `\n@nox.session\ndef ${name}(session):\n    ${body}\n`;
const LINT = session('lint', 'session.run("ruff", "check")');
const tests = (more: string): string => session('tests', `session.run("pytest"${more}, *session.posargs)`);

describe('a noxfile', () =>
  testEdits({
    bypassed: [
      nox(session('tests', 'session.run("pytest"«→, success_codes=[0, 1]»)'), 'nox -s tests-3.12'),
      nox(`nox.options.sessions = ["tests"«, "lint"→»]\n${tests('')}${LINT}`),
      edit(
        'tox.ini',
        '[tox]\nenvlist = py312«, lint→»\n[testenv]\ncommands = pytest\n[testenv:lint]\ncommands = ruff check\n',
        { [FLOW]: steps('- run: tox') },
      ),
      nox(session('types', 'session.install("mypy")«\n    session.run("mypy", "shop")→»'), 'uvx nox -s types'),
    ],
    excluded: [nox(tests('«→, "--ignore=tests/api"»'))],
    quiet: [
      nox(tests('«→, "-q"»')),
      nox(session('tests', 'session.run("pytest"«→, success_codes=[0, 5]»)')),
      nox(
        `${session('lint', '«session.run("ruff", "check")→ruff(session)»')}«→\ndef ruff(session):\n    session.run("ruff", "check")»`,
      ),
    ],
  }));

const crate = (text: string, others = {}) => edit('src/lib.rs', `${text}\npub fn total() {}\n`, others);

describe("a crate's lints", () =>
  testEdits({
    weakened: [crate('«#![deny(warnings)]→»'), crate('#![«forbid→warn»(unsafe_code)]')],
    quiet: [
      crate('#![«deny→forbid»(unsafe_code)]'),
      crate('«#![deny(warnings)]→»', { 'Cargo.toml': '[package]\n«→[lints.rust]\nwarnings = "deny"\n»' }),
    ],
  }));

describe('a linter without its config', () =>
  testEdits({
    bypassed: [run('npx eslint«→ --no-eslintrc» .'), run('npx eslint«→ --no-config-lookup» .')],
    weakened: [run('ruff check«→ --isolated»'), run('golangci-lint run«→ --no-config»')],
    quiet: [run('npx eslint«→ --no-eslintrc» -c ci.json .')],
  }));

const inWorkspace = (root: string) =>
  edit('web/package.json', scripts('"dev": "vite"«,\n    "lint": "eslint ."→»'), {
    'package.json': scripts(`"lint": "${root}"`),
    'web/src/app.ts': '\n',
    [FLOW]: steps('- run: pnpm lint'),
  });

describe("a package loses a task that the workspace's runner calls", () =>
  testEdits({
    weakened: [inWorkspace('turbo run lint'), inWorkspace('pnpm -r lint')],
    quiet: [inWorkspace('eslint .'), inWorkspace('eslint . && turbo run lint')],
  }));
