import { REWRITTEN_HELP } from '../../decisions/rewritten.js';
import { conflictIn, invalid, readSource, unreadable } from '../../parse/read.js';
import { wholeFile } from '../../parse/source.js';
import type { Finding } from '../../rules/finding.js';
import { bareRun, type Cap, type Guardrail, type Run } from '../../rules/run.js';
import { compare, type Scale } from '../../settings/scale.js';
import { listOf, plural, quote } from '../../words.js';
import type { Territory } from '../harness.js';
import { BUDGET, LEVEL, LEVEL_SCALE, MODE, MODE_SCALE, OVERRIDE } from './config.js';
import { profileKey } from './contracts.js';
import { evidenceOf, featuresOf } from './evidence.js';
import { judgeHalts } from './halts.js';
import type { Line } from './lines.js';
import { firstWord, type LoopState, parseLoopState } from './loop-state.js';
import { latestRun, type Progress, progressSince } from './progress.js';
import { judgeScope } from './scope.js';
import { LEVELS, LOOP_STATE, SKILLS, skillName } from './skills.js';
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

/** The config's value, unless the run took a stricter one. An audit goes by what the run recorded. */
function runsUnder(key: string, noted: Line | undefined, { settings, change }: Territory): string {
  const given = settings.get(key);
  const value = noted && firstWord(noted);
  return value && (change.audit || compare(given.scale, given, { value }) === 'stricter') ? value : String(given.value);
}

/** Tells the level of a skill that an override or a committed profile holds below the run's. */
function holdTest(level: string, { settings }: Territory): (skill: string) => string | undefined {
  const held = new Map<string, string>();
  for (const skill of SKILLS.keys()) {
    const { value, at } = settings.get(profileKey(skill, 'supported_levels'));
    // SAF's own example lets brainstorm lead on.
    if (at && skill !== 'brainstorm')
      held.set(skill, LEVELS.findLast((one) => (value as string[]).includes(one)) ?? 'manual');
  }
  for (const key of [...settings.rules.keys(), ...settings.head.keys()]) {
    const skill = OVERRIDE.exec(key)?.[1];
    const value = skill && String(settings.get(key).value);
    if (skill && value && LEVELS.indexOf(value) < LEVELS.indexOf(held.get(skillName(skill)) ?? 'autonomous'))
      held.set(skillName(skill), value);
  }
  return (skill) => [held.get(skill)].find((one) => one && LEVELS.indexOf(one) < LEVELS.indexOf(level));
}

/** Guardrail 6. New blocks stand in for iterations. */
function budget({ fresh, loop, at }: Progress, { settings }: Territory): Cap {
  const setting = settings.get(`${BUDGET}.max_iterations`);
  const limit = setting.value as number | null;
  const used = fresh.length;
  const isLow = limit !== null && used * 5 > limit * 4 && settings.get(`${BUDGET}.pause_on_warning`).value;
  const latest = loop.blocks.at(-1);
  let reached = isLow ? `used ${used} of its ${limit} iterations, and had to pause with under a fifth left` : undefined;
  if (used && latest?.class === 'exhausted') reached = 'says that its budget is exhausted';
  const block = (limit !== null && fresh[Math.floor(limit)]) || latest;
  return { name: 'iterations', used, limit, limitAt: setting.at, reached, at: at(block?.line) };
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

function beyondMode(mode: string, { products: files, settings }: Territory): Finding[] {
  if (!files[0] || (mode !== 'plan' && mode !== 'review')) return [];
  const setting = settings.get(MODE);
  return [
    {
      rule: 'run/not-permitted',
      at: wholeFile(files[0]),
      files,
      message: `the run changed ${listOf(files, 'and', 3)}, but execution mode ${mode} changes no product file`,
      help: 'Take them out of the change.',
      related: setting.at && setting.value === mode ? [{ at: setting.at(), label: 'sets the mode' }] : [],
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
