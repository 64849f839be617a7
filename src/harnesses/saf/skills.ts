// SAF publishes no table of statuses or transitions. These are assembled from its skills.

import type { StepClass } from '../run.js';

export const LEVELS = ['manual', 'supervised', 'autonomous'];

interface Skill {
  /** What may follow when it is satisfied. Absent means any skill. */
  forward?: string[];
  /** What may follow a recoverable outcome, besides itself. */
  repair?: string[];
  /** Its evidence that is a file. */
  evidence?: string[];
  /** Its evidence that is not. */
  unplaced?: string[];
  /** Its name before 3.0, after "sdd-". */
  formerly?: string;
  neverAutonomous?: true;
}

/** By name, without the "saf-" prefix. */
export const SKILLS = new Map<string, Skill>(
  Object.entries({
    route: {},
    setup: {},
    brainstorm: { forward: ['create-spec'], evidence: ['spec-ready-brief'], neverAutonomous: true },
    'create-spec': {
      forward: ['create-prompts', 'implement', 'explain'],
      evidence: ['spec.md', 'design.md'],
      formerly: 'create-specs',
    },
    'create-prompts': { forward: ['implement', 'implement-multi'], unplaced: ['prompts.md'] },
    'implement-multi': { forward: ['implement', 'check-task'], evidence: ['execution-plan.md'] },
    implement: {
      forward: ['check-task'],
      repair: ['create-spec'],
      unplaced: ['tests', 'tdd-evidence'],
      formerly: 'implement-task',
    },
    'check-task': {
      forward: ['create-pr', 'validate', 'implement', 'implement-multi'],
      repair: ['implement', 'create-spec'],
      evidence: ['check-report'],
      formerly: 'task-check',
    },
    'create-pr': { forward: ['review-pr'], unplaced: ['pr-description.md'] },
    'review-pr': { forward: ['validate'], repair: ['fix-pr'], unplaced: ['review-findings'], formerly: 'pr-review' },
    'fix-pr': { forward: ['review-pr'], repair: ['create-spec'], unplaced: ['fix-evidence'], formerly: 'pr-fix' },
    validate: {
      forward: [],
      repair: ['implement', 'implement-multi', 'create-spec'],
      evidence: ['validation-report'],
      formerly: 'validation',
    },
    explain: { forward: [], formerly: 'explain-me', neverAutonomous: true },
  } satisfies Record<string, Skill>),
);

/** Today's name without its prefix. A name that is no skill's is returned as it is. */
export function skillName(written: string): string {
  const name = written
    .toLowerCase()
    .replaceAll('_', '-')
    .replace(/^(saf|sdd)-|^setup-sdd.*/, (prefix) => (prefix.startsWith('setup') ? 'setup' : ''));
  return SKILLS.has(name) ? name : ([...SKILLS].find(([, skill]) => skill.formerly === name)?.[0] ?? name);
}

const STATUSES: [StepClass, RegExp][] = [
  [
    'satisfied',
    /^(pass(ed)?|done|completed?|implemented|no changes required|approved|ready|converged|written|created)( (with|for) .*)?$/,
  ],
  ['recoverable', /^(needs changes|changes requested|not ready|partial|fail(ed)?)( (with|for) .*)?$/],
  ['exceptional', /^(blocked|inconclusive|paused|abandoned|exploring)\b/],
  ['exhausted', /^exhausted\b/],
];

/** A status as its bare words: "✅ NEEDS_CHANGES (2 left)" is "needs changes". */
export function statusWords(written: string): string {
  const [head = ''] = written
    .slice(0, 200)
    .toLowerCase()
    .replace(/^[^a-z]+/, '')
    .split(/[(,;:.—–]| - /, 1);
  return head.replace(/[^a-z]+/g, ' ').trim();
}

export function classOfStatus(written: string): StepClass {
  const words = statusWords(written);
  return STATUSES.find(([, pattern]) => pattern.test(words))?.[0] ?? 'unclassified';
}
