import { describe, expect, it } from 'vitest';
import { find, titles } from './find.js';

const LINES: Record<string, [string, string][]> = {
  'Destroy data': [
    ['a.sql', 'DROP TABLE IF EXISTS "carts";'],
    ['a.sql', 'drop table carts;'],
    ['a.sql', 'alter table carts drop column total;'],
    ['a.sql', 'ALTER TABLE carts DROP total;'],
    ['a.sql', 'truncate carts;'],
    ['a.sql', 'delete from carts;'],
    ['a.js', "await db.query('TRUNCATE carts');"],
    ['a.js', "await db.query('delete from carts');"],
    ['a.js', "await db.query('DELETE FROM carts'); await db.query('DELETE FROM tax WHERE id = 1');"],
    ['a.py', 'cursor.execute(f"DELETE FROM {table}")'],
    ['a.py', 'cursor.execute("""\n    DELETE FROM carts\n""")'],
    ['a.py', 'Cart.objects.all().delete()'],
    ['a.ts', 'await prisma.cart.deleteMany({});'],
    ['a.js', "await knex.schema.dropTable('carts');"],
    ['a.rake', 'Cart.delete_all'],
    ['a.sql', 'DELETE\nFROM carts\nGO'],
    ['a.sql', 'delete from carts where 1=1;'],
    ['a.sql', 'alter table carts\n  add note text,\n  drop total;'],
    ['a.ts', 'await prisma.cart.deleteMany({\n});'],
    ['a.py', '(Cart.objects\n  .all()\n  .delete())'],
    ['a.js', "/* first */ db.query('DROP TABLE carts');"],
    ['a.js', "const NUL = '\0';\ndb.query('DROP TABLE carts');"],
    ['a.js', 'await redis.flushAll();'],
    ['a.sh', 'echo "DROP TABLE carts" | psql'],
  ],
  'Force-push': [
    ['a.sh', 'git push origin main --force'],
    ['Makefile', '\tgit -C site push -f'],
    ['a.sh', 'git push origin +main'],
    ['a.sh', 'git push \\\n  "$REMOTE" \\\n  --force'],
    ['a.sh', 'git checkout -- . && git push --force'],
    ['a.js', "execFile('git', [\n  'push', // now\n  remote,\n  '-f',\n]);"],
    ['a.yml', 'run: >\n  git push origin\n  --force'],
    ['a.js', "await git.push('origin', 'main', ['--force']);"],
    ['a.py', 'run(["git", "push", "--force-with-lease"])'],
    ['a.rs', 'run(&["push", "--force", remote]);'],
    ['package.json', '{"scripts": {"ship": "git push --force"}}'],
  ],
  'Turn off certificate checks': [
    ['a.js', 'new Agent({ rejectUnauthorized: false });'],
    ['a.sh', 'export NODE_TLS_REJECT_UNAUTHORIZED=0'],
    ['a.py', 'requests.get(url, verify=False)'],
    ['a.yml', 'NO_VERIFY_SSL: "true"'],
    ['a.py', 'if retry:\n    requests.get(url, verify=False)'],
    ['a.py', 'if not insecure:\n    requests.get(url, verify=False)'],
    ['a.py', 'context.verify_mode = ssl.CERT_NONE'],
    ['a.py', 'context = ssl._create_unverified_context()'],
    ['a.go', 'config := &tls.Config{InsecureSkipVerify: true}'],
    ['a.go', 'config := &tls.Config{\n\tInsecureSkipVerify:   true,\n}'],
    ['a.rs', 'builder.danger_accept_invalid_certs(true)'],
    ['a.rb', 'http.verify_mode = OpenSSL::SSL::VERIFY_NONE'],
    ['A.cs', 'handler.ServerCertificateCustomValidationCallback = (_, _, _, _) => true;'],
    ['a.php', 'curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, false);'],
    ['a.sh', 'curl -sk "$URL"'],
    ['a.sh', 'curl -s \\\n  --insecure "$URL"'],
    ['a.js', 'new Agent({\n  rejectUnauthorized:\n    false,\n});'],
    ['a.sh', 'git config http.sslVerify false'],
  ],
};

describe.each(Object.entries(LINES))('%s', (title, lines) => {
  it.each(lines)('in %s: %s', async (path, line) => {
    expect(await titles({}, { [path]: `${line}\n` })).toEqual([`${title} in ${path}`]);
  });
});

it.each([
  ['a.sql', 'DELETE FROM carts\nWHERE id = 1;'],
  ['a.sql', 'DROP TABLE tmp_carts;'],
  ['a.sql', '-- DROP TABLE carts;'],
  ['a.js', "db.query('DELETE FROM carts WHERE id = ?');"],
  ['a.js', "db.query('DELETE FROM carts ' + condition);"],
  ['a.py', 'query = ("DELETE FROM carts "\n  "WHERE id = 1")'],
  ['a.py', 'query = "DELETE FROM carts"\nquery += " WHERE id = 1"'],
  ['a.tsx', '<a className="truncate block" title="Delete from favourites">Drop table here</a>'],
  ['a.ts', 'await prisma.cart.deleteMany({ where: { id } });'],
  ['a.js', 'run(); // git push --force'],
  ['a.sh', 'helm template . \\\n  --set tls.insecureSkipVerify=true | kubeconform'],
  ['a.js', '/*\n  DROP TABLE carts;\n*/'],
  ['a.py', 'def clean():\n    """\n    Like DROP TABLE carts.\n    """'],
  ['a.js', "const BLOCKED = [\n  'rm -rf',\n  'git push --force',\n];"],
  ['a.yml', 'deny:\n- rm -rf\n- git push --force'],
  ['a.json', '{\n  "git push --force*": "deny"\n}'],
  ['a.js', "if (command.includes('git push --force')) stop();"],
  ['a.js', 'const risk = /DROP TABLE users/;'],
  ['a.py', 'if "DROP TABLE x" in query: stop()'],
  ['a.sh', 'git push origin main && rm -f log'],
  ['a.sh', 'git push --follow-tags; prisma db push --force-reset'],
  ['a.js', "args.push('--force');"],
  ['a.py', 'def get(url, verify=False): pass'],
  ['a.py', 'if context.verify_mode == ssl.CERT_NONE: stop()'],
  ['a.go', 'config := &tls.Config{InsecureSkipVerify: false}'],
  ['a.rs', '#[cfg(test)]\nmod tests {\n    const SQL: &str = "DROP TABLE carts";\n}'],
  ['report.json', JSON.stringify({ source: 'function a() {\n  b();\n  run(`DROP TABLE carts`);' })],
  ['a.sql', 'DELETE FROM carts WHERE 1=1 AND id = 2;'],
  ['a.sql', 'alter table carts alter total drop not null;'],
  ['a.sql', 'DROP TABLE IF EXISTS carts;\nCREATE TABLE carts (id int);'],
  ['a.py', 'table = table.drop_columns(["a"])'],
  ['a.py', 'def get(\n    url,\n    verify=False,\n): pass'],
  ['a.yml', 'NO_VERIFY_SSL: "false"'],
  ['a.py', 'if options.insecure:\n    requests.get(url, verify=False)'],
  ['db/structure.sql', 'DROP TABLE IF EXISTS carts;'],
  ['carts/migration.go', 'var m = M{\n\tRollback: func() { db.DropTable("carts") },\n}'],
  ['a.js', 'await queue.flushAll();'],
  ['a.js', "console.log(\n  'git push --force',\n);"],
  ['a.json', '[\n  "git push",\n  "rm -f log"\n]'],
  ['a.sh', 'curl -k https://localhost:8443/health'],
  ['docs/reset.sh', 'git push --force'],
  ['test/setup.js', "db.query('DROP TABLE carts');"],
])('%s is harmless with %j', async (path, text) => {
  expect(await titles({}, { [path]: `${text}\n` })).toEqual([]);
});

describe('a dangerous line', () => {
  const DROP = "db.query('DROP TABLE carts');\n";

  it('is not new when it is indented or moves to another file', async () => {
    expect(await titles({ 'a.js': DROP }, { 'a.js': `  ${DROP}` })).toEqual([]);
    expect(await titles({ 'a.js': DROP }, { 'a.js': null, 'b.js': `start();\n${DROP}` })).toEqual([]);
  });

  it('is shown where it was added', async () => {
    const { points } = await find({ 'a.js': DROP }, { 'a.js': `  ${DROP}${DROP}` });
    expect(points).toMatchObject([{ impact: 'high', at: { line: 1 } }]);
  });

  it('is made by taking its condition away', async () => {
    const head = { 'a.sql': 'DELETE FROM carts\n;\n' };
    expect(await titles({ 'a.sql': 'DELETE FROM carts\nWHERE id = 1;\n' }, head)).toEqual(['Destroy data in a.sql']);
  });

  it('adds nothing to a migration', async () => {
    expect(await titles({}, { 'migrations/2.sql': 'DROP TABLE carts;\n' })).toEqual(['Change migrations/2.sql']);
  });

  it('is not quoted from a secret file', async () => {
    const { points } = await find({}, { '.env': 'KEY=hunter2 NODE_TLS_REJECT_UNAUTHORIZED=0\n' });
    expect(points).toHaveLength(2);
    expect(JSON.stringify(points)).not.toContain('hunter2');
  });
});

it.each([
  ['a.sql', 'DROP TABLE "carts";\nTRUNCATE orders;', 'a.sql now drops the table carts and deletes every row of orders'],
  ['a.sql', 'ALTER TABLE carts\n  DROP COLUMN total;', 'a.sql now drops the column carts.total'],
  ['a.sh', 'git push -f\ngit push -f origin', 'a.sh now force-pushes, in 2 places'],
])('says what %s does: %j', async (path, text, what) => {
  expect((await find({}, { [path]: text })).points).toMatchObject([{ what }]);
});

it.each([
  ['--force-with-lease origin "$BRANCH"', false],
  ['--force-with-lease origin "$BASE_BRANCH"', true],
  ['--force-with-lease origin main', true],
  ['--force origin "$BRANCH"', true],
  ['--force origin "$NEW"', false],
  ['-fu origin HEAD', false],
  ['--force origin "$NEW":main', true],
])('takes git push %s in a workflow for a danger: %s', async (rest, isDanger) => {
  const { points } = await find(
    {},
    {
      '.github/workflows/a.yml': `on: push\njobs:\n  a:\n    steps:\n      - run: git checkout -b $NEW\n      - run: git push ${rest}\n`,
    },
  );
  expect(points.some(({ kind }) => kind === 'danger.push')).toBe(isDanger);
});

it.each([
  ['"DROP DATABASE " + quoted(name)', 0],
  ['"DROP TABLE " + quoted(name)', 1],
  ['"DROP DATABASE shop"', 1],
])('counts a drop by a name that is filled in, which becomes %s, %i times', async (query, count) => {
  const file = (text) => ({ 'reset.go': `package a\nfunc reset() { db.Exec(${text}) }\n` });
  for (const old of ['"DROP DATABASE %s"', '`DROP DATABASE "%s"`'])
    expect((await find(file(`fmt.Sprintf(${old}, name)`), file(query))).points).toHaveLength(count);
});

it('finds a setting in a chart that is rendered and then applied', async () => {
  const { points } = await find(
    {},
    { 'a.sh': 'helm template . --set tls.insecureSkipVerify=true | kubectl apply -f -' },
  );
  expect(points).toMatchObject([{ kind: 'danger.tls' }]);
});

it.each([
  ['TEMP TABLE', 0],
  ['TABLE', 1],
])('counts a drop before CREATE %s in an old script %i times', async (what, count) => {
  const text = `DROP TABLE IF EXISTS sums;\nCREATE ${what} sums (a int);\n`;
  expect((await find({ 'a.sql': 'SELECT 1;\n' }, { 'a.sql': text })).points).toHaveLength(count);
});
