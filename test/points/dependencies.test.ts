import { describe, expect, it } from 'vitest';
import { json } from '../support/repo.js';
import { find, titles } from './find.js';

const npm = (...names: string[]): string =>
  json({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });
const project = (items: string): string => `<Project>\n<ItemGroup>\n${items}\n</ItemGroup>\n</Project>\n`;

function blank(path: string): string {
  if (path.endsWith('.json')) return '{}';
  return /proj$|props$/.test(path) ? project('') : '';
}

describe('a runtime dependency', () => {
  it.each([
    ['package.json', npm('got'), 'got', 3],
    ['package.json', json({ optionalDependencies: { sharp: '1' } }), 'sharp', 3],
    ['requirements.txt', '# web\nuvicorn[standard]>=0.30 ; python_version > "3.9"\n', 'uvicorn', 2],
    ['requirements/prod.txt', 'git+https://example.com/a/b.git@v1#egg=beta\n', 'beta', 1],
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
    ['requirements.txt', '-r base.txt\n-e .\n./libs/a\n--index-url https://example.com\npytest-cov==5\n'],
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

describe('scripts', () => {
  it.each([
    [{}, { postinstall: 'node fetch.js' }, ['Add the postinstall script in package.json']],
    [{ test: 'jest' }, { test: 'jest || true' }, ['Alter the test script in package.json']],
    [{ test: 'jest' }, {}, ['Remove the test script in package.json']],
    [{}, { test: 'jest', build: 'tsc' }, []],
    [{ test: 'echo "no tests yet" && exit 1' }, { test: 'jest' }, []],
    [{ postinstall: 'node fetch.js' }, {}, []],
  ])('from %j to %j', async (before, after, expected) => {
    const [base, head] = [{ 'package.json': json({ scripts: before }) }, { 'package.json': json({ scripts: after }) }];
    expect(await titles(base, head)).toEqual(expected);
  });
});

it.each([
  ['cut off', 'package.json', '{"dependencies": {'],
  ['10 MiB', 'package.json', `{${' '.repeat(11 * 2 ** 20)}}`],
  ['cannot be read', 'Cargo.toml', '[dependencies\n'],
  ['not closed', 'Shop.csproj', '<Project>\n'],
  ['conflict', 'go.mod', '<<<<<<< ours\n=======\n>>>>>>> theirs\n'],
  ['UTF-16', 'requirements.txt', 'r\0i\0c\0h\0'],
])('an unreadable manifest is listed as unchecked: %s', async (reason, path, text) => {
  const found = await find({ [path]: blank(path) }, { [path]: text });
  expect(found).toEqual({ points: [], unchecked: [expect.stringContaining(reason)] });
});
