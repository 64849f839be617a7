import { groupBy } from '../../../collections.js';
import type { Weakening } from '../../weakening.js';
import type { Comparison } from '../compare/comparison.js';
import { pathOf } from '../compare/pairs.js';
import { readProduct } from '../compare/product.js';
import type { Unit } from '../model/test.js';
import { type FileCases, lostCases, mayLoseCases } from './cases.js';
import { type Compared, canNoLongerFail, compareUnits, movedAssertions } from './compare.js';
import { editedHelpers, editedTests, isParsed } from './edited.js';
import { judge, lossesOf } from './judge.js';
import { weakeningMarks } from './marks.js';
import { earlyExits, runnerOverrides } from './runner.js';

/** A helper or a group's mark reaches many tests, and is reported once. */
function withoutRepeats(weakenings: Weakening[]): Weakening[] {
  const bypassedFirst = weakenings.toSorted((one, other) => one.effect.localeCompare(other.effect));
  const byCause = groupBy(bypassedFirst, ({ at, before = at }) => `${before.line} ${before.column} ${before.path}`);
  return [...byCause.values()].map(([first]) => first as Weakening);
}

function casesByFile({ files, lost, gained }: Comparison, compared: Compared[]): FileCases[] {
  const [lostIn, gainedIn] = [groupBy(lost, pathOf), groupBy(gained, pathOf)];
  const editedIn = groupBy(compared, ({ after }) => pathOf(after));
  return files.flatMap((versions) => {
    const { file, after } = versions;
    const ofFile = <T>(byPath: Map<string, T[]>): T[] => byPath.get(file.path) ?? [];
    return after ? { versions, after, lost: ofFile(lostIn), gained: ofFile(gainedIn), edited: ofFile(editedIn) } : [];
  });
}

export async function findWeakenings(comparison: Comparison): Promise<Weakening[]> {
  const { pairs, files, change } = comparison;
  const marks = new Map<Unit, Weakening[]>(pairs.map((pair) => [pair.after, weakeningMarks(pair)]));
  const overrides = [...files.flatMap(runnerOverrides), ...files.flatMap(earlyExits)];
  const compared = await compareUnits([...editedTests(pairs), ...files.flatMap(editedHelpers)], comparison);
  const suspects = compared
    // Code that nests too deeply shows only once it has been read.
    .filter(({ before, after }) => isParsed(before) && isParsed(after))
    .map((one) => ({ ...one, losses: lossesOf(one) }))
    .filter((one) => one.losses.length || canNoLongerFail(one));
  const shrinking = casesByFile(comparison, compared).filter(mayLoseCases);
  // The product's files are read only when there is something for them to explain.
  if (!suspects.length && !shrinking.length) return withoutRepeats([...marks.values(), overrides].flat());

  const context = { product: await readProduct(change), hasMoved: movedAssertions(compared, comparison) };
  const cases: Weakening[][] = [];
  for (const inFile of shrinking) cases.push(await lostCases(inFile, context, comparison));
  const judged = suspects.flatMap((one) => {
    const found = judge(one, context);
    // A skip in place of a failure shows as a mark and as a loss. One warning is enough.
    const isRepeat = found?.effect === 'weakened' && one.losses[0]?.kind === 'guarded' && marks.get(one.after)?.length;
    return found && !isRepeat ? found : [];
  });
  return withoutRepeats([...marks.values(), overrides, judged, ...cases].flat());
}
