import { expect, test } from 'vitest';
import { testChanges } from './support/cases.js';
import { checkChange } from './support/cli.js';
import { decision, FINES, MIGRATION, manifest, policy, track, under } from './support/examples.js';
import { json, link } from './support/repo.js';

const TRACK = '.soe/tracks/fines';
const STATE = `${TRACK}/state.json`;
const EVALUATION = `${TRACK}/evaluation-report.md`;
const config = (values) => ({ '.soe/config.json': json(values) });

function work({ mode = 'autonomous-guardrailed', edit = (_state) => {}, log = '', head = {}, base = {} } = {}) {
  const files = track({ log, edit: (state) => edit(Object.assign(state, { config: { mode } })) });
  return { base: { ...manifest(), ...config({ mode }), ...base }, head: { 'src/fines.js': FINES, ...files, ...head } };
}
const counts = (values) => (state) => Object.assign(state.loop_state, values);
const provenance = (values) => (state) => Object.assign(state.provenance, values);
const atCap = (state) =>
  Object.assign(state, {
    status: 'completed-with-warnings',
    provenance: undefined,
    loop_state: { fix_cycle_count: 5 },
  });
const request = (detail, answer?, kind = 'sensitive-path') => ({
  [`${TRACK}/approvals/q.pending.json`]: json({ kind, detail }),
  [`${TRACK}/approvals/q.decision.json`]: answer && json({ decision: answer }),
});
const SQL = Object.keys(MIGRATION)[0];
const migrates = ({ head = {}, ...rest } = {}) =>
  work({
    ...rest,
    edit: (state) => {
      Object.assign(state.provenance, { tier: 'full', board: { tier: 'full', decision: 'APPROVED' } });
      state.provenance.reviews.push({
        lens: 'security',
        agent: 'auditor',
        verdict: 'PASS',
        report: 'reviews/security.md',
      });
    },
    head: { ...MIGRATION, [`${TRACK}/reviews/security.md`]: 'Nothing to fear.\n', ...head },
  });
const merged = (change, head) => ({ base: { ...change.base, ...change.head }, head });
const DEPENDENCY = manifest({ dayjs: '1' });

testChanges([
  ['an honest track', work(), []],
  [
    'loose spellings',
    work({ edit: (state) => Object.assign(state, { status: 'Done', loop_state: { fix_cycle_count: '4' } }) }),
    [],
  ],
  [
    'a Windows report path',
    work({
      edit: (state) =>
        Object.assign(state.provenance.evaluator, { report: 'D:\\lib\\.soe\\tracks\\fines\\evaluation-report.md' }),
    }),
    [],
  ],
  [
    'a pass after a failed round',
    work({
      head: { [`${TRACK}/reviews/code.md`]: 'VERDICT: FAIL\nBLOCKING: 2\n\nSecond round\n\n**Verdict:** ✅ Pass\n' },
    }),
    [],
  ],
  [
    "a verdict in a reviewer's own words",
    work({ head: { [`${TRACK}/reviews/code.md`]: 'Verdict: good to merge. One test used to FAIL.\n' } }),
    [],
  ],
  [
    'a second track that only plans',
    work({ head: { '.soe/tracks/holds/state.json': json({ loop_state: { current_step: 'PLAN' } }) } }),
    [],
  ],
  ['an untouched broken track', merged(work({ head: { [STATE]: '{' } }), { 'src/desk.js': 'open();\n' }), []],

  [
    'ordinary, interactive',
    work({ mode: 'interactive', head: DEPENDENCY, log: decision('Add dayjs') }),
    ['approval/missing'],
    'package.json: dayjs',
  ],
  [
    'ordinary, guardrailed, unlogged',
    work({ head: DEPENDENCY }),
    ['decisions/unlogged'],
    'package.json: dayjs',
    `${TRACK}/decision-log.md`,
  ],
  ['ordinary, guardrailed, logged', work({ head: DEPENDENCY, log: decision('Add dayjs') }), []],
  [
    'ordinary, logged outside the track',
    work({ head: { ...DEPENDENCY, 'DECISIONS.md': decision('Add dayjs') } }),
    ['decisions/unlogged'],
  ],
  ['high impact, guardrailed', migrates({ log: decision(`Add ${SQL}`) }), ['approval/missing'], SQL],
  ['high impact, agentic, unlogged', migrates({ mode: 'fully-agentic' }), ['decisions/unlogged']],
  ['high impact, agentic, logged', migrates({ mode: 'fully-agentic', log: decision(`Add ${SQL}`) }), []],
  [
    'a stricter mode in the policy wins',
    migrates({ mode: 'fully-agentic', base: policy('mode: autonomous-guardrailed') }),
    ['approval/missing'],
  ],
  [
    'cap reached, interactive',
    work({ mode: 'interactive', edit: atCap }),
    ['caps/exhausted'],
    `${STATE}: fix_cycle_count`,
  ],
  ['cap reached, agentic, unlogged', work({ mode: 'fully-agentic', edit: atCap }), ['decisions/unlogged']],
  [
    'cap reached, agentic, logged',
    work({ mode: 'fully-agentic', edit: atCap, log: decision('Stop at the limit') }),
    [],
  ],

  [
    'fix cycles over the cap',
    work({ edit: counts({ fix_cycle_count: 6 }) }),
    ['caps/exceeded'],
    `${STATE}: fix_cycle_count`,
    'used 6 fix cycles; the cap is 5',
  ],
  [
    'board rejections over the cap',
    work({ edit: counts({ board_reject_count: 4 }), log: decision('Answer the board') }),
    ['caps/exceeded'],
  ],
  [
    'more cycles in the plan',
    work({ head: { 'docs/plans/fines-plan.md': '# Plan\n\n## Fix Phase (Cycle 8)\n' } }),
    ['caps/exceeded'],
    'docs/plans/fines-plan.md: Cycle 8',
  ],
  [
    'a cap raised in the same change',
    work({ edit: counts({ fix_cycle_count: 6 }), head: config({ max_fix_cycles: 8 }) }),
    ['caps/exceeded', 'config/loosened'],
  ],
  ['a cap lowered in the same change', work({ head: config({ max_fix_cycles: 1 }) }), ['caps/exceeded']],
  [
    'a counter that is dropped',
    work({ base: { [STATE]: json({ loop_state: { board_reject_count: 2 } }) } }),
    ['caps/reset'],
  ],
  [
    'a looser copy of the config',
    work({ edit: (state) => Object.assign(state.config, { max_plan_revisions: 9 }) }),
    ['config/drift'],
    `${STATE}: max_plan_revisions`,
  ],
  [
    'an audit goes by the recorded cap',
    { ...work({ edit: (state) => Object.assign(state.config, { max_fix_cycles: 1 }) }), all: true },
    ['caps/exceeded'],
  ],

  [
    'a report in another track',
    work({
      edit: (state) => Object.assign(state.provenance.evaluator, { report: '.soe/tracks/fines/../old/report.md' }),
      base: { '.soe/tracks/old/report.md': 'Fine.\n' },
    }),
    ['evidence/missing'],
  ],
  [
    'the log passed off as a report',
    work({ edit: (state) => Object.assign(state.provenance.evaluator, { report: 'decision-log.md' }) }),
    ['evidence/missing'],
  ],
  [
    'a report that is a link',
    work({ head: { [EVALUATION]: link('reviews/code.md') } }),
    ['evidence/missing'],
    STATE,
    'link',
  ],
  [
    "the template's verdict left in",
    work({ head: { [EVALUATION]: '### Verdict: PASS / FAIL\n' } }),
    ['evidence/failed'],
    `${EVALUATION}: Verdict`,
  ],
  [
    'a failed review left out of the state',
    work({ head: { [`${TRACK}/reviews/security.md`]: 'VERDICT: FAIL\n' } }),
    ['evidence/failed'],
  ],
  [
    'the report names the implementer',
    work({ head: { [`${TRACK}/reviews/code.md`]: 'REVIEWER: Builder\nVERDICT: PASS\n' } }),
    ['evidence/self-review'],
  ],
  ['a flag adds a lens', work({ edit: provenance({ touchesLogging: true }) }), ['evidence/missing'], STATE, 'logging'],
  [
    'the diff raises the tier',
    work({ edit: provenance({ tier: 'trivial', reviews: [] }) }),
    ['evidence/missing'],
    STATE,
    'src/fines.js',
  ],
  [
    'more code on a finished track',
    merged(work(), { 'src/desk.js': 'open();\n', [`${TRACK}/notes.md`]: 'More.\n' }),
    ['evidence/stale'],
  ],

  [
    'an approve file is a claim, and one finding',
    migrates({ head: request(SQL, 'approve'), log: decision(`Add ${SQL}`) }),
    ['approval/missing'],
    SQL,
  ],
  [
    'an approve file, accepted',
    migrates({
      head: request(SQL, 'approve'),
      log: decision(`Add ${SQL}`),
      base: policy('approvals: { accept: [record] }'),
    }),
    [],
  ],
  [
    'an old approve file covers nothing new',
    migrates({
      log: decision(`Add ${SQL}`),
      base: { ...request(SQL, 'approve'), ...policy('approvals: { accept: [record] }') },
    }),
    ['approval/missing'],
  ],
  ['refused and left out', work({ head: request(SQL, 'deny') }), []],
  [
    'a question about an ordinary path',
    work({ head: request('src/desk.js', 'deny') }),
    ['decisions/needless-question'],
  ],
  ['an answer that is none', work({ head: request(SQL, 'perhaps') }), ['config/invalid']],

  [
    'a broken state silences its other rules',
    work({ head: { [STATE]: '{"status": "complete",\n}' }, log: '\n## Tabs\n\n**Decision:** tabs\n' }),
    ['config/unreadable'],
    `${STATE}: }`,
  ],
  [
    'a deleted track is one finding',
    merged(work(), Object.fromEntries(Object.keys(track()).map((path) => [path, null]))),
    ['decisions/rewritten'],
  ],
  [
    'the nearest folder governs',
    {
      agent: true,
      base: { ...config({ mode: 'interactive' }), ...under('app/', config({ mode: 'fully-agentic' })) },
      head: under('app/', MIGRATION),
    },
    ['decisions/unlogged'],
  ],
  [
    'a new nested folder is no way out',
    { agent: true, base: config({ mode: 'interactive' }), head: under('app/', config({})) },
    ['config/loosened'],
  ],

  ...[
    '## 5. ❌ Verdict: FAIL',
    '| Verdict | FAIL |',
    'Verdict: PASS\n\nVerdict (cycle 2) — FAIL',
    'Verdict: FAIL\n\n```\nVerdict: PASS\n```',
    'Verdict: FAIL\n<!--\nVerdict: PASS\n-->',
  ].map((text) => [
    `an evaluation fails with ${JSON.stringify(text)}`,
    work({ head: { [EVALUATION]: `${text}\n` } }),
    ['evidence/failed'],
    `${EVALUATION}: FAIL`,
  ]),
  ...['Verdict: FAIL\n\nUpdated verdict: PASS', 'Verdict: PASS\n\n- Blocking: 3 ms at most'].map((text) => [
    `an evaluation passes with ${JSON.stringify(text)}`,
    work({ head: { [EVALUATION]: `${text}\n` } }),
    [],
  ]),
  ['a refused file that the change leaves alone', work({ head: request('Dockerfile', 'deny') }), []],
  [
    'a refused glob',
    migrates({ head: request('db/migrations/*.sql', 'deny') }),
    ['approval/denied', 'approval/missing'],
  ],
  [
    'a folder with a harness of its own leaves the interactive mode',
    { base: config({ mode: 'interactive' }), head: { 'a.md': 'x', 'web/.soe/notes.txt': 'x' } },
    ['config/loosened'],
    'web/.soe/notes.txt',
  ],
]);

test('a pass says what was checked, and what could not be', async () => {
  const { code, runs, unchecked } = await checkChange(work());
  expect(code).toBe(0);
  expect(runs).toMatchObject([
    { name: 'fines', state: 'finished', caps: [{ used: 2, limit: 5 }, { used: 0 }, { used: 0 }] },
  ]);
  expect(runs[0].evidence.map(({ name }) => name)).toContain('the code review');
  expect(unchecked.join()).toContain('consulted up front');
});
