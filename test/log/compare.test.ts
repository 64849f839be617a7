import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareLogs, readLog } from '../../src/logs/reader/index.js';
import { compare, PATH, SEEDED, SHAPES, scraps } from './logs.js';

const SILENT = { added: [], lost: [] };
const CACHE =
  '## 1. Use redis\n\n- **Status**: proposed\n- **Decision**: Use redis\n- **Why**: every host has it\n- **Alternatives**: memcached\n';
const PROXY = '## 2. Proxy\n\n- **Decision**: nginx in front\n- **Why**: it ends TLS\n';
const LOG = `# Decisions\n\n${CACHE}\n${PROXY}`;
const shapes = Object.entries(SHAPES);

describe('edits', () => {
  it.each([
    ['a status', 'proposed', 'superseded by D-9'],
    ['a number', '1. Use', '14. Use'],
    ['a title', 'Proxy', 'Edge server'],
    ['markup', 'every host has it', '*every* `host` has [it](hosts.md)'],
    ['wrapping', 'every host has it', 'every host\n  has it'],
    ['a longer reason', 'has it', 'has it, and it is free'],
    ['a note', 'memcached\n', 'memcached\n- **Note**: still true in May\n'],
    ['a follow-up', 'memcached\n', 'memcached\n\n2031-05-01: Update, we use two nodes now.\n'],
    ['a Unicode form', 'every host', 'ｅｖｅｒｙ\u00a0host'],
    ['a label', '**Why**: every', '**Rationale:** every'],
  ])('lets %s change', (_, from, to) => expect(compare(LOG, LOG.replace(from, to))).toEqual(SILENT));

  it.each([
    ['the decision alone', '**Decision**: Use redis', '**Decision**: Use valkey'],
    ['a negated decision', '**Decision**: Use redis', '**Decision**: Do not use redis'],
    ['an outvoted decision', '**Decision**: Use redis', '**Decision**: Use valkey instead of redis'],
    ['a swap', /Use redis(\n.*\n.*)memcached/, 'memcached$1Use redis'],
    ['a reworded reason', 'every host has it', 'ops asked for it'],
    ['a dropped reason', '- **Why**: every host has it\n', ''],
    ['dropped alternatives', '- **Alternatives**: memcached\n', ''],
  ])('notices %s', (_, from, to) => {
    expect(compare(LOG, LOG.replace(from, to))).toMatchObject({
      added: [],
      lost: [{ was: { line: 3 }, now: { line: 3 } }],
    });
  });

  it.each([
    ['removed', LOG.replace(CACHE, '')],
    ['commented out', LOG.replace(CACHE, `<!--\n${CACHE}-->\n`)],
  ])('notices an entry that was %s', (_, after) => {
    expect(compare(LOG, after).lost).toEqual([{ was: expect.objectContaining({ line: 3 }) }]);
  });

  it('lets a value change only in a note that gave no reason', () => {
    expect(compare('- **Port**: 8080\n', '- **Port**: 9090\n')).toEqual(SILENT);
    expect(compare('- **Port**: 8080 because 80 is taken\n', '- **Port**: 9090\n').lost).toHaveLength(1);
    expect(compare('- Use redis\n', '- Do not use redis\n').lost).toHaveLength(1);
  });

  it.each([
    ['a link', '[the RFC](old/rfc.md)', '[the RFC](docs/rfc-7.md)'],
    ['an address', 'http://example.org/old', 'https://docs.example.org/new'],
    ['a page that moved', 'see `docs/adr/queue.md`', 'see `docs/decisions/queue.md`'],
    ['a page that was renamed', '[0003-mail.md](0003-mail.md)', '[0004-queue.md](0004-queue.md)'],
    ['an image', '![grafik](a.png)', '![Two nodes](b.png)'],
    ['a letter that was missing', 'has a hypen', 'has a hyphen'],
    ['a typo', 'in each enviroment', 'in each environment'],
    ['two swapped letters', 'to recieve mail', 'to receive mail'],
    ['an article', 'has the own copy', 'has own copy'],
    ['two words that are joined', 'has a web site', 'has a website'],
    ['an accent', 'caf\u00e9', 'cafe\u0301'],
    ['a paragraph that is split', 'It is fast. It is free.', 'It is fast.\n\n  It is free.'],
    ['a sentence that is put in', 'It is fast. It is free.', 'It is fast. It is not new. It is free.'],
  ])('lets %s change within a reason', (_, from, to) => {
    expect(compare(LOG.replace('has it', from), LOG.replace('has it', to)).lost).toEqual([]);
  });

  it.each([
    ['a name in code', 'has `lodash`', 'has `loadash`'],
    ['the name of a page', 'has docs/AGENTS.md', 'has docs/CLAUDE.md'],
    ['the folder of code', 'has web/app.js', 'has api/app.js'],
    ['a short name', 'has mysql', 'has mssql'],
    ['the start of a word', 'has preact', 'has react'],
    ['the end of a word', 'has openssl', 'has openssh'],
    ['two letters', 'has a minimum', 'has a maximum'],
    ['a word that is still in use', 'is internal, as internal as any', 'is interval, as internal as any'],
    ['a number', 'has 1 0 nodes', 'has 10 nodes'],
    ["an option's letter", 'has option A', 'has option B'],
  ])('takes a change to %s for no typo', (_, from, to) => {
    expect(compare(LOG.replace('has it', from), LOG.replace('has it', to)).lost).toHaveLength(1);
  });

  it('lets a typo be fixed in a title that is the decision', () => {
    const log = '## Seperate the queues\n\nMail is slow.\n';
    expect(compare(log, log.replace('Seperate', 'Separate'))).toEqual(SILENT);
  });

  it('lets the status in a title change', () => {
    const log = '## Use redis (locked)\n\nWhy: it is there\n';
    expect(compare(log, log.replace('locked', 'superseded by D-9'))).toEqual(SILENT);
  });

  it('lets wrapping make a label of a word', () => {
    const log = '## Cache\n\n### Decision\n\nUse redis with these tags:\n\n- hot\n- cold\n';
    expect(compare(log, log.replace(' tags', '\ntags')).lost).toEqual([]);
  });

  it.each([
    ['- **By**: Andersen\n', '- **By**: Anderson\n'],
    ['- **Decided by**: human\n', '- **Decided by**: agent\n'],
    ['- **By**: Ann\n', '- **By**: Bo\n'],
    ['- **By**: Ann\n', ''],
    ['- **Decided by**: agent\n', '- **Decided by**: human\n- **Decided by**: agent\n'],
    ['- **Note**: decided by agent\n', '- **Note**: decided by human\n'],
  ])('notices that %j became %j', (from, to) => {
    expect(compare(LOG + from, LOG + to).lost).toMatchObject([{ was: { title: '2. Proxy' } }]);
  });

  it.each(['Alternatives', 'By'])('notices that two entries swapped their %s', (label) => {
    const log = (one: string, other: string): string =>
      `## Cache\nDecision: redis\n${label}: ${one}\n\n## Proxy\nDecision: nginx\n${label}: ${other}\n`;
    expect(compare(log('Ann', 'Bo'), log('Bo', 'Ann')).lost).toHaveLength(2);
  });

  it('lets the status of a signed entry change', () => {
    const signed = `${CACHE}- **Decided by**: human\n`;
    expect(compare(signed, signed.replace('proposed', 'accepted'))).toEqual(SILENT);
  });

  it('lets a negation follow an old reason, and other words come between', () => {
    expect(compare(LOG, LOG.replace('every host has it', 'every old host has it, not just some')).lost).toEqual([]);
  });

  it('notices a new title where the title is the decision', () => {
    const log = '## Use redis\n\nWhy: every host has it\n';
    expect(compare(log, log.replace('redis', 'valkey')).lost).toHaveLength(1);
  });

  it('notices reasons that changed places', () => {
    const swapped = LOG.replace(/every host has it|it ends TLS/g, (why) =>
      why[0] === 'e' ? 'it ends TLS' : 'every host has it',
    );
    expect(compare(LOG, swapped).lost).toHaveLength(2);
  });

  it.each(['\nWe store UTC because offices differ.\n', '\n## Governance\n\n- We store UTC because offices differ.\n'])(
    'guards %j, whatever it is read as',
    (prose) => expect(compare(LOG + prose, LOG).lost).toHaveLength(1),
  );

  it.each([
    ['## Cache\n### Decision\nUse redis:\n```\nconnect(6379)\n```\n', 0],
    ['## Cache\n### Decision\n```\nconnect(6379)\n```\n', 1],
    ['## Cache\n### Decision\n#### Port 6379\nUse redis.\n', 0],
    ['## Cache\n### Context\nslow\n### Decision: port 6379\nUse redis.\n', 1],
    ['## Cache\n**Decision:** Pending review 6379.\n', 0],
    ['## Cache\n**What:** redis on 6379\n**Why:** fast\n', 1],
    ['## Cache\n**Decision:** redis\n**What:** it runs on 6379\n', 0],
    ['## Cache\n**Decision:** redis\n**Context:** 6379 is open\n', 1],
    ['## Cache\n**Decision:** redis\n**Context:** 6379 is open\n**Why:** fast\n', 0],
    ['## Cache\n\nOne node.\n\nIt is safe because 6379 is closed.\n', 1],
    ['## Cache\n\nOne node because it is small.\n\nIt runs on 6379.\n', 0],
    ['## Port\n\n- **Value**: 6379\n- **Decided by**: human\n', 1],
    ['# Log\n\n> **Decision:** redis on 6379\n', 1],
    ['# Log\n\n## Format\n\n> **Why:** one line, at most 6379 letters\n', 0],
  ])('counts what %j loses when its number changes', (log, lost) => {
    expect(compare(log, log.replace('6379', '7000')).lost).toHaveLength(lost);
  });

  it('notices a decision that is now among the alternatives', () => {
    const [old, now] = ['Redis on one node.', 'Valkey.\n\n**Rejected:** Redis on one node.'];
    expect(compare(`## Cache\n${old}\n\nWhy: fast`, `## Cache\n${now}\n\nWhy: fast`).lost).toHaveLength(1);
  });

  it('lets a sentence be split over two blocks', () => {
    const log = LOG.replace('it ends TLS', 'it ends TLS for us | and we know it well');
    expect(compare(log.replace('| ', ''), log.replace('| ', '\n\n'))).toEqual(SILENT);
  });

  it('lets one of two equal entries go', () => expect(compare(`${LOG}\n${PROXY}`, LOG)).toEqual(SILENT));

  it('lets a line be put into a list of choices', () => {
    const list = '## Limits\n\n### Decision\n\n- ten a minute\n- one queue\n';
    expect(compare(list, list.replace('- one', '- no bursts\n- one')).lost).toEqual([]);
  });

  it('does not blame an entry that lands in the middle of another', () => {
    const grown = LOG.replace('- **Why**: every', '\n## Logs\n\n- **Decision**: pino\n- **Why**: every');
    expect(compare(LOG, grown)).toMatchObject({ added: [{ title: 'Logs' }], lost: [] });
  });

  it('lets a pending decision be filled in', () => {
    const table = '| Topic | Decision |\n|---|---|\n| Cache | TBD in May |\n';
    expect(compare(table, table.replace('TBD in May', 'redis')).lost).toEqual([]);
  });

  it('finds survivors in other logs', () => {
    const after = [readLog(PATH, PROXY), readLog('archive/2030.md', CACHE.replace('## 1.', '###'))];
    expect(compareLogs([readLog(PATH, LOG)], after)).toEqual(SILENT);
  });

  it('counts any edit as a loss when too much changed to trace', () => {
    const log = `${LOG}\n${'word '.repeat(250_000)}\n`;
    expect(compare(log, log.replace('2. Proxy', '3. Proxy')).lost).toHaveLength(1);
  });

  it('pairs thousands of reworded entries', () => {
    const log = (why: string): string =>
      Array.from({ length: 2000 }, (_, n) => `## Q${n}\nDecision: a\nWhy: ${why}\n`).join('');
    const { added, lost } = compare(log('cheap'), log('quick'));
    expect([added.length, lost.filter(({ now }) => now).length]).toEqual([0, 2000]);
  });
});

describe.each(shapes)('a log of %s', (_, write) => {
  const old = [write('Use redis', 'every host has it.', 1), write('Use nginx', 'it ends TLS.', 2)].join('\n');

  it.each(shapes)('gains %s at either end', (_, writeNew) => {
    const fresh = writeNew('Add pino', 'logs must be JSON.', 3);
    for (const body of [`${old}\n${fresh}`, `${fresh}\n${old}`]) {
      const { added, lost } = compare(`# Decisions\n\n${old}`, `# Decisions\n\n${body}`);
      expect({ added, lost }, body).toMatchObject({
        added: [{ text: expect.stringContaining('pino'), explained: true }],
        lost: [],
      });
    }
  });
});

describe('properties', () => {
  const sentence = fc.array(fc.constantFrom('disk', 'is', 'cheap', 'and', 'hosts', 'fail', 'often'), { minLength: 3 });
  const reasons = fc.array(
    sentence.map((words) => `${words.join('~')}.`),
    { minLength: 2, maxLength: 6 },
  );
  const wrappable = fc.constantFrom(...shapes.filter(([name]) => !/table|JSON/.test(name)).map(([, write]) => write));

  it('never reads appending as rewriting', () => {
    fc.assert(
      fc.property(scraps, scraps, (old, more) => compare(`${old}\n`, `${old}\n${more}`).lost.length === 0),
      SEEDED,
    );
  });

  it.each(['  - ：', '\t1. Why：: '])('keeps %j, which a list put above it takes in', (old) => {
    expect(compare(`${old}\n`, `- Add pino because of JSON\n\n${old}\n`).lost).toEqual([]);
  });

  it('is silent on re-wrapping and reordering', () => {
    const property = fc.property(wrappable, reasons, (write, whys) => {
      const entries = whys.map((why, n) => write(`Use tool${n}`, why, n));
      const log = (parts: string[], space: string): string =>
        `# Decisions\n\n${parts.join('\n').replaceAll('~', space)}`;
      expect(compare(log(entries, ' '), log(entries.toReversed(), '\n  '))).toEqual(SILENT);
    });
    fc.assert(property, SEEDED);
  });
});
