// What the `if` and the `continue-on-error` of a job or a step mean for the checks inside it.
import { holdsOn, type Value } from '../../../ci/condition.js';
import { textsOf } from '../../../ci/values.js';
import type { Job, Step, Trigger, Unit, Workflow } from '../../../ci/workflow.js';
import { valueAt } from '../../../parse/document.js';
import { type Mute, type Route, surest } from './run.js';

/** An ordinary pull request, which is what a check has to meet: open, ready, and with no label or keyword. */
const ORDINARY = {
  'github.event.pull_request.draft': false,
  'github.event.pull_request.merged': false,
  'github.event.pull_request.labels.*.name': '',
  'github.event.head_commit.message': '',
};
const ANY_REF = { 'github.ref': undefined, 'github.ref_name': undefined };
/** A condition that waits for a repository's variable to be set, or that spares an agent's pull requests. */
const SWITCH = /^vars\.[\w-]+( == '?true'?)?$|(!= |!\w+\([\w.]+, *)'(claude|copilot|codex|cursor|devin)/i;

/** What `${{ … }}` stands for, by name, such as "inputs.command". */
export type Values = Record<string, string>;

/** A point inside a workflow, with the triggers on which it is reached. */
export interface Place {
  route: Route;
  triggers: Trigger[];
  values: Values;
  /** How many actions and workflows were called on the way. */
  depth: number;
}

export function matrixValue(text: string): Value {
  return /^(true|false)$/.test(text) ? text === 'true' : text.toLowerCase();
}

/** Whether an expression holds in every copy of a job, or in none, as far as the first key of the matrix in it decides. */
function holdsInMatrix(expression: string, { raw, matrix }: Job): boolean | undefined {
  const [name, key = ''] = /\bmatrix\.([\w-]+)/.exec(expression) ?? [];
  // A key that only `include` sets is missing from the other copies.
  if (!name || !Array.isArray(valueAt(raw, ['strategy', 'matrix', key]))) return undefined;
  const answers = matrix[key]?.map((text) =>
    text.includes('${{')
      ? undefined
      : holdsOn(expression, 'pull_request', {
          [name.toLowerCase()]: matrixValue(text),
          'github.event_name': undefined,
          ...ANY_REF,
        }),
  );
  return new Set(answers).size === 1 ? answers?.[0] : undefined;
}

export function leniencyOf({ mayFail, at }: Unit, job: Job, workflow: Workflow): Mute | undefined {
  if (!mayFail) return undefined;
  const key = workflow.format === 'gitlab' ? 'allow_failure' : 'continue-on-error';
  const holds = holdsOn(mayFail, 'pull_request') ?? holdsInMatrix(mayFail, job);
  // A test of the matrix leaves some copies as they were. The others are judged in matrix.ts.
  if (holds === false || (!holds && mayFail.includes('matrix.'))) return undefined;
  return { why: `${key} ignores its failure`, at: () => at('continue-on-error'), unsure: !holds };
}

/** A step in the background fails its job only where it is waited for, which the job's end does too. */
export function lostInBackground(step: Step, job: Job, workflow: Workflow): Mute | undefined {
  if (!step.raw.background) return undefined;
  const names = (value: unknown): boolean => textsOf(value).includes(step.id ?? '');
  const end = job.steps
    .slice(job.steps.indexOf(step) + 1)
    .find(({ raw }) => 'wait-all' in raw || names(raw.wait) || names(raw.cancel));
  if (!end?.raw.cancel) return end && leniencyOf(end, job, workflow);
  return { why: 'it runs in the background, and is cancelled', at: () => end.at('cancel') };
}

/** The variables that a condition names and the workflow sets to plain text. Inputs are empty unless it is called. */
function knownIn(condition: string, env: Values, { depth, triggers }: Place): Values {
  const isCalled = depth > 0 || triggers.some(({ event }) => event === 'workflow_call');
  const names = condition.match(/\b(env|(github\.event\.)?inputs)\.[\w-]+/g) ?? [];
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = name.startsWith('env.') ? env[name.slice('env.'.length)] : isCalled ? undefined : '';
      return value === undefined || value.includes('${{') ? [] : [[name.toLowerCase(), value.toLowerCase()]];
    }),
  );
}

/** The place inside a job or one of its steps, whose condition may rule out some of the triggers. */
export function within(place: Place, { condition, env, at }: Unit, job: Job): Place {
  if (!condition) return place;
  const known = knownIn(condition, env, place);
  const triggers = place.triggers.flatMap((trigger): Trigger[] => {
    const { event } = trigger;
    if (holdsOn(condition, event, event.startsWith('workflow_') ? {} : { ...ORDINARY, ...known }) !== false)
      return [trigger];
    // It may still hold for the main branch, or for a tag.
    const isLater = /^(push|release)$/.test(event) && holdsOn(condition, 'push', { ...known, ...ANY_REF }) !== false;
    return isLater ? [{ ...trigger, event: 'release' }] : [];
  });
  const isOff =
    holdsInMatrix(condition, job) === false ||
    (!triggers.length &&
      holdsOn(condition, 'push', { ...known, ...ANY_REF, 'github.event_name': undefined }) === false);
  const doubt = SWITCH.test(condition) && holdsOn(condition, 'pull_request', known) === undefined;
  const why = isOff ? 'its condition is never true' : 'its condition can turn it off';
  const mute = isOff || doubt ? { why, at: () => at('if'), isOff: true, unsure: !isOff } : undefined;
  const route = {
    ...place.route,
    conditions: [() => at('if'), ...place.route.conditions],
    mute: surest(place.route.mute, mute),
  };
  return { ...place, route, triggers: isOff ? place.triggers : triggers };
}
