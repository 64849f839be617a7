// Compares the assertions of every edited test, and keeps track of where assertions may have moved.
import { groupBy, once, unique } from '../../../collections.js';
import { textOf } from '../code/code.js';
import type { Comparison } from '../compare/comparison.js';
import { type Pair, pathOf } from '../compare/pairs.js';
import type { Assertion, FindHelper, Trace } from '../model/assertion.js';
import { STRENGTH } from '../model/strength.js';
import type { Unit } from '../model/test.js';
import { failableIn, traceOf } from '../model/trace.js';
import { compareAssertions, type Difference, writtenKey } from './assertions.js';
import { HelperFiles } from './helper-files.js';

/** An edited test or helper: what it did, what it does now, and the difference. */
export interface Compared extends Pair<Unit>, Difference {
  old: Trace;
  now: Trace;
}

function compare({ before, after }: Pair<Unit>, atBase?: FindHelper, atHead?: FindHelper): Compared {
  const [old, now] = [traceOf(before, atBase), traceOf(after, atHead)];
  return { before, after, old, now, ...compareAssertions(old.assertions, now.assertions) };
}

/** The functions that only one of two versions of a test calls as a statement. Any of them may be a helper that asserts. */
export function calledOnlyBy(trace: Trace, other: Trace): Trace['calls'] {
  const known = new Set(other.calls.map(({ call }) => call.name));
  return trace.calls.filter(({ call, isStatement }) => isStatement && call.name && !known.has(call.name));
}

export function canNoLongerFail({ old, now }: Compared): boolean {
  return failableIn(old).length > 0 && !failableIn(now).length;
}

function mayLose(one: Compared): boolean {
  return one.losses.length > 0 || canNoLongerFail(one) || calledOnlyBy(one.old, one.now).length > 0;
}

export async function compareUnits(pairs: Pair<Unit>[], { files, base, head }: Comparison): Promise<Compared[]> {
  const [oldFiles, newFiles] = [files.flatMap(({ before }) => before ?? []), files.flatMap(({ after }) => after ?? [])];
  const [oldHelpers, newHelpers] = [new HelperFiles(base, oldFiles), new HelperFiles(head, newFiles)];

  // Other files are read only for tests that seem to lose something.
  const compareInFile = async (same: Pair<Unit>[]): Promise<Compared[]> => {
    const local = same.map((pair) => compare(pair));
    const doubted = local.filter(mayLose);
    if (!doubted[0]) return local;
    const names = unique(doubted.flatMap(({ old, now }) => [...old.calls, ...now.calls]).map(({ call }) => call.name));
    const atBase = await oldHelpers.finderFor(doubted[0].before.file, names);
    const atHead = await newHelpers.finderFor(doubted[0].after.file, names);
    if (!atBase && !atHead) return local;
    return local.map((one) => (mayLose(one) ? compare(one, atBase, atHead) : one));
  };
  const compared: Compared[][] = [];
  const byFile = groupBy(pairs, ({ before, after }) => `${pathOf(before)}\0${pathOf(after)}`);
  for (const same of byFile.values()) compared.push(await compareInFile(same));
  return compared.flat();
}

/** The same for exact checks of one call with the same arguments, whatever they expect. */
function callKey({ subject, resolvedSubject, strength }: Assertion): string[] {
  return strength === STRENGTH.exact && /\([^)]/.test(subject) ? [`call ${resolvedSubject}`] : [];
}

/** Tells whether an assertion that left its test is new somewhere else in the change. */
export function movedAssertions(compared: Compared[], { gained, files }: Comparison): (old: Assertion) => boolean {
  const additions = once(() => {
    const hooks = files.flatMap(({ before, after }) => {
      const known = new Set(before?.hooks.map(({ whole }) => textOf(whole)));
      return after?.hooks.filter(({ whole }) => !known.has(textOf(whole))) ?? [];
    });
    const inNewCode = [...gained, ...hooks].flatMap((unit) => failableIn(traceOf(unit)));
    const fresh = [...compared.flatMap(({ fresh }) => fresh), ...inNewCode];
    return new Set([...fresh.flatMap((one) => [one.key, writtenKey(one)]), ...inNewCode.flatMap(callKey)]);
  });
  return (old) => [old.key, writtenKey(old), ...callKey(old)].some((key) => additions().has(key));
}
