// Pairs each run that a change alters with what became of it.
import { groupBy, surplus } from '../../../collections.js';
import { variantOf } from './arguments.js';
import { commandKey, type Run } from './run.js';
import { pathFiltersOf } from './triggers.js';

export interface Pairs {
  /** The runs of the base that the head does not have in the same state, each with its heir if it has one. */
  altered: Map<Run, Run | undefined>;
  /** The runs of the head that the base did not have in the same state. */
  fresh: Set<Run>;
  /** Those of them that are nobody's heir. */
  added: Run[];
}

/** More runs of one tool than this are paired only within their own gate, so that pairing stays linear. */
const MAX_GROUP = 200;

function stateOf(run: Run): string {
  const { gate, reach, mute, retried, triggers } = run;
  return JSON.stringify([
    gate.id,
    commandKey(run),
    reach,
    mute && [mute.unsure],
    Boolean(retried),
    Boolean(run.switchedOff),
    pathFiltersOf(triggers),
  ]);
}

export function isSameCheck(one: Run, other: Run): boolean {
  return one.tool.name === other.tool.name && variantOf(one.tool, one.args) === variantOf(other.tool, other.args);
}

/** Zero when one cannot have become the other. */
function likeness(old: Run, now: Run): number {
  const inPlace = old.gate.id === now.gate.id;
  const isNested = old.folder.startsWith(now.folder) || now.folder.startsWith(old.folder);
  if (!inPlace && !(isSameCheck(old, now) && isNested)) return 0;
  const shared = old.args.filter((word) => now.args.includes(word)).length / (old.args.length + now.args.length + 1);
  const isSame = commandKey(old) === commandKey(now);
  return (
    // A copy in a job that runs later does not stand for one that is edited in place.
    8 * Number(isSame && (inPlace || now.reach >= old.reach)) +
    4 * Number(inPlace) +
    2 * Number(isSameCheck(old, now)) +
    Number(old.folder === now.folder) +
    shared +
    (Boolean(old.mute) === Boolean(now.mute) ? 0.1 : 0)
  );
}

export function pairRuns(before: Run[], after: Run[]): Pairs {
  const [old, now] = [surplus(before, after, stateOf), surplus(after, before, stateOf)];
  const altered = new Map<Run, Run | undefined>(old.map((run) => [run, undefined]));
  const added = new Set(now);
  // CI's checks and those of hooks may move between jobs. A task's stay in the task.
  const groupOf = ({ gate, tool }: Run): string =>
    `${tool.name} ${gate.kind === 'task' || gate.kind === 'script' || old.length > MAX_GROUP ? gate.id : gate.kind}`;
  const candidates = groupBy(now, groupOf);
  const scored = old.flatMap((run) =>
    (candidates.get(groupOf(run)) ?? []).slice(0, MAX_GROUP).map((heir) => ({ run, heir, score: likeness(run, heir) })),
  );
  for (const { run, heir, score } of scored.sort((one, other) => other.score - one.score)) {
    if (score && !altered.get(run) && added.delete(heir)) altered.set(run, heir);
  }
  return { altered, fresh: new Set(now), added: [...added] };
}
