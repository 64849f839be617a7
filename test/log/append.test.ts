import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CannotRun } from '../../src/errors.js';
import { isRecord } from '../../src/harnesses/soe/bookkeeping.js';
import { appendEntry } from '../../src/logs/reader/append.js';
import { isPlaceholder } from '../../src/outcomes.js';
import { ADR, compare, entriesIn, PATH, SEEDED, SHAPES, scraps } from './logs.js';

const ENTRY = { decision: 'Add pino', why: 'Logs must be JSON', alternatives: 'winston', date: '2031-04-02' };
const LABELS = '- **Decision**: Add pino\n- **Why**: Logs must be JSON\n- **Alternatives**: winston\n';
const OLD = '# Decisions\n\n### Cache\n\n**Decision:** redis\n**Why:** fast\n';
const HEADED = `### 2031-04-02: Add pino\n\n${LABELS}`;

describe('shape', () => {
  it.each([
    ['a heading at the level of the others', PATH, OLD, HEADED],
    [
      'the next id',
      PATH,
      OLD.replace('Cache', 'D-009: Cache'),
      `### D-010: Add pino\n\n- **Date**: 2031-04-02\n${LABELS}`,
    ],
    [
      'a row',
      PATH,
      '| ID | Date | Decision | Why | Options |\n|-|-|-|-|-|\n| D07 | | redis | fast | |\n',
      '| D08 | 2031-04-02 | Add pino | Logs must be JSON | winston |\n',
    ],
    [
      'a row of a narrow, empty table',
      PATH,
      '| # | Decision |\n|-|-|\n',
      '| 1 | Add pino — Why: Logs must be JSON — Alternatives: winston |\n',
    ],
    [
      "a JSON line with the log's keys",
      'decisions.jsonl',
      '{"id":4,"ts":"x","summary":"redis","reasoning":"fast","options":[]}',
      '{"id":5,"ts":"2031-04-02","summary":"Add pino","reasoning":"Logs must be JSON","options":["winston"]}\n',
    ],
    ['a new record file', ADR, '', `# Add pino\n\n- **Date**: 2031-04-02\n${LABELS}`],
  ])('writes %s', (_, path, text, snippet) => {
    const grown = appendEntry(path, text, ENTRY);
    expect(grown.startsWith(text) && grown.endsWith(snippet)).toBe(true);
    expect(entriesIn(grown, path).at(-1)).toMatchObject({ rationale: ENTRY.why, alternatives: ENTRY.alternatives });
  });
});

describe('place', () => {
  it.each([
    ['above a footer', '\n## Governance\n\n- Ask first\n', `\n${HEADED}\n## Governance\n\n- Ask first\n`],
    ['above an open comment', '\n<!-- later\n', `\n${HEADED}\n<!-- later\n`],
    ['below an open fence, once closed', '\n~~~~\ncode', `\n~~~~\ncode\n~~~~\n\n${HEADED}`],
  ])('is %s', (_, end, grownEnd) => expect(appendEntry(PATH, OLD + end, ENTRY)).toBe(OLD + grownEnd));

  it.each(['The end', 'Kept by the desk.', 'Rows stay, because audits need them.'])(
    'is inside a table that %j follows',
    (footer) => {
      const table = '| Decision | Why | Options |\n|-|-|-|\n| redis | fast | |\n';
      expect(appendEntry(PATH, `${table}\n${footer}\n`, ENTRY)).toBe(
        `${table}| Add pino | Logs must be JSON | winston |\n\n${footer}\n`,
      );
    },
  );
});

it('refuses a placeholder for a reason', () => {
  expect(() => appendEntry(PATH, OLD, { ...ENTRY, why: 'TBD' })).toThrow(CannotRun);
});

it('refuses a reason that only repeats the decision', () => {
  expect(() => appendEntry(PATH, OLD, { ...ENTRY, why: 'Adding pino' })).toThrow('only repeats');
});

it('takes a value that is all comment, or that quotes bookkeeping', () => {
  const grown = appendEntry(PATH, '', { ...ENTRY, decision: '<!-- pino -->', alternatives: 'before_sha: 0a1b2c3' });
  expect(entriesIn(grown)).toMatchObject([{ alternatives: 'before_sha: 0a1b2c3' }]);
});

it('refuses when an open comment leaves no place that spares the old entry', () => {
  expect(() => appendEntry(ADR, '<!--**Why:** 1. ', ENTRY)).toThrow(CannotRun);
});

it('adds exactly one entry, whatever its values hold', () => {
  const logs = fc.constantFrom(
    '',
    ...Object.values(SHAPES).map((write) => write('Use redis', 'every host has it.', 1)),
  );
  const value = (mark: string): fc.Arbitrary<string> =>
    fc.tuple(scraps, scraps).map((parts) => parts.join(` ${mark} `));
  const property = fc.property(
    logs,
    value('pino'),
    value('json'),
    value('winston'),
    (text, decision, why, alternatives) => {
      // A placeholder, or a title that reads as one of soe's records, is refused.
      fc.pre(![decision, why, alternatives].some(isPlaceholder) && !/TBD|before_sha|adversarial/.test(decision));
      const grown = appendEntry(PATH, text, { ...ENTRY, decision, why, alternatives }, isRecord);
      const wanted = {
        rationale: expect.stringContaining('json'),
        alternatives: expect.stringContaining('winston'),
        actor: null,
      };
      expect(grown.startsWith(text)).toBe(true);
      expect(compare(text, grown)).toMatchObject({ added: [wanted], lost: [] });
    },
  );
  fc.assert(property, SEEDED);
});
