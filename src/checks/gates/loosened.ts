// Words the settings that got looser, once those that only moved are left out.
import type { Change } from '../../change/change.js';
import { groupBy } from '../../collections.js';
import type { Location } from '../../parse/source.js';
import { listOf } from '../../words.js';
import { type GateFinding, lenient, type Review } from './gate-changes.js';
import { isLooser, type Loosened, type Setting } from './setting.js';
import { firstAdded, firstRemoved, placeAtHead } from './sides.js';

/** Follows a setting that is gone to one of its family among those that the change writes elsewhere. */
export function followMove(loosened: Loosened, written: Setting[]): Loosened[] {
  const { name, order, before, after } = loosened;
  if (after || !before) return [loosened];
  const heirs = written.filter((one) => (order.family ? one.order.family === order.family : one.name === name));
  return heirs.some((heir) => !isLooser(order, before.value, heir.value)) ? [] : [{ ...loosened, after: heirs[0] }];
}

/** A setting that got looser, with the place of the edit. */
type Placed = Loosened & { at: Location };

async function placed(loosened: Loosened, change: Change): Promise<Placed[]> {
  const [old, now] = [loosened.before?.at(), loosened.after?.at()];
  const removed = old && (await firstRemoved(change, [old]));
  const at =
    (now && (await firstAdded(change, [now]))) ??
    (removed ? await placeAtHead(change, removed) : await loosened.cause?.());
  return at ? [{ ...loosened, at }] : [];
}

function moveOf({ name, order, before, after }: Loosened): string {
  const gone = before?.value === 'true' ? 'is gone' : `is gone (it was ${before?.value})`;
  const move = !after ? gone : before ? `goes from ${before.value} to ${after.value}` : `is now ${after.value}`;
  return `${name} ${move}${order.meaning ? `, so ${order.meaning}` : ''}`;
}

/** Floors fall together, whichever tools hold them, and so do retries rise. */
function keyOf({ tool, order: { family = '' } }: Loosened): string {
  return /^(coverage|Codecov)/.test(family) ? 'coverage' : family === 'retries' ? family : lenient(tool);
}

/** `group` holds settings of one tool in one file. */
function weakeningOf(group: Placed[]): GateFinding {
  const own = group.toSorted((one, other) => one.at.line - other.at.line);
  const { tool, name, order, before, at } = own[0] as Placed;
  const way = !before
    ? `the check by taking ${name} out again`
    : `${name}${before.value === 'true' ? '' : ` to ${before.value}`}`;
  return {
    effect: order.effect,
    what: `${tool} is less strict: ${listOf(own.map(moveOf), 'and', 3)}`,
    at,
    before: before?.at(),
    restore: `Restore ${own.length > 1 ? 'those settings' : way}, and fix what then fails.`,
    decision: {
      keys: own.map(keyOf),
      check: listOf(
        own.map((one) => one.name),
        'and',
        3,
      ),
      place: at.path,
    },
  };
}

export async function weakeningsOf(reviews: Review[], change: Change): Promise<GateFinding[]> {
  const written = reviews.flatMap((review) => review.written);
  const loosened = reviews.flatMap((review) => review.loosened).flatMap((one) => followMove(one, written));
  const all = (await Promise.all(loosened.map((one) => placed(one, change)))).flat();
  // A setting that a flag only implies has that flag's place, and goes unsaid.
  const byPlace = groupBy(all, ({ tool, before, after }) => JSON.stringify([tool, (after ?? before)?.at()]));
  const own = [...byPlace.values()].map(
    (same) => same.find(({ order }) => order.effect === 'bypassed') ?? (same[0] as Placed),
  );
  return [...groupBy(own, ({ tool, order, at }) => `${tool} ${order.effect} ${at.path}`).values()].map(weakeningOf);
}
