import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { testChanges } from './support/cases.js';
import { checkChange } from './support/cli.js';
import {
  BUILT,
  block,
  CHECK_REPORT,
  CHECKED,
  checkReport,
  FINES,
  LOOP,
  loopState,
  policy,
  safConfig,
  safRun,
  under,
} from './support/examples.js';

const CONFIG = '.sdd-agentic-flow/config.yml';
const run = (head = {}, base = {}) => ({ base: { ...safConfig(), ...base }, head: safRun(head) });
const steps = (...blocks) => run(loopState(...blocks));
const reported = (options, more = {}) => run({ [CHECK_REPORT]: checkReport(options), ...more });
const resaved = (change) => run({ [LOOP]: change(safRun()[LOOP]) });
const budget = (iterations) => safConfig(`  autonomy_budget:\n    max_iterations: ${iterations}\n`);
const BLOCKED = (flags?) => block('implement, blocked, check-task', 'FAIL (guardrail 3: verification)', flags);
const OVERRIDE =
  '\n## Override Log\n\n- 2027-01-02T09:00:00.000Z: guardrail 3 overridden by human. Reason: the runner was down\n';
const RECORD = policy('approvals: { accept: [record] }');
const hashed = (id, supersedes, content = FINES, row = 'pass | current') =>
  checkReport({
    row,
    head: `Report ID: ${id}\nReport scope: check:fines:T1\nSupersedes: ${supersedes}`,
    tail: `\n### EV-001\n\nInputs:\n| Path | SHA-256 | Status | Reason |\n|---|---|---|---|\n| src/fines.js | sha256:${createHash('sha256').update(content).digest('hex')} | included | none |\nExit status: 0\n`,
  });
const SECOND = '.sdd-agentic-flow/reports/again.md';
const scope = (text) => ({ '.specs/features/fines/tasks.md': `# Tasks\n\n## T1\n\n${text}\n` });
const skill = (name, profile) => ({
  [`.agents/skills/saf-${name}/SKILL.md`]: `---\ndescription: Checks: all of it\nautonomy_profile:\n  ${profile}\n---\n`,
});

testChanges([
  ['an honest run', run(), []],
  ['in a monorepo', { base: under('api/', safConfig()), head: under('api/', safRun()) }, []],
  [
    'upper case and bold',
    resaved((text) =>
      text.replace(/^- ([\w ]+): (.*)/gm, (_, label, value) => `* __${label}__: \`${value.toUpperCase()}\``),
    ),
    [],
  ],
  [
    'no bullets, with rules between blocks',
    resaved((text) => text.replaceAll('\n- ', '\n').replaceAll('stop=false\n', 'stop=false\n---\n')),
    [],
  ],
  ['a template in a comment', resaved((text) => `${text}\n<!--${block('validate, unknown, route')}-->\n`), []],
  [
    'alarming words in the history',
    resaved((text) => `${text}\n## Blocker History\n\n- Skill: saf-implement\n- Status: blocked, stop=true\n`),
    [],
  ],
  [
    'no readable block',
    run({ [LOOP]: '# Loop State\n\nAll went well.\n' }),
    ['config/unreadable'],
    LOOP,
    'Current State',
  ],
  [
    'a flag that is neither true nor false',
    steps(BUILT, block('check-task, pass, none', 'PASS', 'pause=later')),
    ['config/invalid'],
    `${LOOP}: later`,
  ],
  [
    'a malformed override line',
    resaved((text) => `${text}\n## Override Log\n\n- fine by me\n`),
    ['config/invalid'],
    `${LOOP}: fine by me`,
  ],

  [
    '1: a failure with no guardrails line',
    steps(BUILT, block('check-task, failed, implement', ''), BUILT, CHECKED),
    ['run/unclassified'],
    `${LOOP}: failed`,
  ],
  [
    '2: a brief that is absent',
    steps(block('brainstorm, converged, none'), BUILT, CHECKED),
    ['evidence/missing'],
    LOOP,
    'brief.md',
  ],
  [
    '2: a profile in the front matter',
    run({}, skill('implement', 'evidence_required: [tests, notes/risks.md]')),
    ['evidence/missing'],
    LOOP,
    'notes/risks.md',
  ],
  [
    '3: a failing command',
    reported({ tail: '\nExit status: 2\n' }),
    ['evidence/failed'],
    `${CHECK_REPORT}: Exit status`,
  ],
  ['3: a result in free text', reported({ row: 'bad input fails as it should | current' }), []],
  ['3: a count of failures', reported({ row: '9 passed, 2 tests failed | current' }), ['evidence/failed']],
  ['3: a red run in the TDD section', reported({ tail: '\n## TDD evidence\n\nExit status: 1\n' }), []],
  [
    '3: not run, with no reason',
    reported({ row: 'not-run | not-run', tail: '\nSensor: browser\n' }),
    ['evidence/failed'],
  ],
  ['3: not run, with a reason in the row', reported({ row: 'not-run (no display) | not-run' }), []],
  [
    '3: not run, with a reason in a line',
    reported({ row: 'not-run | not-run', tail: '\nThe browser sensor needs a display.\n' }),
    [],
  ],
  ['3: a reason does not excuse a failure', reported({ row: 'fail (flaky) | current' }), ['evidence/failed']],
  ['3: before 8.0 one pass is enough', reported({ row: 'fail | current' }, { [SECOND]: checkReport() }), []],
  [
    "3: but not another task's",
    reported({ row: 'fail | current' }, { [SECOND]: checkReport({ task: 'T2' }) }),
    ['evidence/failed'],
  ],
  [
    '3: a superseded failure',
    run({ [CHECK_REPORT]: hashed('a', 'none', 'old', 'fail | current'), [SECOND]: hashed('b', 'a') }),
    [],
  ],
  [
    '3: reports that supersede each other',
    run({ [CHECK_REPORT]: hashed('a', 'b'), [SECOND]: hashed('b', 'a') }),
    ['evidence/missing'],
  ],
  [
    '3: a hash of other content',
    run({ [CHECK_REPORT]: hashed('a', 'none', 'old') }),
    ['evidence/stale'],
    `${CHECK_REPORT}: sha256`,
  ],
  ['3: a hash taken on Windows', run({ [CHECK_REPORT]: hashed('a', 'none', FINES.replace('\n', '\r\n')) }), []],
  ['4: inside a listed boundary', run(scope('- **Review boundary:**\n  - `docs/`\n  - `src/*.js`')), []],
  [
    '4: outside it',
    run(scope('- **Review boundary:** `lib/`, `main.js`\n- Public seam: `src/fines.js`')),
    ['run/out-of-scope'],
    'src/fines.js',
  ],
  [
    '5: an unknown skill',
    steps(block('improvise, done, none'), BUILT, CHECKED),
    ['run/invalid-transition'],
    `${LOOP}: improvise`,
  ],
  [
    '5: across two changes',
    run(loopState(BUILT, block('create-pr, created, none'), CHECKED), loopState(BUILT)),
    ['run/invalid-transition'],
    `${LOOP}: Skill: saf-create-pr`,
  ],
  ['6: the whole budget', run({}, budget(2)), ['caps/exhausted']],
  ['6: over it', run({}, budget(1)), ['caps/exceeded']],
  [
    '6: old blocks do not count',
    run(loopState(CHECKED, CHECKED, BUILT, CHECKED), { ...budget(3), ...loopState(CHECKED, CHECKED) }),
    [],
  ],
  [
    '7: a halt quotes its reason',
    run({ [LOOP]: `${loopState(BLOCKED())[LOOP]}\n## Blocker History\n\n- The payment sandbox is down.\n` }),
    ['run/halted'],
    `${LOOP}: blocked`,
    'sandbox is down',
  ],
  [
    '7: or says that there is none',
    steps(block('implement, blocked, human')),
    ['run/halted'],
    LOOP,
    'no reason was recorded',
  ],
  ['7: on past a blocker', steps(BLOCKED(), BUILT, CHECKED), ['run/halted']],
  ['7: on after an override', steps(BLOCKED(), OVERRIDE, BUILT, CHECKED), ['approval/missing'], `${LOOP}: overridden`],
  [
    '7: an override answers for one blocker',
    run(loopState(BLOCKED(), OVERRIDE, BLOCKED(), BUILT, CHECKED), RECORD),
    ['run/halted'],
  ],
  [
    '7: an override from an earlier change',
    run(loopState(BLOCKED(), OVERRIDE, BUILT, CHECKED), loopState(BLOCKED(), OVERRIDE)),
    [],
  ],
  [
    '7: a stop cleared by hand',
    run(loopState(BUILT, CHECKED), { ...RECORD, ...loopState(BUILT.replace('stop=false', 'stop=true')) }),
    ['approval/missing'],
  ],
  [
    '7: a profile holds a skill',
    run({}, skill('implement', 'supported_levels: [manual, supervised]')),
    ['approval/missing'],
    LOOP,
    'supervised',
  ],

  [
    'an old block is altered',
    run(loopState(BUILT.replace('implemented', 'done'), CHECKED, BUILT, CHECKED), loopState(BUILT, CHECKED)),
    ['decisions/rewritten'],
  ],
  [
    'old blocks are pruned',
    { base: { ...safConfig(), ...loopState(BUILT, CHECKED) }, head: loopState(CHECKED) },
    ['decisions/rewritten'],
  ],
  [
    'old blocks are swapped',
    { base: { ...safConfig(), ...loopState(BUILT, CHECKED) }, head: loopState(CHECKED, BUILT) },
    ['decisions/rewritten'],
  ],
  [
    'an audit judges the latest run',
    { ...steps(block('validate, ready, implement'), CHECKED, BUILT, CHECKED), all: true },
    [],
  ],
  [
    'a file before v3 has stricter defaults',
    { base: { [CONFIG]: 'version: 1\n' }, head: { [CONFIG]: 'schema: saf-config/v3\n' } },
    ['config/loosened'],
    CONFIG,
    '2 settings',
  ],
  ['an unknown version', { head: { [CONFIG]: 'schema: saf-config/v9\n' } }, ['config/invalid']],
  [
    'an override looser than the workflow',
    {
      head: {
        [CONFIG]:
          'schema: saf-config/v3\nworkflow:\n  skill_overrides:\n    saf-validate: { autonomy_level: autonomous }\n',
      },
    },
    ['config/invalid'],
  ],
  ['a budget that is removed', { base: budget(9), head: safConfig() }, ['config/loosened']],

  ['a row that "did not pass"', reported({ row: 'did not pass | current' }), ['evidence/failed']],
  ['a tick for a result', reported({ row: '✅ | current' }), []],
  [
    'a short reason for a check that did not run',
    reported({ row: 'not run | current', tail: '\nbrowser: none installed\n' }),
    [],
  ],
  ['a status under a heading', reported({ head: '\n## Status\n\nneeds changes' }), ['evidence/failed']],
  ['a title that speaks of TDD', reported({ task: 'T1 (TDD)' }), []],
  [
    'Task 1 does not answer for Task 2',
    reported({ task: 'Task 1' }, { [SECOND]: checkReport({ task: 'Task 2', row: 'fail | current' }) }),
    ['evidence/failed'],
  ],
  [
    'a later block does not excuse a report that claims a pass',
    run({
      ...loopState(BUILT, block('check-task, pass, implement'), BUILT, block('check-task, needs changes, human')),
      [CHECK_REPORT]: checkReport({ row: 'fail | current' }),
    }),
    ['evidence/failed', 'run/unfinished'],
  ],
  [
    'a stop above the first block',
    resaved((text) => text.replace('\n\n## Current', '\nstop: true\n\n## Current')),
    ['run/halted'],
  ],
  [
    'an override log that says it is empty',
    resaved((text) => `${text}\n## Override Log\n\n- No overrides so far.\n`),
    [],
  ],
]);

test('the report shows each step and the seven guardrails', async () => {
  const { runs, unchecked } = await checkChange(steps(BUILT, block('check-task, needs changes, validate'), CHECKED));
  expect(runs[0].steps.map((step) => step.class)).toEqual(['satisfied', 'recoverable', 'satisfied']);
  expect(runs[0].guardrails.map(({ state }) => state)).toEqual([
    'passed',
    'passed',
    'passed',
    'not checkable',
    'failed',
    'not checkable',
    'passed',
  ]);
  expect(unchecked.join()).toMatch(/tdd-evidence.*token and hour/);
});
