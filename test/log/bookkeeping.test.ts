import { describe, expect, it } from 'vitest';
import { isRecord } from '../../src/harnesses/soe/bookkeeping.js';
import { readLog as read } from '../../src/logs/reader/index.js';
import { compare, PATH } from './logs.js';

const readLog = (path: string, text: string) => read(path, text, isRecord);
const TERSE = '## Cache\n\n- **Decision**: redis\n';
const SHAS = '{"task":"T4","before_sha":"0a1b2c3","after_sha":"d4e5f60"}';

describe.each([
  SHAS,
  `- ${SHAS}`,
  `- \`${SHAS}\``,
  `\`\`\`json\n${SHAS}\n\`\`\``,
  `\`\`\`json\n${JSON.stringify(JSON.parse(SHAS), null, 2)}\n\`\`\``,
  JSON.stringify(JSON.parse(SHAS), null, 2),
  '- T4: before_sha=0a1b2c3 after_sha=d4e5f60',
  '- task: T4\n- before_sha: 0a1b2c3\n- after_sha: d4e5f60',
  '- task: T4\n  before_sha: 0a1b2c3\n  after_sha: d4e5f60',
  '- T4\n  - before_sha: 0a1b2c3\n  - after_sha: d4e5f60',
  '### Task T4\n\n- **before_sha**: 0a1b2c3\n- **after_sha**: d4e5f60',
  '\n| task | before_sha | after_sha |\n|---|---|---|\n| T4 | 0a1b2c3 | d4e5f60 |',
  '- {"event":"scrutiny-downscope","tier":"trivial","reason":"one file"}',
  '- 2031-04-02 scrutiny-downscope: trivial, because one file changed',
  '## scrutiny-downscope\n\n- tier: trivial\n- reason: one file',
  '## 2031-04-02 — Scrutiny downscope\n\n- **Decision**: trivial tier\n- **Why**: one file',
  'adversarial gate: clean',
  '- **Adversarial gate:** clean',
  '## Adversarial gate: clean',
  '## Adversarial gate\n\nClean.',
  '- Over-engineering note: the wrapper could go',
  '### Over-engineering\n\nRemove the wrapper later.',
])('%j', (record) => {
  it('is bookkeeping and no entry', () => {
    const { entries, bookkeeping } = readLog(PATH, `# Log\n\n${record}\n`);
    expect([entries.length, bookkeeping.length]).toEqual([0, 1]);
  });

  it('does not explain the entry above it', () => {
    const said = (log: string) => readLog(PATH, log).entries.map(({ text, explained }) => ({ text, explained }));
    expect(said(`${TERSE}${record}\n`)).toEqual(said(TERSE));
  });

  it('does not hide a decision below it', () => {
    const { entries } = readLog(PATH, `# Log\n\n${record}\n\n- Use redis because it is there\n`);
    expect(entries).toMatchObject([{ text: 'Use redis because it is there' }]);
  });

  it('may be followed, but not removed', () => {
    const log = `${TERSE}\n${record}\n`;
    expect(compare(log, `# Log\n${log}\n- adversarial gate: clean (round 2)\n`)).toEqual({ added: [], lost: [] });
    expect(compare(log, TERSE).lost).toHaveLength(1);
  });
});

it.each([
  '## Drop the cache\n\n- **Decision**: no cache\n- **Why**: over-engineering: nobody needs it',
  '## Over-engineering: drop the cache\n\n- **Decision**: no cache\n- **Why**: nobody needs it',
  '- Skip the cache because it is over-engineering',
  '| Decision | Why |\n|---|---|\n| No cache | Over-engineering |',
  '## Record before_sha and after_sha per task\n\n- **Decision**: keep both\n- **Why**: undo needs them',
])('reads %j as an entry that only speaks of bookkeeping', (text) => {
  expect(readLog(PATH, text)).toMatchObject({ entries: [{ explained: true }], bookkeeping: [] });
});

it.each([
  [`- ${SHAS}\n- ${SHAS}`, 2, 0],
  [`${SHAS}\n${SHAS}`, 2, 0],
  [`\`\`\`\n${SHAS}\n\n${SHAS}\n\`\`\``, 2, 0],
  ['- before_sha: 0a1b2c3\n- after_sha: d4e5f60\n- before_sha: d4e5f60\n- after_sha: 7a8b9c0', 2, 0],
  ['- before_sha: 0a1b2c3\n- Decision: redis', 1, 1],
  ['- Over-engineering note: the wrapper\n  could go', 1, 0],
  ['- Over-engineering note: none\n  - Why: it is small', 1, 0],
  ['adversarial gate: clean\nWe chose redis because it is there.', 1, 1],
  ['## Adversarial gate: clean\n## Cache\nWe chose redis.', 1, 1],
  ['## Adversarial gate: clean\n- round: 2\n- Decision: redis', 1, 1],
  ['## Adversarial gate: clean\n- round: 2\n- 2031-04-02: redis, it is there', 1, 1],
  [`## Tasks\n- ${SHAS}\n## Cache\nWe chose redis.`, 1, 1],
  [`## Use redis\n- ${SHAS}`, 1, 1],
])('in %j finds %i records and %i entries', (text, ...counts) => {
  const { entries, bookkeeping } = readLog(PATH, `# Log\n\n${text}\n`);
  expect([bookkeeping.length, entries.length]).toEqual(counts);
});

it('finds records among rows and JSON lines', () => {
  const table = '| # | Decision | Why |\n|---|---|---|\n| 1 | redis | fast |\n| 2 | adversarial gate: clean | - |\n';
  const wanted = (line: number): object => ({ entries: [{ title: 'redis' }], bookkeeping: [{ line }] });
  expect(readLog(PATH, table)).toMatchObject(wanted(4));
  expect(readLog('decisions.jsonl', `{"decision":"redis"}\n${SHAS}\n`)).toMatchObject(wanted(2));
});

it.each([
  ['a changed commit', SHAS.replace('d4e5f60', 'fffffff'), 1],
  ['two commits that changed places', '{"task":"T4","before_sha":"d4e5f60","after_sha":"0a1b2c3"}', 1],
  ['keys in another order', '{"after_sha":"d4e5f60","before_sha":"0a1b2c3","task":"T4"}', 0],
])('counts what is lost with %s', (_, now, lost) => {
  expect(compare(`- ${SHAS}\n`, `- ${now}\n`).lost).toHaveLength(lost);
});

it('knows no records without a test for them', () => {
  expect(read(PATH, `- ${SHAS}\n`).bookkeeping).toEqual([]);
});
