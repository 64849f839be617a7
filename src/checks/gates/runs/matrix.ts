// A copy of a job that had to pass, and that `continue-on-error` now excuses while the other copies still count.
import { holdsOn } from '../../../ci/condition.js';
import { textsByKey } from '../../../ci/values.js';
import type { Job, Step, Unit } from '../../../ci/workflow.js';
import { itemsOf, valueAt } from '../../../parse/document.js';
import { listOf } from '../../../words.js';
import type { GateFinding } from '../gate-changes.js';
import { matrixValue } from './conditions.js';
import { placesOf, type Run } from './run.js';

/** Some values of a matrix, by key. */
type Copy = [key: string, value: string][];

/** GitHub runs at most 256 jobs for a matrix, so a longer list is no working one. */
const MAX_COPIES = 512;
/** To try such a version without depending on it is what the key is for. */
const UNRELEASED =
  /(?<![a-z])(dev|nightly|alpha|beta|rc|pre(view|release)?|head|master|main|(go)?tip|canary|next|insiders|experimental)(?![a-z])/i;

/** Each listed value by itself, and each row of `include`. */
function copiesOf({ raw, matrix }: Job): Copy[] {
  const written = valueAt(raw, ['strategy', 'matrix']);
  const listed = Object.entries(matrix).filter(([key]) => Array.isArray(valueAt(written, [key])));
  return [
    ...listed.flatMap(([key, values]) => values.map((value): Copy => [[key, value]])),
    ...itemsOf(valueAt(written, ['include'])).map((row) => Object.entries(textsByKey(row))),
  ].slice(0, MAX_COPIES);
}

/** The copies in which one of `units` may fail, without the flags that only say so. */
function excusedCopies(job: Job, units: Unit[]): Copy[] {
  const isExcused = (copy: Copy): boolean => {
    const known = Object.fromEntries(copy.map(([key, value]) => [`matrix.${key.toLowerCase()}`, matrixValue(value)]));
    return units.some(({ mayFail }) => mayFail && holdsOn(mayFail, 'pull_request', known));
  };
  return copiesOf(job)
    .filter(isExcused)
    .map((copy) => copy.filter(([, value]) => typeof matrixValue(value) !== 'boolean'));
}

function mayFailByCopy({ mayFail }: Unit): boolean {
  return Boolean(mayFail?.includes('matrix.'));
}

function stepsWith(checks: Run[], { steps }: Job): Step[] {
  const places = checks.flatMap(placesOf);
  const stepAt = ({ path, line }: (typeof places)[number]): Step | undefined =>
    steps.findLast((step) => step.source.path === path && step.at().line <= line);
  return places.flatMap((place) => stepAt(place) ?? []);
}

/** `checks` are those that `job` runs at the head, and that can fail. */
export function judgeMatrix(old: Job, job: Job, checks: Run[]): GateFinding[] {
  if (!checks.length || ![job, ...job.steps].some(mayFailByCopy)) return [];
  const units = [job, ...stepsWith(checks, job)].filter(mayFailByCopy);
  const [unit] = units;
  if (!unit) return [];
  const before = excusedCopies(old, [old, ...old.steps]);
  const hadToPass = (copy: Copy): boolean =>
    copy.every(([key, value]) => old.matrix[key]?.includes(value) && !UNRELEASED.test(value)) &&
    !before.some((one) => one.every((pair) => copy.some((own) => String(own) === String(pair))));
  const names = excusedCopies(job, units)
    .filter((copy) => copy.length && hadToPass(copy))
    .map((copy) => copy.map((pair) => pair.join(' ')).join(' with '));
  if (!names.length) return [];
  return [
    {
      effect: 'weakened',
      what: `the job "${job.id}" may now fail for ${listOf(names, 'and', 3)}`,
      at: old.mayFail && old.mayFail === job.mayFail ? job.at('strategy') : unit.at('continue-on-error'),
      restore: 'Restore what the job had to pass, and fix what then fails.',
      decision: { keys: [`matrix ${names}`], check: `the job "${job.id}"` },
    },
  ];
}
