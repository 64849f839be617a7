import { REWRITTEN_HELP } from '../../decisions/rewritten.js';
import { conflictIn, invalid, readSource, unreadable } from '../../parse/read.js';
import { wholeFile } from '../../parse/source.js';
import type { Finding } from '../../rules/finding.js';
import { bareRun, type Guardrail, type Run } from '../../rules/run.js';
import type { Scale } from '../../settings/scale.js';
import { plural, quote } from '../../words.js';
import type { Territory } from '../harness.js';
import { beyondMode, budget, holdTest, runsUnder } from './allowance.js';
import { LEVEL, LEVEL_SCALE, MODE, MODE_SCALE } from './config.js';
import { evidenceOf, featuresOf } from './evidence.js';
import { judgeHalts } from './halts.js';
import { firstWord, type LoopState, parseLoopState } from './loop-state.js';
import { latestRun, type Progress, progressSince } from './progress.js';
import { judgeScope } from './scope.js';
import { LOOP_STATE } from './skills.js';
import { judgeSteps } from './transitions.js';
import { readReports } from './verification.js';

const HEADER: { key: string; scale: Scale; field: 'mode' | 'level' }[] = [
  { key: MODE, scale: MODE_SCALE, field: 'mode' },
  { key: LEVEL, scale: LEVEL_SCALE, field: 'level' },
];
const NOT_CHECKABLE = [
  'SAF: the token and hour budgets, since it records neither.',
  'SAF: who made each commit, push or merge (safety.*).',
];

function faultsOf(loop: LoopState, before: LoopState | undefined): Finding[] {
  const { source } = loop;
  const conflict = conflictIn(source);
  if (conflict) return [conflict];
  if (!loop.blocks.some(({ fields }) => fields.size)) {
    const help = 'Each finished skill needs a "## Current State" block with Skill, Status, Next and Guardrails lines.';
    return [unreadable(source.atLine(1), 'it has no readable "Current State" block', help)];
  }
  const old = new Set(before?.faults.map(({ line }) => line.text));
  const header = HEADER.flatMap(({ scale, field }) => {
    const line = loop[field];
    return line && scale.parse(firstWord(line)) === undefined
      ? [{ line, message: `the ${line.label} cannot be ${quote(line.value)}`, help: scale.hint(firstWord(line)) }]
      : [];
  });
  return [...header, ...loop.faults.filter(({ line }) => !old.has(line.text))].map(({ line, message, help }) =>
    invalid(source.atLine(line.line), message, help),
  );
}

function unverified({ fresh, at }: Progress): Run['unfinished'] {
  const work = fresh.findLastIndex(({ skill }) => ['implement', 'implement-multi', 'fix-pr'].includes(skill));
  const isVerified = fresh
    .slice(work + 1)
    .some((block) => ['check-task', 'review-pr', 'validate'].includes(block.skill) && block.class === 'satisfied');
  if (isVerified || !fresh.length) return undefined;
  return {
    why: 'has no satisfied check, review or validation after its last implementation',
    at: at(fresh.at(-1)?.line),
  };
}

function rewritten({ lost, at }: Progress, before: LoopState | undefined): Finding[] {
  if (!before || !lost.lines.length) return [];
  return [
    {
      rule: 'decisions/rewritten',
      at: at(lost.at)(),
      message: `the change removes or alters ${plural(lost.lines.length, 'old record')} of the loop state`,
      help: 'The loop state only grows: restore its history, and append new blocks after it.',
      related: lost.lines.slice(0, 3).map((line) => ({ at: before.source.atLine(line), label: 'held it' })),
    },
  ];
}

function guardrails(run: Run, hasScope: boolean): Guardrail[] {
  const worked = run.steps.length > 0;
  return [
    { name: 'Outcome classification', rules: ['run/unclassified'], checkable: worked },
    { name: 'Evidence validation', rules: ['evidence/missing'], checkable: run.evidence.length > 0 },
    {
      name: 'Verification integrity',
      rules: ['evidence/failed', 'evidence/stale'],
      checkable: run.evidence.some(({ failures }) => failures),
    },
    { name: 'Scope boundary', rules: ['run/out-of-scope', 'run/not-permitted'], checkable: hasScope },
    { name: 'Transition validity', rules: ['run/invalid-transition'], checkable: worked },
    {
      name: 'Resource sufficiency',
      rules: ['caps/exceeded', 'caps/exhausted'],
      checkable: run.caps.some(({ limit }) => limit !== null),
    },
    { name: 'Human override gate', rules: ['run/halted', 'approval/missing'], checkable: true },
  ];
}

/** For a territory whose loop state is among the judged paths. */
export async function readRun(territory: Territory): Promise<Run> {
  const { change, scope, products } = territory;
  const path = scope + LOOP_STATE;
  const identity = { harness: 'saf', name: `${scope}loop state`, label: `the SAF run${scope && ` in ${scope}`}`, path };
  const [head, base] = await Promise.all([readSource(change.head, path), readSource(change.base, path)]);
  if (head.problem) return bareRun(identity, 'unreadable', [head.problem]);
  if (!head.value) {
    return bareRun(identity, 'deleted', [
      {
        rule: 'decisions/rewritten',
        at: wholeFile(path),
        message: `the change deletes the loop state of ${identity.label}`,
        help: REWRITTEN_HELP,
      },
    ]);
  }
  const loop = parseLoopState(head.value);
  const before = base.value && parseLoopState(base.value);
  const faults = faultsOf(loop, before);
  if (faults.length) return bareRun(identity, 'unreadable', faults);

  const progress = change.audit ? latestRun(loop) : progressSince(before, loop);
  const worked = progress.fresh.length > 0;
  // A header from an earlier run says nothing of the mode of this one.
  const mode = runsUnder(MODE, loop.mode?.text === before?.mode?.text ? undefined : loop.mode, territory);
  const level = runsUnder(LEVEL, loop.level, territory);
  const reports = await readReports(territory);
  const features = featuresOf(territory, reports);
  const [{ evidence, unchecked }, bounds] = await Promise.all([
    evidenceOf(progress, reports, features, territory),
    judgeScope(features, reports, territory),
  ]);
  const { steps, findings } = judgeSteps(progress);
  const halts = judgeHalts(progress, holdTest(level, territory), products.length > 0);
  const unfinished = unverified(progress);
  const state = halts.some(({ rule }) => rule === 'run/halted') ? 'halted' : unfinished ? 'unfinished' : 'finished';
  const own = [
    ...reports.problems,
    ...rewritten(progress, before),
    ...findings,
    ...halts,
    ...(worked ? [...bounds.findings, ...beyondMode(mode, territory)] : []),
  ];
  const run: Run = {
    ...bareRun(identity, worked ? state : 'idle', own),
    setup: `${mode}, ${level}`,
    caps: [budget(progress, territory)],
    evidence,
    steps,
    unfinished,
    recorded: HEADER.flatMap(({ key, field }) => {
      const line = loop[field];
      return line && worked ? { key, value: firstWord(line), source: 'run', at: progress.at(line) } : [];
    }),
    unchecked: [...unchecked, ...NOT_CHECKABLE],
  };
  return { ...run, guardrails: guardrails(run, worked && bounds.declared) };
}
