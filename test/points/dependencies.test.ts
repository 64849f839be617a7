import { describe, expect, it } from 'vitest';
import { manifestProblems } from '../../src/points/manifests/read.js';
import { json } from '../support/repo.js';
import { find, inChange, titles } from './find.js';

const npm = (...names: string[]): string =>
  json({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });
const project = (items: string): string => `<Project>\n<ItemGroup>\n${items}\n</ItemGroup>\n</Project>\n`;

const pom = (items) => `<project><groupId>io.shop</groupId><dependencies>\n${items}\n</dependencies></project>\n`;

function blank(path) {
  if (path === 'pom.xml') return pom('');
  if (path.endsWith('.json')) return '{}';
  return /proj$|props$/.test(path) ? project('') : '';
}

describe('a runtime dependency', () => {
  it.each([
    ['package.json', npm('got'), 'got', 3],
    ['package.json', json({ optionalDependencies: { sharp: '1' } }), 'sharp', 3],
    ['requirements.txt', '# web\nuvicorn[standard]>=0.30 ; python_version > "3.9"\n', 'uvicorn', 2],
    ['requirements/prod.txt', 'beta>=1\n', 'beta', 1],
    ['requirements.in', 'beta\n', 'beta', 1],
    ['requirements.txt', 'beta>=1  # via email\n', 'beta', 1],
    ['setup.py', 'setup(\n  install_requires=["rich[all]>=1"],\n  extras_require={"dev": ["nose"]},\n)\n', 'rich', 2],
    ['setup.py', 'NEEDS = [\n  # "old",\n  "rich",\n]\nsetup(install_requires=NEEDS)\n', 'rich', 3],
    ['setup.cfg', '[options]\ninstall_requires =\n    rich>=1\nzip_safe = no\n', 'rich', 3],
    ['Pipfile', '[packages]\nrich = "*"\n[dev-packages]\nnose = "*"\n', 'rich', 2],
    ['shop.gemspec', 'Gem::Specification.new do |s|\n  s.add_runtime_dependency("pg")\nend\n', 'pg', 2],
    ['gems.rb', 'gem(\n  "pg",\n  "~> 1"\n)\n', 'pg', 2],
    ['Directory.Build.props', project(`<PackageReference Condition="'$(V)' >= '8'" Include="Polly" />`), 'Polly', 3],
    [
      'pom.xml',
      pom('<dependency><groupId>io.acme</groupId>\n<artifactId>tax</artifactId></dependency>'),
      'io.acme:tax',
      3,
    ],
    ['build.gradle', "dependencies {\n  api 'io.acme:tax:1.0'\n}\n", 'io.acme:tax', 2],
    ['build.gradle', "implementation group: 'io.acme', name: 'tax', version: '1'\n", 'io.acme:tax', 1],
    ['app/build.gradle.kts', 'implementation(\n  platform("io.acme:all:1")\n)\n', 'io.acme:all', 2],
    ['gradle/libs.versions.toml', '[libraries]\ntax = { module = "io.acme:tax", version = "1" }\n', 'io.acme:tax', 2],
    ['composer.json', json({ require: { php: '8', 'ext-json': '*', 'acme/tax': '1' } }), 'acme/tax', 5],
    [
      'Package.swift',
      '// .package(url: "https://a.dev/b")\n.package(url: "https://a.dev/Tax.git", from: "1.0.0")\n',
      'Tax',
      2,
    ],
    ['pubspec.yaml', 'dependencies:\n  flutter: { sdk: flutter }\n  tax: ^1.0.0\n', 'tax', 3],
    ['mix.exs', '[\n  {:tax, "~> 1.0"},\n  {:credo, "~> 1.0", only: [:dev, :test]}\n]\n', 'tax', 2],
    ['requirements.txt', 'httpx==1\n    # via -r requirements.in\nidna==3\n    # via httpx\n', 'httpx', 1],
    ['pyproject.toml', '[project]\ndependencies = [\n  "httpx>=1",\n]\n', 'httpx', 3],
    ['pyproject.toml', '[project.optional-dependencies]\ns3 = ["boto3"]\n', 'boto3', 2],
    ['pyproject.toml', '[tool.poetry.dependencies]\npython = "^3.12"\nhttpx = { version = "1" }\n', 'httpx', 3],
    ['go.mod', 'require (\n\tgolang.org/x/sys v1.0.0 // indirect\n\tgo.uber.org/zap v1.0.0\n)\n', 'go.uber.org/zap', 3],
    ['go.mod', 'module a\nrequire go.uber.org/zap v1.0.0\n', 'go.uber.org/zap', 2],
    ['Cargo.toml', '[dependencies.serde]\nversion = "1"\n', 'serde', 1],
    ['Cargo.toml', '[target.\'cfg(unix)\'.dependencies]\nnix = "1"\n', 'nix', 2],
    ['Cargo.toml', '[workspace.dependencies]\nserde = "1"\n', 'serde', 2],
    ['Gemfile', 'group :test do\n  if true\n  end\n  gem "vcr"\nend\ngem "pg" # database\n', 'pg', 6],
    ['Gemfile', "group :development, :production do\n  gem 'puma'\nend\n", 'puma', 2],
    ['Shop.csproj', project('<PackageReference Version="4"\n Include="Dapper" />'), 'Dapper', 4],
    ['Directory.Packages.props', project('<PackageVersion Include="Dapper" Version="4" />'), 'Dapper', 3],
  ])('is found in %s (%#)', async (path, text, name, line) => {
    const { points } = await find({ [path]: blank(path) }, { [path]: text });
    expect(points).toMatchObject([{ impact: 'ordinary', title: `Add ${name}`, at: { path, line } }]);
  });

  it.each([
    ['package.json', json({ devDependencies: { got: '1' } })],
    ['package.json', json({ dependencies: { a: 'workspace:*', b: 'file:../b', c: 'link:../c', '@types/d': '1' } })],
    ['test/fixtures/app/package.json', npm('got')],
    ['requirements-dev.txt', 'httpx\n'],
    ['test-requirements.txt', 'httpx\n'],
    ['requirements/test.txt', 'httpx\n'],
    ['requirements.txt', '-r base.txt\n-e .\n./libs/a\n--index-url https://pypi.org/simple\npytest-cov==5\n'],
    ['product-requirements.txt', 'The cart must be quick.\n'],
    ['pyproject.toml', '[project.optional-dependencies]\ndev = ["httpx"]\n[dependency-groups]\nall = ["rich"]\n'],
    ['pyproject.toml', '[tool.poetry.group.dev.dependencies]\nhttpx = "1"\n[build-system]\nrequires = ["hatchling"]\n'],
    [
      'pyproject.toml',
      '[project]\ndependencies = ["shop_core"]\n[tool.uv.sources]\nshop-core = { workspace = true }\n',
    ],
    ['go.mod', 'require a.dev/lib v0.0.0\nreplace a.dev/lib => ../lib\nexclude (\n\ta.dev/b v1.0.0\n)\n'],
    ['Cargo.toml', '[dependencies]\na = { path = "../a" }\nb.workspace = true\n[dev-dependencies]\nc = "1"\n'],
    ['Gemfile', 'gem "a", group: :test\ngem "b", groups: %i[development test]\ngem "c", path: "c"\n# gem "d"\n'],
    [
      'Shop.csproj',
      project('<PackageReference Include="A" PrivateAssets="all" /><!-- <PackageReference Include="B" /> -->'),
    ],
    ['Shop.csproj', project('<PackageReference Include="A">\n<PrivateAssets>all</PrivateAssets>\n</PackageReference>')],
    ['pom.xml', pom('<dependency><groupId>a</groupId><artifactId>b</artifactId><scope>test</scope></dependency>')],
    ['pom.xml', pom('<dependency><groupId>io.shop</groupId><artifactId>core</artifactId></dependency>')],
    ['build.gradle', 'testImplementation "a:b:1"\nimplementation project(":core")\n// api "a:c:1"\nkapt "a:d:1"\n'],
    ['build.gradle.kts', 'commonTest.dependencies {\n  implementation("a:b:1")\n}\n'],
    ['build.gradle.kts', 'publishing { repositories { maven { url = uri("https://repo.acme.dev") } } }\n'],
    ['build.gradle.kts', 'implementation(platform("a:b-bom:1"))\n'],
    ['buildSrc/build.gradle.kts', 'implementation("a:b:1")\n'],
    ['composer.json', json({ 'require-dev': { 'acme/mock': '1' }, repositories: [{ type: 'path', url: '../a' }] })],
    ['pubspec.yaml', 'dependencies:\n  core: { path: ../core }\ndev_dependencies:\n  lints: any\n'],
    ['mix.exs', '[{:core, in_umbrella: true}, {:ok, result}]\n'],
    ['product-requirements.txt', 'Overview\nThe shop sells books.\n'],
    ['notes.txt', 'rich\n'],
    ['Shop.Tests/Shop.Tests.csproj', project('<PackageReference Include="Dapper" />')],
    ['Checks.csproj', project('<PackageReference Include="xunit" /><PackageReference Include="Dapper" />')],
  ])('is not seen in look-alikes in %s (%#)', async (path, text) => {
    expect(await find({ [path]: blank(path) }, { [path]: text })).toEqual({ points: [], unchecked: [] });
  });

  it.each([
    ['requirements.txt', 'Flask_Login==1\nrich\n', 'flask-login==2\n'],
    ['go.mod', 'require a.dev/pgx/v4 v4.0.0\n', 'require a.dev/pgx/v5 v5.0.0\n'],
  ])('is not a bump or a removal in %s', async (path, before, after) => {
    expect(await titles({ [path]: before }, { [path]: after })).toEqual([]);
  });

  it('counts when it was a dev dependency before', async () => {
    const base = { 'package.json': json({ devDependencies: { got: '1' } }) };
    expect(await titles(base, { 'package.json': npm('got') })).toEqual(['Add got']);
  });

  it.each([
    ['package.json', npm('@aws-sdk/client-s3'), 'client-s3'],
    ['requirements.txt', 'typing_extensions\n', 'typing-extensions'],
    ['go.mod', 'require github.com/jackc/pgx/v5 v5.0.0\n', 'pgx'],
  ])('goes by its usual name in %s', async (path, text, name) => {
    const { points } = await find({ [path]: blank(path) }, { [path]: text });
    expect(points[0]?.covers).toEqual([[{ names: expect.arrayContaining([name]) }]]);
  });
});

describe('several manifests', () => {
  const [api, web] = ['api/package.json', 'web/package.json'];

  it('give one point for one package', async () => {
    const { points } = await find({ [api]: npm(), [web]: npm() }, { [api]: npm('got'), [web]: npm('got') });
    expect(points).toMatchObject([{ files: [api, web] }]);
  });

  it('give none for a move, even from outside the folder that is judged', async () => {
    const head = { [api]: npm(), [web]: npm('got') };
    expect((await find({ [api]: npm('got'), [web]: npm() }, head, { folder: 'web/' })).points).toEqual([]);
  });

  it('give none for a change of format', async () => {
    const head = { 'requirements.txt': null, 'pyproject.toml': '[project]\ndependencies = ["rich"]\n' };
    expect(await titles({ 'requirements.txt': 'rich\n' }, head)).toEqual([]);
  });

  it('give none for a member of an npm workspace', async () => {
    const base = { 'package.json': json({ workspaces: ['api', 'web'] }), [api]: json({ name: 'api' }), [web]: npm() };
    expect(await titles(base, { [web]: npm('api') })).toEqual([]);
  });

  it('give none for a shared entry that only tests use', async () => {
    const head = {
      'Cargo.toml': '[workspace.dependencies]\ninsta = "1"\n',
      'a/Cargo.toml': '[dev-dependencies]\ninsta.workspace = true\n',
    };
    expect(await titles({ 'Cargo.toml': '', 'a/Cargo.toml': '' }, head)).toEqual([]);
  });

  it('give one point for a new manifest, covered by its path or by all its packages', async () => {
    const { points } = await find({}, { [web]: npm('got', 'zod') });
    expect(points).toMatchObject([{ covers: [[{ file: web }], [{ names: ['got'] }, { names: ['zod'] }]] }]);
  });
});

describe('a dependency that is not new to the repository', () => {
  it('is low when another manifest at the base has it', async () => {
    const { points } = await find(
      { 'a/package.json': npm('got'), 'package.json': npm() },
      { 'package.json': npm('got') },
    );
    expect(points).toMatchObject([
      { impact: 'low', what: expect.stringContaining('which a/package.json has already') },
    ]);
  });

  it('is not low for being in a sample', async () => {
    const base = { 'examples/package.json': npm('got'), 'package.json': npm() };
    expect((await find(base, { 'package.json': npm('got') })).points).toMatchObject([{ impact: 'ordinary' }]);
  });

  it('is none in the module that pins the tools', async () => {
    expect((await find({ 'tools/go.mod': '' }, { 'tools/go.mod': 'require a.dev/b v1\n' })).points).toEqual([]);
  });

  it('is low when it was indirect', async () => {
    const { points } = await find(
      { 'go.mod': 'require a.dev/b v1 // indirect\n' },
      { 'go.mod': 'require a.dev/b v1\n' },
    );
    expect(points).toMatchObject([{ impact: 'low', what: expect.stringContaining('indirect') }]);
  });

  const NPM_LOCK = { 'package.json': npm(), 'yarn.lock': '"@a/got@^1":\n  version "1.2.3"\n' };
  const project = (names) => `[project]\ndependencies = [${names}]\n`;
  const UV_LOCK = { 'pyproject.toml': project(''), 'uv.lock': '[[package]]\nname = "pyyaml"\nversion = "6.0.2"\n' };

  it.each([
    ['low', NPM_LOCK, { 'package.json': npm('@a/got') }],
    ['low', NPM_LOCK, { 'package.json': npm('@a/got'), 'a.js': 'import got from "@a/gotten";\n' }],
    ['ordinary', NPM_LOCK, { 'package.json': npm('@a/got'), 'a.js': 'import get from "@a/got/get";\n' }],
    ['ordinary', NPM_LOCK, { 'package.json': npm('got') }],
    ['low', UV_LOCK, { 'pyproject.toml': project('"PyYAML"') }],
    ['ordinary', UV_LOCK, { 'pyproject.toml': project('"PyYAML"'), 'a.py': 'from yaml import load\n' }],
  ])('is %s by whether it was locked, and is put to a new use (%#)', async (impact, base, head) => {
    expect((await find(base, head)).points).toMatchObject([{ impact }]);
  });

  it('is left out of the point for a new manifest', async () => {
    const { points } = await find({ 'package.json': npm('got') }, { 'web/package.json': npm('got', 'zod') });
    expect(points).toMatchObject([
      { impact: 'ordinary', what: 'web/package.json is a new manifest that depends on zod' },
    ]);
  });
});

describe("pip's files", () => {
  it('give one point for the new pins of a frozen file, which any of them covers', async () => {
    const { points } = await find({ 'requirements.txt': 'b==1\n' }, { 'requirements.txt': 'a==1\nb==1\nC==1\n' });
    expect(points).toMatchObject([{ title: 'Add a and C', covers: [[{ names: ['a'] }], [{ names: ['C'] }]] }]);
  });

  it.each(['c==1\nb==1\na==1\n', 'a==1\nb==1\nc>=1\n'])(
    'give a point each where it is not frozen: %j',
    async (text) => {
      expect(await titles({ 'requirements.txt': 'b==1\n' }, { 'requirements.txt': text })).toHaveLength(2);
    },
  );

  it('count under any name once one is included', async () => {
    const base = { 'requirements.txt': '-r deps/more.txt\n', 'deps/more.txt': 'a\n' };
    expect(await titles(base, { 'deps/more.txt': 'a\nb\n' })).toEqual(['Add b']);
  });

  it('add nothing in a move from a Pipfile', async () => {
    const head = { Pipfile: null, 'pyproject.toml': '[project]\ndependencies = ["rich"]\n' };
    expect(await titles({ Pipfile: '[packages]\nrich = "*"\n' }, head)).toEqual([]);
  });
});

it("leaves out a library of Gradle's catalog that only tests use", async () => {
  const base = { 'libs.versions.toml': '', 'build.gradle': '' };
  const catalog = { 'libs.versions.toml': '[libraries]\nacme-tax = "io.acme:tax:1"\n' };
  expect(await titles(base, { ...catalog, 'build.gradle': 'testImplementation libs.acme.tax\n' })).toEqual([]);
  expect(await titles(base, { ...catalog, 'build.gradle': 'api libs.acme.tax\n' })).toEqual(['Add io.acme:tax']);
});

it.each([
  ['package.json', {}, { postinstall: 'node fetch.js' }, ['Add the postinstall script in package.json']],
  ['package.json', { prepare: 'husky' }, { prepare: 'node fetch.js' }, ['Alter the prepare script in package.json']],
  ['package.json', {}, { prepublishOnly: 'tsc', build: 'tsc' }, []],
  ['package.json', { postinstall: 'node fetch.js' }, {}, []],
  ['composer.json', {}, { 'post-install-cmd': ['php a.php'] }, ['Add the post-install-cmd script in composer.json']],
])('scripts in %s, from %j to %j', async (path, before, after, expected) => {
  expect(await titles({ [path]: json({ scripts: before }) }, { [path]: json({ scripts: after }) })).toEqual(expected);
});

describe('a manifest that cannot be parsed', () => {
  const problems = (base, head) => inChange(base, head, (change) => manifestProblems(change.files, change));

  it.each([
    ['cut off', 'package.json', '{"dependencies": {'],
    ['10 MiB', 'package.json', `{${' '.repeat(11 * 2 ** 20)}}`],
    ['cannot be read', 'Cargo.toml', '[dependencies\n'],
    ['unclosed tag', 'Shop.csproj', '<Project>\n'],
    ['not closed', 'go.mod', 'require (\n'],
    ['conflict', 'go.mod', '<<<<<<< ours\n=======\n>>>>>>> theirs\n'],
    ['UTF-16', 'requirements.txt', 'r\0i\0c\0h\0'],
  ])('is a problem: %s', async (reason, path, text) => {
    const found = await problems({ [path]: blank(path) }, { [path]: text });
    expect(found).toMatchObject([{ kind: 'unreadable', at: { path }, message: expect.stringContaining(reason) }]);
  });

  it('is only listed as not checked when it was so at the base', async () => {
    const [base, head] = [{ 'package.json': '{' }, { 'package.json': '{{' }];
    expect(await problems(base, head)).toEqual([]);
    expect((await find(base, head)).unchecked).toContainEqual(expect.stringContaining('At the base'));
  });
});

it("takes a Go module of the same repository for the project's own", async () => {
  const own = 'module github.com/acme/shop/api\n';
  const head = `${own}require github.com/acme/shop/core v1.0.0\nrequire github.com/acme/shopping v1.0.0\n`;
  expect(await titles({ 'go.mod': own }, { 'go.mod': head })).toEqual(['Add github.com/acme/shopping']);
});

it('takes the packages of one scope for one decision', async () => {
  const head = json({ dependencies: { '@edit/state': '1', '@edit/view': '1', '@other/view': '1' } });
  expect(await titles({ 'package.json': '{}' }, { 'package.json': head })).toEqual([
    'Add @edit/state and @edit/view',
    'Add @other/view',
  ]);
});

it('reads the extras of setup.cfg, but for those that serve development', async () => {
  const extras = '[options.extras_require]\nfast =\n    # why\n    numpy\ntest = pytest\n[other]\na = b\n';
  expect((await find({ 'setup.cfg': '' }, { 'setup.cfg': extras })).points).toMatchObject([
    { what: 'setup.cfg adds the dependency numpy' },
  ]);
});
