import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { asksForAlternatives, readLog } from '../../src/logs/reader/index.js';
import { ADR, entriesIn, PATH, SEEDED, SHAPES, scraps } from './logs.js';

const REAL = '## Queue mail\n\n- **Decision**: send from a worker\n- **Why**: SMTP is slow\n';

/** The lines that end in "§" are the entries. */
function expectEntries(marked: string, path = PATH): void {
  const wanted = marked.split('\n').flatMap((line, at) => (line.endsWith('§') ? [at + 1] : []));
  expect(entriesIn(marked.replaceAll('§', ''), path).map(({ line }) => line)).toEqual(wanted);
}

describe('finding entries', () => {
  it.each(Object.entries(SHAPES))('reads a log of %s', (_, write) => {
    const text = ['redis', 'sqlite', 'nginx'].map((name, n) =>
      write(`Use ${name}`, `${name} is on every host.`, n + 1),
    );
    const entries = entriesIn(`# Decisions\n\n${text.join('\n')}`);
    expect(entries.map(({ explained }) => explained)).toEqual([true, true, true]);
    expect(entries[1]?.text).toContain('sqlite');
    expect(entries[1]?.text).not.toMatch(/redis|nginx/);
  });

  it.each([
    [
      'an id in a wrapped sentence',
      `# Log\n## ADR-1: Cache§\nPages are kept.\n\n${'We keep them as long as the queue keeps mail '.repeat(2)}too\n(ADR-2). So they last.`,
    ],
    ['dates that group', '# Log\n## 2031-04-02\n### Cache pages§\nThey rarely change.\n### Drop IE§\nNobody has it.'],
    [
      'sub-headings that recur',
      '# Log\n## 1. A§\n### Vandi\nx\n### Lausn\n- y\n## 2. B§\n### Vandi\nx\n### Lausn\n- z',
    ],
    ['a long title without spaces', '# Log\n## 消息页选中态统一到地址§\n- 一\n- 二'],
    ['a topic that is also a label', '# Decisions\n- **Routing**: one router§\n- **Testing**: vitest§'],
    ['a date over one decision', '# Log\n## 2031-04-02§\n**Decision:** cache pages\n**Why:** they rarely change'],
    ['a date over bullets', '# Log\n## 2031-04-02\n- Pages are cached§\n- No IE§'],
    ['topics over bullets', '# Decisions\n## Storage\n- One bucket§\n- No CDN§\n## UI\n- Dark theme§'],
    ['nested bullets', '- Use redis§\n  - one node\n  - Why: it is there\n- Use nginx§'],
    ['labels after a bullet', '- Use redis§\n- Reason: it is there\n- Use nginx§'],
    ['bold titles', '# Decisions\n\n**Cache pages**§\n- Why: slow\n\n**Drop IE**§\n- Why: unused'],
    ['options under an entry', '## Cache§\n### Decision\nredis\n### Options\n#### A\nWhy: fast\n#### B\nWhy: cheap'],
    ['a title that starts like an aside', '# Log\n## When to retry§\nThree times.\n## Format of dates§\nUTC.'],
    ['an aside that holds a decision', '# Log\n## Format§\nWe store UTC because offices differ.'],
    ['asides', '# Log\n## When to add an entry\nOften.\n## Format of entries\nShort.\n## A§\nDecision: a'],
    ['a title that is also a label', '# Log\n## Testing§\n**Decision:** vitest\n**Why:** fast'],
    ['a title that is also an aside', '# Log\n## Log format§\n**Decision:** JSON\n**Why:** searchable'],
    ['a row after a blank line', '| Decision | Why |\n|---|---|\n| a | b |§\n\n| c | d |§'],
    [
      'a rule right below the text',
      '## Cache§\n**Decision:** redis\n**Why:** fast\n---\n## Proxy§\n**Decision:** nginx',
    ],
    ['an unfilled date', '## [YYYY-MM-DD] Cache pages§\n**Decision:** redis\n**Why:** fast'],
    ['an entry below "Template"', '## Template\n### D-1: Cache§\n**Decision:** redis\n**Why:** fast'],
    ['a dated follow-up', '## Cache§\n**Decision:** redis\n**Why:** fast\n\n2031-05-01: Update, still true'],
    ['a list of related ids', '## Cache§\n**Decision:** redis\n**Related:**\n- ADR-1: Hosting\n- ADR-2: Billing'],
    ['bullets, then headings', '# Decisions\n- One bucket§\n- No CDN§\n\n## A§\nDecision: a\n## B§\nDecision: b'],
    ['columns in an unknown language', '| Dagur | Ákvörðun | Ástæða |\n|---|---|---|\n| 2031-04-02 | redis | hraði |§'],
    [
      'a dated line above sibling fields',
      '## Decision§\na\n## Rationale\nb\n\n[2031-04-02] - Proxy\n\n## Decision§\nc',
    ],
    ['a date over a remark and bullets', '# Log\n## 2031-04-02\nA long day.\n\n- Pages are cached§\n- No IE§'],
    [
      'a pasted record',
      '### 2031-04-02: A§\n**Why:** b\n# Decision: C§\n## Context\nd\n## Decision\ne\n## Decision: F§\nWhy: g',
    ],
    ['titles that ask why', '# Log\n## Why we cache§\nPages are slow.\n## Why no ORM§\nSQL is enough.'],
    ['questions below a title', '# Shop history\nA shop.\n## Why Redis?§\nIt is fast.\n## Why no ORM§\nSQL will do.'],
    ['two reasons', '# Cache§\n## Decision\nredis\n## Why a cache\nSlow.\n## Why this one\nFast.'],
    ['a closing summary', '## A§\nDecision: a\n## B§\nDecision: b\n## Summary\nWe use both.'],
    ['one label over a list', '# Log\n## 決定事項\n- redis§\n- nginx§'],
    ['an index', '| ID | Decision |\n|---|---|\n| D-1 | Cache |\n\n## D-1: Cache§\n**Why:** slow pages'],
    ['a table of options', '## Cache§\n**Why:** slow\n\n| Option | Decision | Why |\n|---|---|---|\n| a | no | b |'],
    ['labels below a field heading', '## D-1: Cache§\n### Context\nslow\n### Decision\nDecision: redis\nWhy: fast'],
    [
      'a footer below a table',
      '| Decision | Why |\n|---|---|\n| a | b |§\n\nKept by the desk.\n\nAdd rows at the end.',
    ],
    ['a table with a faulty rule', '| Decision | Why |\n|---|---||\n| a | b |§\n| c | d |§'],
    ['a signed entry named like a group', '# Log\n## Hosting decisions§\n**By:** Ann\n\nOne region.\n\n- No CDN'],
    ['a bold title that holds a label', '**2031-04-02 - Decision: Cache**§\n\n- Decision: redis\n- Why: fast'],
    ['an unknown label before the reason', '- Decision: redis§\n- Rollout: in May\n- Why: fast\n- Decision: nginx§'],
    [
      'a dated title below a dated line',
      '[2031-04-02] Use redis§\n[2031-04-03] Proxy§\n- Decision: nginx\n- Why: fast',
    ],
    ['a dated sign-off', '## A§\nDecision: a\n## B§\nDecision: b\n\n[2031-04-02] - Log brought up to date'],
    ['labels in an unknown language', '# Log\n## Redis§\n- Ástæða: hraði\n- Verð: lágt\n## Nginx§\n- Ástæða: vani'],
    [
      'notes in several parts',
      '## A§\nDecision: a\n## B§\nDecision: b\n## Field notes\n### Redis\n- one thread\n### Nginx\n- many modules',
    ],
    [
      'a closing list of rejects',
      '# Log\n## Cache§\nWe chose redis.\n# Rejected\n## Varnish\nNot kept, because of TLS.',
    ],
    ['a row of no table', '# Log\n\n| 2031-04-02 | Use redis | it is there |§'],
    [
      'topics over titles',
      '# Log\n## Storage\nAbout disks.\n### Buckets§\nOne is enough.\n### Backups§\nNightly is enough.',
    ],
    ['a title over dated entries', '# Log\n## Spring work\nA busy time.\n### 2031-04-02 Cache§\nPages are slow.'],
    ['a title over an entry', '# Log\n## The storage layer of the shop\nAbout disks.\n### Buckets§\n**Decision:** one'],
    ['a dated title over a list', '# Log\n## 2031-04-02 Cache§\n- one node\n- no eviction'],
    ['a dated title over one-liners', '## 2031-04-02 Review\n- D-1: Use redis§\n- D-2: Use nginx§'],
    ['a topic over one-liners', '# Log\n## All about the storage layer\n- redis. Why: fast§\n- nginx. Why: known§'],
    ['a topic over a table', '# Log\n## Storage\nSee below.\n\n| Decision | Why |\n|---|---|\n| a | b |§'],
    ['a topic over bold titles', '# Log\n## Storage\n\n**Buckets**§\n\nOne will do.\n\n**Backups**§\n\nNightly.'],
    ['a date over prose', '# Log\n## 2031-04-02§\nPages are cached from today.'],
    ['a date over fields', '# Log\n## 2031-04-02 (morning)§\n### Decision\nredis\n### Why\nfast'],
    ['a date over two decisions', '# Log\n## 2031-04-02\n- Decision: a§\n- Decision: b§'],
    ['a group over one decision', '# Log\n## Phase 2§\n**Decision:** redis'],
    ['a file that is one decision', '# Cache§\n## Context\nSlow pages.\n## Decision\nredis'],
    ['a file title over two decisions', '# Shop\n- Decision: a§\n- Decision: b§'],
    ['a file title over a bullet with labels', '# Shop\n- Cache§\n- Why: slow'],
    ['a decision in a field heading', '## Cache§\n### Context\nslow\n### Decision: redis\nOne node.'],
    ['fields that open with the context', '# Log\n## Context§\na\n## Decision\nb\n## Context§\nc\n## Decision\nd'],
    ['an unknown sibling field', '# Log\n## Decision§\na\n## Rollout\nIn May.\n## Use nginx§\nIt ends TLS.'],
    ['a dated entry below sibling fields', '## Decision§\na\n## Why\nb\n### 2031-04-02 Proxy§\nIt ends TLS.'],
    ['sub-decisions', '## D-1: Cache§\nWhy: slow\n### Size\nSmall.\n### Eviction§\nDecision: none\nWhy: small'],
    ['an index of links', '| Decision | State |\n|---|---|\n| [Cache](#cache) | done |\n\n## Proxy§\nDecision: nginx'],
    ['a quoted entry', '## Cache§\nDecision: redis\nWhy: fast\n\n> ## Old\n> Decision: none. Why: small'],
    ['a table below an entry', '## Cache§\nDecision: a\n\n| Decision | Why |\n|---|---|\n| b | c |§'],
    ['prose after a rule', '## Cache§\nIt is slow.\n\n---\n\nWe chose nginx for TLS.§'],
    ['a bold title below an entry', '## Cache§\nDecision: a\n\n**Proxy**§\n\nDecision: b'],
    ['open tasks and questions', '# Decisions\n- One bucket§\n- [ ] Pick a CDN\n- Is one region enough?'],
    ['dated lines in one paragraph', '2031-04-02: Cache, as pages are slow§\n2031-04-03: Proxy, for TLS§'],
    ['plain labels between rules', '---\nDecision: redis§\nWhy: fast\n---'],
    [
      'signed titles at any level',
      '# Log\n### Cache§\n**By:** Ann\n# Proxy§\n**By:** Bo\n## Rollout\nIn May.\n#### Logs§\n**By:** Cy',
    ],
    [
      'a dated title below an entry',
      '## Cache§\nWhy: slow\n### Proxy§\nDate: 2031-04-02\nOwner: Ann\n### Sizes\nDate: 2031-04-02\n\nSmall.',
    ],
    [
      'a section after a nested entry',
      '## Cache§\nWhy: slow\n### Eviction§\nDecision: none\nWhy: small\n### Sizes\nWe keep it small.',
    ],
    [
      'sections above their title',
      '# Log\n### 2031-04-02: Cache§\n## What\nredis\n## Rollout\nIn May.\n### 2031-04-03: Proxy§\nIt ends TLS.',
    ],
    ['one title twice', '# Log\n### Cache§\n**By:** Ann\n### Cache§\n**By:** Bo'],
    [
      'the history of a file of fields',
      '# Log\n2031-04-02 - Started the log. More soon.\n## Decision§\na\n## Rationale\nb',
    ],
    [
      'a bullet below empty fields',
      '# Log\n## Decision\n*\n## Implementation\n*\n\n- Added redis because it is there§',
    ],
    ['open points in another language', '# Log\n## Offene Fragen\nWelches CDN nehmen wir.'],
  ])('handles %s', (_, marked) => expectEntries(marked));

  it.each([
    ['a fenced template', '```\n## Name\n**Decision:** something\n```'],
    ['a commented template', '<!--\n## Name\n**Decision:** something\n-->'],
    ['a bare template', '## DEC-NNN: [Name]\n**Decision:** [fill in]\n**Why:** [fill in]'],
    [
      'a template with sample values',
      '## YYYY-MM-DD: Decision title\n**Decision:** the second one\n**Why:** first reason',
    ],
    ['a heading over a table of data', '## Columns\n| Name | Needed | Meaning |\n|---|---|---|\n| Day | yes | when |'],
    ['a template of prompts', '## Name\n**Decision:** What did we decide?\n**Why:** Say why.'],
    ['an example', '## [example] Short name\n**Decision:** the pick\n**Why:** the motive'],
    ['a template row', '| Decision | Why |\n|---|---|\n| [what] | [why] |'],
    ['empty fields', '## Decision\n\n*\n\n## Rationale\n\n*'],
    ['an introduction', 'This file records what we chose, because memory fades.'],
    ['a list of fields', 'Give each entry:\n- a name\n- Rationale'],
    ['governance', '## Governance\n- Use one entry per choice\n- Two people sign off'],
    ['contents', '## Contents\n- [Queue mail](#queue-mail)'],
    ['a table of data', '| Host | Port |\n|---|---|\n| db | 5432 |'],
  ])('sees no entry in %s', (_, text) => {
    expect(entriesIn(`# Decisions\n\n${text}\n`)).toEqual([]);
    expect(entriesIn(`# Decisions\n\n${text}\n\n${REAL}`).map(({ title }) => title)).toEqual(['Queue mail']);
  });

  it.each([
    ['fields as headings', '# 7. Queue§\n## Status\nAccepted\n## Context\nMail is slow.\n## Decision\nA worker.'],
    ['front matter', '---\nstatus: accepted\n---\n# Queue§\n## Decision Outcome\nA worker.'],
    ['an essay', '# Queue mail§\n\nWe chose a worker.\n\n## Retries\n\nThree.'],
    ['sub-decisions', '# ADR-7§\n## Decision\n### D1: a\nDecision: a\nWhy: b\n### D2: c\nDecision: c\nWhy: d'],
    ['an entry that was added below', '# Queue§\n## Decision\nA worker.\n## Retries§\nDecision: three\nWhy: enough'],
    ['a list of decisions', '# Decisions\n## 2031-04-02 Cache§\nWhy: slow\n## 2031-04-03 Proxy§\nWhy: TLS'],
    ['a title like its name', '# Queue the mail§\n\nA worker sends mail.'],
    ['only an id', '# ADR-7: Queue§\n\nA worker sends mail.'],
    ['only a status', '# Queue§\n\nStatus: accepted\n\nA worker sends mail.'],
    ['only a signer', '---\ndeciders: Ann\n---\n# Queue§\n\nA worker sends mail.'],
    ['no decision', '# Meeting notes\n\n## People\n\nAnn and Bo came.\n\n- coffee\n'],
  ])('reads a record file with %s', (_, marked) => expectEntries(marked, ADR));
});

describe('fields', () => {
  it.each([
    ['**Why:** fast', 'fast'],
    ['- **Design rationale**: fast', 'fast'],
    ['**Why** — fast', 'fast'],
    ['It is small,\u00a0so\u00a0one node does.', 'It is small, so one node does.'],
    ['\x1b[1;32mWhy:\x1b[0m fast', 'fast'],
    ['**Why?** fast', 'fast'],
    ['Begründung: schnell', 'schnell'],
    ['**理由：**快', '快'],
    ['**Обоснование:**\n- быстро\n- дёшево', 'быстро\nдёшево'],
    ['**By:** Ann | **Reason:** fast | **Status:** done', 'fast'],
    ['**Context:** slow pages\n**Impact:** none', 'slow pages'],
    ['| Field | Value |\n|---|---|\n| **Why** | fast |', 'fast'],
    ['**선택 이유**: 빠름', '빠름'],
    ['**Motivazione:** veloce', 'veloce'],
    ['**Чому:** швидко', 'швидко'],
    ['| Part | Pick | Reason |\n|---|---|---|\n| store | redis | fast |', 'fast'],
    ['### Why this one\n\nfast', 'fast'],
    ['It is one node. We took it because it is fast.', 'We took it because it is fast.'],
    ['__Why__: fast', 'fast'],
    ['**Why**\n\nfast', 'fast'],
    ['**Why:**\n- fast\n  - Note: in tests', 'fast\nNote: in tests'],
    ['**Why:** fast\n\nIt runs on one node.', 'fast'],
    ['### Why\nfast\n### Rollout\nin May', 'fast'],
    ['### Context\nslow\n\n**Why:** fast', 'fast'],
    ['### Options\n**Why:** small', null],
    ['**Summary:** one node, because it is small', 'one node, because it is small'],
    ['**Context:** redis', null],
    ['**Options:**\n- memcached\n  - Why: small', null],
    ['**Why rejected:** small', null],
    ...['TBD', 'N/A', '-', '[your reason]', ''].map((blank) => [`**Why:** ${blank}`, null]),
  ])('takes the reason from %j', (body, rationale) => {
    expect(entriesIn(`## Cache\n\n**Decision:** redis\n\n${body}\n`)).toMatchObject([{ rationale }]);
  });

  it.each([
    ['**Alternatives considered:** memcached', 'memcached'],
    ['**Alternatives:** none', 'none'],
    ['**Alternatives:** TBD', null],
    ['### 検討した選択肢\nmemcached', 'memcached'],
    ...[
      'Rejected',
      'Trade-offs considered',
      'Other options',
      'Approaches we rejected',
      'Options envisagées ',
      'Opzioni valutate',
      '대안 검토',
      'Розглянуті варіанти',
      '却下理由',
      'Caminos que descartamos',
      'Outras opções avaliadas',
      'Por que não',
      'Solutions écartées',
      'Geprüfte, aber verworfene Wege',
      'Что ещё рассматривали',
      'От чего отказались',
      'Değerlendirilen alternatifler',
      '考虑过的方案',
      '検討した他の案',
      'What else we considered',
      'Roads not taken',
    ].map((label) => [`**${label}:** memcached`, 'memcached']),
    ['| Option | Cost | Speed |\n|---|---|---|\n| memcached | low | high |', 'memcached\nlow\nhigh'],
    ['Redis rather than memcached.', 'Redis rather than memcached.'],
    ['**最终解决方案:** memcached', null],
    ['### Add alternative routes\nmemcached', null],
    ['### Context\nslow\n\n**Options:** memcached', 'memcached'],
    ['It warms up over time.', null],
  ])('takes the alternatives from %j', (body, alternatives) => {
    expect(entriesIn(`## Cache\n\n**Decision:** redis\n\n${body}\n`)).toMatchObject([{ alternatives }]);
  });

  it.each([
    ['- **Decided by**: orchestrator', 'agent'],
    ['- **Made by**: the user', 'human'],
    ['- **By**: Ann (via Copilot)', null],
    ['- **By**: Ann, implemented by Claude', null],
    ['- **By**: the agent, for the user', 'agent'],
    ['- **Approved by**: human', null],
    ['- **Note**: decided by agent while the user slept', 'agent'],
  ])('takes the actor from %j', (line, actor) => {
    expect(entriesIn(`${REAL}${line}\n`)).toMatchObject([{ actor }]);
  });

  it.each([
    ['## Cache\n- Date: 2031-04-02\n- Status: done\n- By: Ann\n- Decision: redis\n- Why: TBD\n- Options: none', false],
    ['## Cache\n- Decision: redis — the managed one in Frankfurt\n- Why: TBD', false],
    ['## Use redis', false],
    ['## Add redis\n- Why: TBD\n- Files: package.json\n- Impact: one more host', false],
    ['## Add redis\n- Why: None\n- Rollout: in May, to every host', false],
    ['## Add redis\n- Why: Because we decided to add Redis.', false],
    ['## Cache\n- Decision: Store the sessions in redis\n- Why: Storing sessions in redis', false],
    ['## Add redis\n\nAdded redis to package.json.', false],
    ['## Add redis\n- Why: redis is fast', true],
    ['## Cache\n- Decision: Use one node of redis for simplicity and speed\n- Why: speed', true],
    ['## Cache\n\nUse redis.', false],
    ['- Use redis', false],
    ['| Decision | Why |\n|---|---|\n| Use redis | - |', false],
    ['## Use redis\n\nEvery host has it.', true],
    ['## Cache\n- Decision: redis\n- Why: TBD\n\nEvery host has it.', true],
    ['- Use redis; every host has it', true],
  ])('judges whether %j is explained', (text, explained) => {
    expect(entriesIn(`# Decisions\n\n${text}\n`)).toMatchObject([{ explained }]);
  });

  it.each([
    [REAL, false],
    [`${REAL}- **Alternatives**: cron\n`, true],
    [`${REAL.repeat(3)}- **Alternatives**: cron\n`, true],
    [`${REAL.repeat(4)}- **Alternatives**: cron\n`, false],
    [`<!--\n**Options considered:** ...\n-->\n${REAL}`, true],
    ['| Decision | Alternatives |\n|---|---|\n', true],
    [`${REAL}\n\`\`\`yaml\noptions: []\n\`\`\`\n`, false],
  ])('knows whether %j labels alternatives', (text, wanted) => {
    expect(asksForAlternatives(readLog(PATH, text))).toBe(wanted);
  });
});

describe('JSON lines', () => {
  it('reads keys as labels, and reports the first broken line', () => {
    const text = '{"summary":"redis","reasoning":"fast","alternatives":["a","b"],"decidedBy":"agent"}\n\n{"a":\n[]\n';
    expect(readLog('decisions.jsonl', text)).toMatchObject({
      entries: [{ line: 1, title: 'redis', rationale: 'fast', alternatives: 'a; b', actor: 'agent' }],
      broken: { line: 3 },
    });
  });

  it('skips lines that describe the file', () => {
    const text =
      '# one a line\n{"_schema":"v1"}\n{"decision":"<what>","why":"<why>"}\n{"decision":"redis","why":null}\n';
    expect(entriesIn(text, 'decisions.jsonl')).toMatchObject([{ line: 4, explained: false }]);
  });

  it('survives deep nesting', () => {
    const text = `{"decision":"redis","why":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
    expect(entriesIn(text, 'decisions.jsonl')).toHaveLength(1);
  });
});

it.each(['—', '*a **b ', '> ', '[', '. Why: '])('gets through a very long line of %j', (unit) => {
  expect(entriesIn(`## Cache\n### Decision\n${unit.repeat(100_000)}x\n`).length).toBeLessThan(2);
});

it.each(['- a\n', '|a', '> '])('says so when a log has too many parts such as %j', (unit) => {
  const broken = { reason: expect.stringContaining('300,000') };
  expect(readLog(PATH, unit.repeat(300_001))).toMatchObject({ entries: [], broken });
});

it('reads any text, and reports only lines that it has', () => {
  const property = fc.property(scraps, fc.constantFrom(PATH, ADR, 'decisions.jsonl'), (text, path) => {
    const { entries, bookkeeping } = readLog(path, text);
    return [...entries, ...bookkeeping].every(({ line }) => line >= 1 && line <= text.split('\n').length);
  });
  fc.assert(property, SEEDED);
});
