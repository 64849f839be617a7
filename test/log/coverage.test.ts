import { describe, expect, it } from 'vitest';
import { coverageOf, type Subject } from '../../src/logs/coverage.js';
import { ADR, compare } from './logs.js';

const OLD = '# Decisions\n\n## Proxy\n\n- **Decision**: nginx\n- **Why**: it ends TLS\n- **Alternatives**: caddy\n';

function covers(after: string, subject: Subject, before = OLD): boolean {
  return coverageOf(compare(before, after).added)(subject) !== undefined;
}

describe('a package', () => {
  it.each([
    ['dayjs', 'Use Day.js', true],
    ['next', 'Move to Next.js.', true],
    ['next', 'Move to next.js', true],
    ['chart.js', 'Draw with ChartJS', true],
    ['retry', 'Split retry.js', false],
    ['next', 'Split src/Next.js', false],
    ['next', 'Read Next.json', false],
    ['left-pad', 'Use padStart instead of left-pad', false],
    ['left-pad', 'Use padStart rather than adding lodash or left-pad', false],
    ['left-pad', 'Instead of padStart, use left-pad', true],
    ['next', 'Ship it in the next release', false],
    ['next', 'Next, cache the pages', false],
    ['requests', 'Retry failed requests.', false],
    ['got', 'We got too many errors', false],
    ['requests', 'Fetch with the requests library', true],
    ['got', 'Use got for HTTP', true],
    ['next', 'Take the next.js router', true],
    ['zod', 'Share the zod schemas', true],
    ['tailwindcss', 'Style With Tailwind CSS', true],
    ['react-router-dom', 'Route with React Router DOM', true],
    ['form-data', 'Check the form data', false],
    ['react-dom', 'Add react/react-dom', true],
    ['react', 'Split src/react/app', false],
    ['café', 'Use cafe\u0301', true],
  ])('%s in %j: %s', (name, text, wanted) => {
    expect(coverageOf([{ text }])({ names: [name] }) !== undefined).toBe(wanted);
  });
});

it.each([
  ['Call the API from Go', false],
  ['Hash with x/api', true],
])('a generic last part of a name in %j: %s', (text, wanted) => {
  expect(coverageOf([{ text }])({ names: ['golang.org/x/api', 'api'] }) !== undefined).toBe(wanted);
});

describe('a folder', () => {
  const DEEP = ['packages/api/test/unit/a.test.js', 'packages/api/test/b.test.js'];
  it.each([
    ['Drop packages/api/test', DEEP, true],
    ['Drop api/test/', DEEP, true],
    ['Drop packages/api/test/*.js', DEEP, true],
    ['Add retries in packages/api', DEEP, false],
    ['Drop packages/api/test/unit', DEEP, false],
    ['Drop test/', DEEP, false],
    ['Reset migrations/.', ['migrations/1.sql', 'migrations/2.sql'], true],
    ['Reset migrations/ today', ['migrations/1.sql', 'migrations/2.sql'], true],
    ['See /srv/app/packages/api/test/unit/a.test.js', DEEP, true],
    ['Reset the migrations', ['migrations/1.sql', 'migrations/2.sql'], false],
    ['Contract tests instead of a.test.js', DEEP, true],
  ])('%j covers the first of %j: %s', (text, among, wanted) => {
    expect(coverageOf([{ text }])({ file: among[0], among }) !== undefined).toBe(wanted);
  });
});

describe('new text', () => {
  const entry = (rest: string): string => `\n## Retries\n\n- **Why**: calls fail\n${rest}\n`;
  it.each([
    ['a title like an aside', '\n## When to retry\n\nWe take p-retry because backoff is hard.\n', true],
    ['prose under an aside', '\n## Governance\n\n- We take p-retry because backoff is hard.\n', true],
    ['prose below the last entry', '\nBackoff is hard, and p-retry gets it right.\n', true],
    ['a line with no blank one before it', 'Added p-retry because backoff is hard.\n', true],
    ['an update with a reason', '\nUpdate: p-retry now, because backoff is hard.\n', true],
    ['an unknown label', entry('- **p-retry**: six tries'), true],
    ['a chosen option', entry('- **Options**:\n  - p-retry (chosen)\n  - a loop'), true],
    [
      'an option that the decision points to',
      entry('- **Choice**: Option B\n- **Options**:\n  - Option B: p-retry'),
      true,
    ],
    ['a choice after the options', entry('\n### Options\n\nA loop.\n\nWe chose p-retry.'), true],
    ['another option', entry('- **Choice**: Option A\n- **Options**:\n  - Option B: p-retry'), false],
    ['an option beside the chosen one', entry('- **Options**: a loop (chosen); p-retry (too large)'), false],
    ['an alternative', entry('- **Alternatives**: p-retry'), false],
    ['alternatives under a heading', entry('\n### Rejected\n\n#### p-retry\n\nWhy: too large'), false],
    ['a table of options', entry('\n| Option | Size |\n|---|---|\n| p-retry | large |'), false],
    ['a topic over bullets', '\n# More\n\n## p-retry\n\n- small\n- gets backoff right\n', true],
    ['a row of no table', '\n| 9 | Add p-retry | backoff is easy to get wrong |\n', true],
    ['a bullet below a footer', '\n## Governance\n\n- Added p-retry: backoff is easy to get wrong\n', true],
    ['a label that names it', '\n## Retries\n\n**Why p-retry:** calls fail\n', true],
    ['a label among the options', entry('- **Options**:\n  - **p-retry**: large'), false],
    ['a choice against it', entry('\n### Options\n\nWe chose a loop over p-retry.'), false],
    ['a heading alone', '\n## Maybe p-retry, or something else that does backoff well\n\n### Later\n', false],
    ['a word on the log', '\n# Notes\n\nThis file is kept short, so that p-retry and the like stand out.\n', false],
    ['a bare mention', '\nAlso p-retry.\n', false],
    ['a detail of an old entry', '- **Notes**: p-retry is on the list for next year, with others\n', false],
    ['an open question', '\n## Open questions\n\n- Is p-retry worth it, or is a loop of our own enough?\n', false],
    ['a code sample', '\n```\nWe take p-retry because backoff is hard.\n```\n', false],
  ])('%s covers: %s', (_, more, wanted) => expect(covers(OLD + more, { names: ['p-retry'] })).toBe(wanted));

  it('does not take in old prose that now lies below it', () => {
    const remark = 'Some day p-retry may be worth a look.\n';
    const after = `# Decisions\n\n## Cache\n\nWe chose redis because it is there.\n\n${remark}`;
    const named = ['redis', 'p-retry'].map((name) => covers(after, { names: [name] }, `# Decisions\n\n${remark}`));
    expect(named).toEqual([true, false]);
  });

  it('is not an old record under a new title', () => {
    const record = '# Retries\n\n## Context\n\nCalls fail.\n\n## Decision\n\nUse p-retry.\n';
    expect(
      compare(record, `# Shop\n\n${record}`, ADR).added.filter(({ text }) => text.includes('p-retry')),
    ).toMatchObject([]);
  });

  it('is not an old topic over a new bullet', () => {
    const before = '# Log\n\n## p-retry\n\n- too large\n';
    expect(covers(`${before}- Use a loop because it is small\n`, { names: ['p-retry'] }, before)).toBe(false);
  });

  it.each(['## References\n\n- [RFC](rfc.md)\n', '- Timestamp: 2031-04-02\n'])('may follow %j', (end) => {
    const before = `# Queue\n\n## Decision\n\nA worker.\n\n${end}`;
    const { added } = compare(before, `${before}\nAdded p-retry because backoff is hard.\n`, ADR);
    expect(added).toMatchObject([{ text: 'Added p-retry because backoff is hard.' }]);
  });

  it('is not old text that is wrapped anew', () => {
    const before = `${OLD}\nWe left it out. Verdict: p-retry is too large for now, because we ship to phones.\n`;
    expect(covers(before.replace(' Verdict', '\nVerdict'), { names: ['p-retry'] }, before)).toBe(false);
  });

  it('is not an old reason that grew', () => {
    const before = OLD.replace('it ends TLS', 'p-retry was not needed');
    expect(covers(before.replace('needed', 'needed for it'), { names: ['p-retry'] }, before)).toBe(false);
  });
});
