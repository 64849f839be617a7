import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { credentialsIn } from '../../src/credentials.js';
import { undecodableCode } from '../../src/points/undecodable.js';
import { find, inChange, lines, linesOfEdit } from './find.js';

describe('a migration', () => {
  it.each([
    ['1.sql', 'CREATE TABLE a (id int);\nDROP TABLE orders;\n', 2, ' that drops the table orders'],
    ['1.sql', 'DROP TABLE a;\nDROP TABLE b;\n', 1, ' that drops the tables a and b'],
    ['1.sql', 'ALTER TABLE shop.orders ADD b int;', 1, ' that alters the table orders'],
    ['1.down.sql', 'DROP TABLE orders;\n', 1, ''],
    [
      '1.sql',
      '-- +goose Up\nCREATE TABLE a (id int);\n-- +goose Down\nDROP TABLE a;\n',
      2,
      ' that creates the table a',
    ],
    [
      '1.sql',
      '-- CREATE TABLE no\nALTER TABLE "public"."a" ADD b int;\nALTER TABLE c ADD d int;',
      2,
      ' that alters the tables a and c',
    ],
    ['1.py', 'def upgrade():\n    pass\ndef downgrade():\n    op.create_table("c")\n', 1, ''],
    ['1.py', '"""ALTER TABLE fills it."""\ndef upgrade():\n    op.add_column("a")\n', 3, ' that alters the table a'],
    ['1.rb', 'def change\n  create_table :orders\nend\n', 2, ' that creates the table orders'],
    [
      '1.py',
      'def upgrade():\n    op.drop_column("a", "b")\ndef downgrade():\n    op.drop_table("c")\n',
      2,
      ' that drops the column a.b',
    ],
    ['1.py', 'def downgrade():\n    pass\ndef upgrade():\n    op.drop_table("c")\n', 4, ' that drops the table c'],
    ['1.py', 'migrations.RemoveField(\n    model_name="a",\n    name="b",\n)\n', 1, ' that drops the column a.b'],
    ['1.rb', 'def change\n  drop_table :orders\nend\n', 2, ' that drops the table orders'],
    [
      'Init.cs',
      'void Up(B b) {\n  b.DropTable(\n    name: "Orders");\n}\nclass A : Migration {}\n',
      2,
      ' that drops the table Orders',
    ],
  ])('says what it destroys in %s (%#)', async (name, text, line, destroys) => {
    const path = `migrations/${name}`;
    expect(await lines({}, { [path]: text })).toEqual([
      `high migration ${path}:${line} ${path} is a new migration${destroys}`,
    ]);
  });

  it.each([
    ['low', 'from old.db import op', 'from new.db import op'],
    ['low', '# Fills', '# Seeds'],
    ['high', 'Guest user', 'Site admin'],
    ['high', 'op.seed', 'op.wipe'],
  ])('is %s in a program that goes from %j to %j', async (impact, from, to) => {
    const text = 'from old.db import op\n# Fills\ndef upgrade():\n    op.seed("Guest user")\n';
    expect(await lines({ 'migrations/1.py': text }, { 'migrations/1.py': text.replace(from, to) })).toEqual([
      expect.stringMatching(`^${impact} migration`),
    ]);
  });

  const MERGE = 'down_revision = ("a", "b")\ndef upgrade():\n    pass\ndef downgrade():\n    pass\n';

  it.each([
    ['low', '1.py', MERGE],
    ['high', '1.py', MERGE.replace('pass', 'op.seed()')],
    ['low', '1.sql', 'BEGIN;\n-- (no-op)\nCOMMIT;\n'],
    ['high', '1.sql', 'BEGIN;\nCALL seed();\nCOMMIT;\n'],
  ])('is %s as a new %s, by whether it is empty (%#)', async (impact, name, text) => {
    expect(await lines({}, { [`migrations/${name}`]: text })).toEqual([expect.stringMatching(`^${impact} migration`)]);
  });

  it('destroys nothing in the half that goes backwards', async () => {
    const text = 'def forwards_ops(self):\n    pass\ndef backwards_ops(self):\n    op.drop_table("c")\n';
    expect(await lines({}, { 'shop_migrations/1.py': text })).toEqual([expect.stringMatching(/is a new migration$/)]);
  });

  it('is added to a file that lists them all', async () => {
    const list = 'func up() {\n  run(a)\n}\n';
    expect(await linesOfEdit('migrations/migrations.go', list, '}', '  run(b)\n}')).toEqual([
      expect.stringMatching(/^high .*:3 .* gains a migration$/),
    ]);
  });

  it('is told before the file that keeps track of it', async () => {
    const runner = (latest) => ({ 'migrations/all.ex': `use Ecto.Migration\n@latest ${latest}\n` });
    expect(await lines(runner(1), { ...runner(2), 'migrations/v2.ex': 'def up, do: seed()\n' })).toEqual([
      expect.stringMatching(/^high .* migrations.v2.ex is a new migration/),
    ]);
  });

  it('is not the class that migrations extend', async () => {
    expect(await lines({}, { 'migrations/base.py': 'class CodeMigration(Migration):\n    pass\n' })).toEqual([]);
  });

  it('is one point for a change, told by its gravest file', async () => {
    const base = { 'migrations/2.sql': 'SELECT 1;\nSELECT 2;\n', 'migrations/3.sql': 'SELECT 3;\n' };
    const head = {
      'migrations/1.sql': 'CREATE TABLE a (id int);\n',
      'migrations/2.sql': 'SELECT 1;\nSELECT 4;\n',
      'migrations/3.sql': null,
      'migrations/4.sql': 'DROP TABLE b;\n',
    };
    expect((await find(base, head)).points).toMatchObject([
      {
        what: 'migrations/4.sql is a new migration that drops the table b (with 3 more files)',
        related: [
          { at: { line: 2 }, label: 'edits a migration that is already on the base branch' },
          { label: 'is a migration that is already on the base branch, and is deleted' },
          { label: 'is a new migration that creates the table a' },
        ],
      },
    ]);
  });

  it('is told before the schema that sums it up', async () => {
    const head = { 'migrations/LATEST.sql': 'CREATE INDEX a;', 'migrations/v2/1.sql': 'CREATE INDEX a ON b;' };
    expect(await lines({ 'migrations/LATEST.sql': '' }, head)).toEqual([
      expect.stringMatching(/^high .* is a new migration \(with migrations\/LATEST.sql\)$/),
    ]);
  });

  it('is not a Python helper that holds SQL', async () => {
    expect(await lines({}, { 'migrations/indexes.py': 'def build():\n    run("CREATE TABLE a (b int)")\n' })).toEqual(
      [],
    );
  });

  it('is not a helper that lies beside migrations', async () => {
    expect(await lines({}, { 'migrations/names.ts': 'export const pad = (text) => text;\n' })).toEqual([]);
  });
});

describe('ownership', () => {
  const OWNERS = '* @all\n/src/ @core @ops\n/gone/ @core\n*.sql @data\n';
  const TREE = { 'src/a.js': 'a\n', 'src/db/b.sql': 'b\n' };
  const BOT = 'updates:\n  - package-ecosystem: pip\n    schedule: daily\n  - package-ecosystem: npm\n';

  it.each([
    ['@core @ops', '@ops @Core # both', /^low/],
    ['/gone/ @core\n', '', /^low/],
    ['@core @ops', '@me', /^high .*:2 CODEOWNERS hands src\/a.js from @core and @ops to @me$/],
    ['*.sql @data\n', '', /^high .*:4 .* src\/db\/b.sql from @data to @core and @ops$/],
    ['*.sql @data\n', '*.sql @data\nsrc/*\n', /^high .*:5 .* hands src\/a.js from @core and @ops to nobody$/],
    ['* @all\n/src/ @core @ops', '/src/ @core @ops\n* @all', /^high .* to @all$/],
  ])('of code from %j to %j', async (from, to, line) => {
    expect(await linesOfEdit('CODEOWNERS', OWNERS, from, to, TREE)).toEqual([expect.stringMatching(line)]);
  });

  it.each([
    ['/new/ @me', /^low/],
    ['/new/', /^high/],
  ])('of new files by %j', async (rule, line) => {
    const head = { CODEOWNERS: `${OWNERS}${rule}\n`, 'new/c.js': 'c\n' };
    expect(await lines({ CODEOWNERS: OWNERS }, head)).toEqual([expect.stringMatching(line)]);
  });

  it.each([
    ['daily', 'weekly', /^low/],
    ['pip', 'uv', /^low/],
    ['  - package-ecosystem: npm\n', '', /^high .*:4 .* takes npm from Dependabot$/],
    ['schedule: daily', 'open-pull-requests-limit: 0', /^high .* takes pip/],
    ['daily', '[', /^high .* cannot be parsed/],
  ])('of updates from %j to %j', async (from, to, line) => {
    expect(await linesOfEdit('.github/dependabot.yml', BOT, from, to)).toEqual([expect.stringMatching(line)]);
  });
});

describe('a secret', () => {
  // In pieces, so that this file holds no credential.
  const TAIL = 'Zr8Kq2Vw7Np4Tb9Xs3Hd6Lm1Fy5Gc0JuAe7R';
  const TOKEN = ['ghp', TAIL].join('_');
  const key = (body) => `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${body}\n`;
  const url = (password, host = 'db.shop.dev') => `postgres://app:${password}@${host}/shop`;

  it.each([
    [TOKEN, 'a GitHub token'],
    [['AKIA', 'Q7ZR2KW9NP4TB8XS'].join(''), 'an AWS access key'],
    [['sk', 'live', TAIL].join('_'), 'a live Stripe key'],
    [key(TAIL), 'a private key'],
    [JSON.stringify(key(TAIL)), 'a private key'],
    [url('k9Vq2Tz0'), 'a URL with a password'],
  ])('is told by its form (%#)', (text, what) => expect(credentialsIn(`a = ${text}`)).toMatchObject([{ what }]));

  it.each([
    `ghp_${'x'.repeat(36)}`,
    ['AKIA', 'IOSFODNN7EXAMPLE'].join(''),
    key('...'),
    ...['password', '$DB_PASS', '<secret>', 'changeme1', 'postgres', 'shop-sessions-dev'].map((password) =>
      url(password),
    ),
    url('k9Vq2Tz0', 'localhost'),
    url('k9Vq2Tz0', 'db'),
  ])('is not a placeholder (%#)', (text) => expect(credentialsIn(text)).toEqual([]));

  it.each([
    ['low', '.env.quickstart', 'PORT=3002\nDB_PASSWORD='],
    ['low', '.env.vals.yaml', 'DB_PASSWORD: ref+vault://shop/db'],
    ['high', '.env.quickstart', 'DB_PASSWORD=hunter2'],
    ['high', '.env.quickstart', `HOOK=${TAIL}`],
    ['high', '.env.quickstart', 'not a variable'],
    ['high', '.env', 'PORT=3002'],
    ['high', '.env.production', 'PORT=3002'],
  ])('is %s in %s with a placeholder and %j', async (impact, path, rest) => {
    expect(await lines({}, { [path]: `# Fill in\nAPI_KEY=your_key_here\n${rest}\n` })).toEqual([
      expect.stringMatching(`^${impact} secret`),
    ]);
  });

  it.each([
    ['config/service_account.json', '{"client_id": "7"}', [expect.stringMatching(/^high secret/)]],
    ['config/service_account.yaml', 'kind: ServiceAccount\n', []],
  ])("tells Google's key from Kubernetes' account, in %s", async (path, text, expected) => {
    expect((await lines({}, { [path]: text })).filter((line) => line.includes(' secret '))).toEqual(expected);
  });

  it.each([
    ['low', 'blog/secret-garden.json', 'title'],
    ['high', 'blog/secret-garden.json', 'apiKey'],
    ['high', 'secret-prod.json', 'title'],
    ['high', 'secrets.json', 'title'],
  ])('is %s in %s with the key %s', async (impact, path, name) => {
    expect(await lines({}, { [path]: `{\n  "${name}": "a"\n}\n` })).toEqual([
      expect.stringMatching(`^${impact} secret`),
    ]);
  });

  it.each([
    ['.env', 'APP_VERSION="2.0.1-pre.5"', /^low/],
    ['.env', 'TABLE=columns # its name', /^low/],
    ['.env', 'MAIL_TOKEN=# ask for one', /^low/],
    ['.env', 'MAIL_TOKEN=hunter2', /^high .*:2 .* changes MAIL_TOKEN$/],
    ['.env', 'MAIL_TOKEN=this_is_not_secret', /^low/],
    ['.env', 'NEXT_PUBLIC_MAPS_KEY=hunter2', /^low/],
    ['.env', 'NEXT_PUBLIC_MAIL_SECRET=hunter2', /^high/],
    ['.env', 'NEXT_PUBLIC_SKIP_AUTH=1', /^high/],
    ['secrets.yaml', 'key: |\n  {{ lookup key }}', /^low/],
    ['secrets.yaml', 'key: |\n  hunter2', /^high/],
    ['.env', 'DB=Password=$PW;TrustServerCertificate=true', /^low/],
    ['.env', 'DB=Server=db;Password=hunter2', /^high/],
    ['.env', 'DB=QkxhZvTrPoiWqeMnbZxcLk', /^high/],
    ['.env', 'SKIP_AUTH=true', /^high .* changes SKIP_AUTH$/],
    ['.env', 'API=https://other.dev', /^high/],
    ['.env', `${TAIL}=`, /^high .* and changes$/],
    ['.env.production', 'TABLE=columns', /^high/],
    ['secrets.yaml', "key: '{{ lookup key }}'", /^low/],
    ['secrets.yaml', 'mail: hunter2', /^high .* and changes$/],
    ['vault-plugin-secrets-mail.yaml', 'wiki: false', /^low/],
    ['vault-plugin-secrets-mail.yaml', 'token: hunter2', /^high/],
    ['secrets/token', 'abc=', /^high/],
  ])('in %s, which gains %j', async (path, line, said) => {
    expect(await lines({ [path]: 'A: 1\n' }, { [path]: `A: 1\n${line}\n` })).toEqual([expect.stringMatching(said)]);
  });

  it('is found at its place in any text', () => {
    const found = (lead) => credentialsIn(`${lead} ${TOKEN}\n`).some(({ offset }) => offset === lead.length + 1);
    fc.assert(fc.property(fc.string(), found), { seed: 1 });
  });

  it.each(['src/a.js', 'README.md', 'examples/a.py', '.env'])('counts in %s, and is never shown', async (path) => {
    const { points } = await find({}, { [path]: `\ntoken = "${TOKEN}"\n` });
    expect(points).toMatchObject([
      { kind: 'secret', impact: 'high', at: { line: 2 }, what: `${path} adds a GitHub token` },
    ]);
    expect(JSON.stringify(points)).not.toContain(TAIL);
  });

  it('does not count in a test, or when it only moves', async () => {
    expect(await lines({ 'a.js': TOKEN }, { 'a.js': '', 'b.js': `\n${TOKEN}`, 'test/c.js': url('k9Vq2Tz0') })).toEqual(
      [],
    );
  });

  it.each([
    ['.env', 'A=1\nKEY=2\n', /^high secret .env:2 .env is a file of secrets, and changes$/],
    ['.env', '# Local\nA=1\n', /^low/],
    ['.env', null, /^low .* deleted$/],
    ['ca.pem', '-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n', /^low/],
  ])('file %s becomes %j', async (path, text, line) => {
    expect(await lines({ '.env': 'A=1\n' }, { [path]: text })).toEqual([expect.stringMatching(line)]);
  });
});

describe('a deletion', () => {
  const files = (count, folder, text) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}/${folder}${index}.js`, text(index)]));
  const code = (index) => `export const value = ${index};\n`;
  const deletes = (count, kept, more = {}) =>
    lines(
      { ...files(count, 'src', code), ...files(kept, 'lib', (index) => code(-1 - index)) },
      { ...files(count, 'src', () => null), ...more },
    );

  it('counts from 20 files and more than half', async () => {
    expect(await deletes(20, 19)).toEqual([expect.stringMatching(/^high deletion .* 20 of the repository's 39 /)]);
    expect(await deletes(20, 20)).toEqual([]);
    expect(await deletes(19, 0)).toEqual([]);
  });

  it('leaves out a file whose content or name moves', async () => {
    expect(await deletes(20, 0, { 'app/main.js': code(0) })).toEqual([]);
    expect(await deletes(20, 0, { 'app/src0.ts': 'rewritten\n' })).toEqual([]);
  });
});

it('a script that is left undecodable is a problem, and a picture is none', async () => {
  const head = { 'run.sh': 'e\0c\0h\0o\0', 'test/logo.png': '\0\0' };
  const problems = await inChange({ 'run.sh': 'echo\n' }, head, (change) => undecodableCode(change.files, change));
  expect(problems).toMatchObject([{ kind: 'unreadable', at: { path: 'run.sh' } }]);
});
