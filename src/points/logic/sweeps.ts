// Edits that change names and not what the code does: a rename, or a new API that is taken up all over.
import type { Change } from '../../change/change.js';
import { isSourceCode } from '../../change/file-kinds.js';
import type { ChangedLine } from '../../change/text-change.js';
import { mapConcurrently, oncePer } from '../../collections.js';
import type { Piece, Pieces } from '../difference.js';
import { roleOf } from '../roles.js';
import type { Logic } from './read.js';
import { mentions } from './subjects.js';
import { BRANCH, isName, isText, onlyIn, VALUE_OR_OPERATOR } from './tokens.js';

/** A sweep makes the same edit in at least this many other files. */
const SWEEP_FILES = 3;

/** The old and the new name of each pair, when nothing else differs and no two names merge. */
export function renamesIn(before: Pieces, after: Pieces): Map<string, string> | undefined {
  if (before.pieces.length !== after.pieces.length) return undefined;
  const [forth, back] = [new Map<string, string>(), new Map<string, string>()];
  for (const [at, { text: old }] of before.pieces.entries()) {
    const now = (after.pieces[at] as Piece).text;
    if ((forth.get(old) ?? now) !== now || (back.get(now) ?? old) !== old) return undefined;
    forth.set(old, now);
    back.set(now, old);
  }
  const renames = new Map([...forth].filter(([old, now]) => old !== now));
  return renames.size && [...renames].flat().every(isName) ? renames : undefined;
}

/** The renames of what the file itself declares and uses. A name that it never uses may be a framework's hook. */
export function ownRenames(before: Logic, after: Logic): string[] {
  const isUsed = (name: string): boolean => before.pieces.filter(({ text }) => text === name).length > 1;
  return [...(renamesIn(before, after) ?? [])]
    .filter(([old, now]) => now === `_${old}` || (before.declared.has(old) && isUsed(old)))
    .map(String);
}

/** For each name, in how many files outside sensitive code it stands on a line that is added, or removed. */
const namesElsewhere = oncePer(async (change: Change): Promise<Record<'added' | 'removed', Map<string, number>>> => {
  const counts = { added: new Map<string, number>(), removed: new Map<string, number>() };
  const count = (lines: Iterable<ChangedLine>, into: Map<string, number>): void => {
    const names = new Set([...lines].flatMap(({ text }) => text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []));
    for (const name of names) into.set(name, (into.get(name) ?? 0) + 1);
  };
  const others = change.files.filter(
    ({ path, before, after }) => before && after && isSourceCode(path) && !roleOf(path),
  );
  await mapConcurrently(others, async (file) => {
    const text = await change.text(file);
    count(text?.addedLines() ?? [], counts.added);
    count(text?.removedLines() ?? [], counts.removed);
  });
  return counts;
});

/** With the modules that its names no longer, or now, come from. */
function tokensOnlyIn(side: Logic, other: Logic): string[] {
  const modules = [...side.imports].flatMap(([name, { text }]) =>
    (other.imports.get(name)?.text ?? text) === text ? [] : text,
  );
  return [...onlyIn(side, other), ...modules];
}

/**
 * Whether the file only shares in an edit that is made all over, such as a rename or a library's new API. No branch,
 * value or sensitive name may differ, and all else has to stay in its order.
 */
export async function isPartOfSweep(before: Logic, after: Logic, change: Change, stakes: RegExp): Promise<boolean> {
  const [added, removed] = [tokensOnlyIn(after, before), tokensOnlyIn(before, after)];
  const differing = new Set([...added, ...removed]);
  const matters = (token: string): boolean =>
    BRANCH.test(token) || VALUE_OR_OPERATOR.test(token) || mentions(stakes, token);
  if (![...differing].some(isName) || [...differing].some(matters) || removed.some(isText)) return false;
  const rest = (pieces: Piece[]): string => pieces.flatMap(({ text }) => (differing.has(text) ? [] : text)).join(' ');
  if (rest(before.pieces) !== rest(after.pieces) || comparisons(before) !== comparisons(after)) return false;
  const elsewhere = await namesElsewhere(change);
  const areCommon = (tokens: string[], counts: Map<string, number>): boolean =>
    tokens.filter(isName).every((name) => (counts.get(name) ?? 0) >= SWEEP_FILES);
  return areCommon(added, elsewhere.added) && areCommon(removed, elsewhere.removed);
}

/** "=", "<" and ">" also assign and bracket, so the comparisons among them are told by their spacing. */
function comparisons({ source }: Pieces): string {
  return String(source?.text.match(/ (?:[<>]=?|={2,3}) /g));
}
