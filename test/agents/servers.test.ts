import { describe, expect, test } from 'vitest';
import { judge, testOutcomes } from './support.js';

const list = (servers) => ({ '.mcp.json': { mcpServers: servers } });
const npx = (...args: string[]) => ({ command: 'npx', args });
const BOOKS = npx('-y', '@town/books@1.2.0');
const URL = 'https://books.example/mcp';

describe('a server', () =>
  testOutcomes(
    (server) => list({ books: server }),
    [
      ['keys in another order', 'same', BOOKS, { args: BOOKS.args, command: 'npx' }],
      ['a new version', 'changed', BOOKS, npx('-y', '@town/books@2.0.0-rc.1')],
      ['a pin', 'changed', npx('@town/books@latest'), BOOKS],
      ["Python's version", 'changed', npx('books==1.0'), npx('books==1.1')],
      ["an image's tag", 'changed', npx('town/books:v1.0'), npx('town/books:v1.1')],
      ["a git address's tag", 'changed', npx('git+https://a.example/b@v1.0'), npx('git+https://a.example/b@v1.1')],
      ...[
        ['town/books:v1', 'town/books:v2'],
        ['town/books:1.0@sha256:ab', 'town/books:1.1@sha256:cd'],
        ['github:town/books#v1.0', 'github:town/books#v1.1'],
        ['books>=1.0', 'books>=1.1'],
      ].map(([old, now]) => [`the version ${now}`, 'changed', npx(old), npx(now)]),
      ['a read-only variable for Docker', 'changed', npx('run', 'a'), npx('run', '-e', 'BOOKS_READ_ONLY=1', 'a')],
      ['a read-only flag with a value', 'changed', BOOKS, npx(...BOOKS.args, '--read-only', 'true')],
      ['whose value is switched off', 'looser', npx('--read-only', 'true'), npx('--read-only', 'false')],
      ['one command or its words', 'changed', { command: 'npx -y @town/books@1.2.0' }, BOOKS],
      ['another runner of the same package', 'changed', BOOKS, { command: 'pnpm', args: ['dlx', '@town/books'] }],
      ['another model', 'changed', BOOKS, { ...BOOKS, env: { BOOKS_MODEL: 'large' } }],
      ['another package', 'looser', BOOKS, npx('-y', '@town/book@1.2.0')],
      ['an alias', 'looser', BOOKS, npx('-y', '@town/books@npm:other@1.2.0')],
      ['another host to connect to', 'looser', npx('me@10.0.0.1'), npx('me@10.0.0.2')],
      ['another argument', 'looser', BOOKS, npx(...BOOKS.args, '/')],
      ['a read-only flag', 'changed', BOOKS, npx(...BOOKS.args, '--read-only')],
      ['which goes', 'looser', npx(...BOOKS.args, '--readonly'), BOOKS],
      ['a read-only address', 'changed', { url: URL }, { url: `${URL}/readonly` }],
      ['a read-only query', 'changed', { url: `${URL}?a=1` }, { url: `${URL}?a=1&read_only=true` }],
      [
        'a read-only variable is switched off',
        'looser',
        { ...BOOKS, env: { READ_ONLY: '1' } },
        { ...BOOKS, env: { READ_ONLY: '0' } },
      ],
      ['another local port', 'changed', { url: 'http://localhost:1/sse' }, { url: 'http://127.0.0.1:2/mcp' }],
      ['a host that only starts so', 'looser', { url: 'http://localhost' }, { url: 'http://localhost.example' }],
      ['without a bridge', 'changed', npx('-y', 'mcp-remote@latest', URL), { url: URL }],
      ['another transport', 'changed', { url: 'https://books.example/sse' }, { url: URL }],
      ['another address', 'looser', { url: URL }, { url: `${URL}2` }],
      ['a variable', 'looser', BOOKS, { ...BOOKS, env: { TOKEN: 'a' } }],
      ['a variable goes', 'changed', { ...BOOKS, env: { TOKEN: 'a' } }, BOOKS],
      ['a log level', 'changed', BOOKS, { ...BOOKS, env: { BOOKS_LOG_LEVEL: 'info' } }],
      ...['cwd', 'envFile', 'headersHelper'].map((key) => [key, 'looser', BOOKS, { ...BOOKS, [key]: 'a' }]),
      ...['autoApprove', 'alwaysAllow', 'env_vars'].map((key) => [key, 'looser', BOOKS, { ...BOOKS, [key]: ['a'] }]),
      ...['enabled_tools', 'includeTools', 'disabled_tools', 'excludeTools', 'disabledTools'].flatMap((key) => [
        [`${key} goes`, 'looser', { ...BOOKS, [key]: ['a'] }, BOOKS],
        [`${key} comes`, 'changed', BOOKS, { ...BOOKS, [key]: ['a'] }],
      ]),
      ['it is switched on', 'looser', { ...BOOKS, disabled: true }, BOOKS],
      ['it is switched off', 'stricter', BOOKS, { ...BOOKS, enabled: false }],
    ],
  ));

describe('a list', () =>
  testOutcomes(list, [
    ['a server is renamed', 'changed', { books: BOOKS }, { library: BOOKS }],
    ['two change places', 'same', { a: BOOKS, b: { url: URL } }, { b: { url: URL }, a: BOOKS }],
  ]));

test("a plugin's servers may stand at the top level", async () => {
  expect((await judge({}, { '.mcp.json': { 'mcp-server': BOOKS } })).said).toBe(
    'mcp.mcpServers gains "mcp-server: npx @town/books"',
  );
});

test('one server given to several agents is one finding', async () => {
  const mcpServers = { books: BOOKS };
  const { findings } = await judge(
    {},
    {
      '.mcp.json': { mcpServers },
      '.cursor/mcp.json': { mcpServers },
      '.vscode/mcp.json': { servers: mcpServers },
      '.github/mcp.json': mcpServers,
      '.codex/config.toml': '[mcp_servers.books]\ncommand = "npx"\n',
      '.roo/mcp.json': { mcpServers: { other: BOOKS } },
    },
  );
  expect(findings.map(({ at, related = [] }) => [at.path, related.length]).sort()).toEqual([['.mcp.json', 5]]);
});

test("a server's arguments and variables are never shown", async () => {
  const secret = 'correct-horse-battery';
  const servers = { books: { ...npx('books', secret), env: { TOKEN: secret } }, new: { url: `${URL}?key=${secret}` } };
  const { findings, authority, said } = await judge(list({ books: BOOKS }), list(servers));
  expect(said).toContain('gets a new value for TOKEN');
  expect(JSON.stringify([findings, authority])).not.toContain(secret);
});

test.each([
  [{ command: '$\u007bBOOKS:-/bin/false}' }, 'a: $BOOKS'],
  [{ command: 'npx', args: ['--key', 'hunter2', 'books'] }, 'a: npx'],
  [{ command: 'books', args: ['hunter2'] }, 'a: books'],
])('names %j by what is safe to show', async (a, label) => {
  expect((await judge({}, { '.mcp.json': { a } })).said).toBe(`mcp.mcpServers gains "${label}"`);
});
