// What a local action runs, as if it were written where it is used.
import { recordOf, textOf } from '../../ci/values.js';
import type { Step, Workflow } from '../../ci/workflow.js';
import { entriesOf } from '../../parse/document.js';

const INPUT = /\$\{\{\s*inputs(?:\.([\w-]+)|\['([\w-]+)'\])\s*\}\}/g;
/** A value that is used many times, in actions that use each other, could grow without end. */
const MAX_VALUE = 500;

/** The action's steps, with the inputs, the variables and the condition of the step that uses it. */
export function calledSteps(caller: Step, action: Workflow): Step[] {
  const defaults = entriesOf(action.raw.inputs).map(
    ([name, input]) => [name.toLowerCase(), textOf(recordOf(input).default)] as const,
  );
  const values = new Map(
    [...defaults, ...Object.entries(caller.with)].filter(([, value]) => value.length <= MAX_VALUE),
  );
  const fill = (text: string): string =>
    text.replace(INPUT, (whole, name?: string, quoted = '') => values.get((name ?? quoted).toLowerCase()) ?? whole);
  const fillAll = (texts: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, fill(text)]));
  return (action.jobs[0]?.steps ?? []).map((step) => ({
    ...step,
    raw: { ...step.raw, env: { ...recordOf(caller.raw.env), ...recordOf(step.raw.env) } },
    run: step.run && fill(step.run),
    folder: fill(step.folder),
    with: fillAll(step.with),
    env: { ...caller.env, ...fillAll(step.env) },
    condition:
      step.condition && caller.condition
        ? `(${caller.condition}) && (${step.condition})`
        : (step.condition ?? caller.condition),
  }));
}
