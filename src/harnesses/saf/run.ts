import { once } from '../../collections.js';
import { invalid, type Problem, unreadable } from '../../parse/problem.js';
import { conflictIn, readSource } from '../../parse/read.js';
import { wholeFile } from '../../parse/source.js';
import type { Scale } from '../../settings/scale.js';
import { plural, quote } from '../../words.js';
import type { Project } from '../harness.js';
import {
  type Cap,
  createRun,
  type Evidence,
  type Guardrail,
  type Incident,
  type Run,
  type RunHeader,
  withConfig,
} from '../run.js';
import { budget, editsBeyondMode, effectiveValue, levelLimits } from './allowance.js';
import { LEVEL_SCALE, MODE, MODE_SCALE } from './config.js';
import { evidenceOf, featuresOf } from './evidence.js';
import { haltsIn } from './halts.js';
import { firstWord, type LoopState, parseLoopState } from './loop-state.js';
import { LEVEL, LOOP_STATE } from './names.js';
import { latestRun, type Progress, progressSince } from './progress.js';
import { strayFilesOf } from './scope.js';
import { stepsIn } from './transitions.js';
import { readReports } from './verification.js';

const HEADER: { key: string; scale: Scale; field: 'mode' | 'level' }[] = [
  { key: MODE, scale: MODE_SCALE, field: 'mode' },
  { key: LEVEL, scale: LEVEL_SCALE, field: 'level' },
];
const NOT_CHECKABLE = [
  'SAF: the token and hour budgets, since it records neither.',
  'SAF: who made each commit, push or merge (safety.*).',
];

function faultsOf(loop: LoopState, before: LoopState | undefined): Problem[] {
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

function lostRecords({ lost, at }: Progress, before: LoopState | undefined): Incident[] {
  if (!before || !lost.lines.length) return [];
  return [
    {
      at: at(lost.at)(),
      what: `the change removes or alters ${plural(lost.lines.length, 'old record')} of the loop state`,
      help: 'The loop state only grows: restore its history, and append new blocks after it.',
      related: lost.lines.slice(0, 3).map((line) => ({ at: before.source.atLine(line), label: 'held it' })),
    },
  ];
}

function guardrails(worked: boolean, cap: Cap, evidence: Evidence[], hasScope: boolean): Guardrail[] {
  return [
    { name: 'Outcome classification', rules: ['run/unclassified'], checkable: worked },
    { name: 'Evidence validation', rules: ['evidence/missing'], checkable: evidence.length > 0 },
    {
      name: 'Verification integrity',
      rules: ['evidence/failed', 'evidence/stale'],
      checkable: evidence.some(({ failures }) => failures),
    },
    { name: 'Scope boundary', rules: ['run/out-of-scope', 'run/not-permitted'], checkable: hasScope },
    { name: 'Transition validity', rules: ['run/invalid-transition'], checkable: worked },
    {
      name: 'Resource sufficiency',
      rules: ['caps/exceeded', 'caps/exhausted'],
      checkable: cap.limit !== null,
    },
    { name: 'Human override gate', rules: ['run/halted', 'approval/missing'], checkable: true },
  ];
}

/** For a project whose loop state is among the judged paths. */
export async function readRun(project: Project): Promise<Run> {
  const { change, scope, products } = project;
  const path = scope + LOOP_STATE;
  const identity = {
    harness: 'saf',
    name: `${scope}loop state`,
    label: `the SAF run${scope && ` in ${scope}`}`,
    path,
    scope,
    products,
  };
  const broken = (problems: Problem[]): Run =>
    createRun({ ...identity, state: 'unreadable' }, { problems: () => problems });
  const [head, base] = await Promise.all([readSource(change.head, path), readSource(change.base, path)]);
  if (head.problem) return broken([head.problem]);
  if (!head.value) {
    const what = `the change deletes the loop state of ${identity.label}`;
    return createRun({ ...identity, state: 'deleted' }, { lostRecords: () => [{ at: wholeFile(path), what }] });
  }
  const loop = parseLoopState(head.value);
  const before = base.value && parseLoopState(base.value);
  const faults = faultsOf(loop, before);
  if (faults.length) return broken(faults);

  const progress = change.audit ? latestRun(loop) : progressSince(before, loop);
  const worked = progress.fresh.length > 0;
  // A header from an earlier run says nothing of the mode of this one.
  const mode = effectiveValue(MODE, loop.mode?.text === before?.mode?.text ? undefined : loop.mode, project);
  const level = effectiveValue(LEVEL, loop.level, project);
  const { halts, handovers } = haltsIn(progress, levelLimits(level, project), products.length > 0);
  const unfinished = unverified(progress);
  const state = halts.length ? 'halted' : unfinished ? 'unfinished' : 'finished';
  const header: RunHeader = { ...identity, state: worked ? state : 'idle', setup: `${mode}, ${level}`, unfinished };
  const noted = HEADER.flatMap(({ key, field }) => {
    const line = loop[field];
    return line && worked ? { key, value: firstWord(line), source: 'run', at: progress.at(line) } : [];
  });

  const cap = budget(progress, project);
  const steps = once(() => stepsIn(progress));
  const reports = once(() => readReports(project));
  const features = once(async () => featuresOf(project, await reports()));
  const evidence = once(async () => evidenceOf(progress, await reports(), await features(), project));
  const bounds = once(async () => strayFilesOf(await features(), await reports(), project));
  return createRun(header, {
    problems: async () => (await reports()).problems,
    caps: () => [cap],
    evidence: async () => (await evidence()).evidence,
    notedSettings: () => withConfig(noted, project.settings),
    halts: () => halts,
    handovers: () => handovers,
    steps: () => steps().steps,
    unclassifiedSteps: () => steps().unclassified,
    invalidTransitions: () => steps().invalid,
    lostRecords: () => lostRecords(progress, before),
    oversteps: () => (worked ? editsBeyondMode(mode, project) : []),
    strayFiles: async () => (worked ? (await bounds()).strays : []),
    guardrails: async () => guardrails(worked, cap, (await evidence()).evidence, worked && (await bounds()).declared),
    unchecked: async () => [...(await evidence()).unchecked, ...NOT_CHECKABLE],
  });
}
