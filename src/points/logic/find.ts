import type { Change } from '../../change/change.js';
import { takesEffect } from '../../change/in-effect.js';
import type { TextChange } from '../../change/text-change.js';
import { groupBy, mapConcurrently } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import type { Detected } from '../detector.js';
import { type Edit, editsOf, movedPaths, pointsForEdits } from '../edits.js';
import { isGenerated } from '../generated.js';
import { renamesAmong } from '../renames.js';
import { roleOf } from '../roles.js';
import { liftedGuard } from './guards.js';
import { readLogicChange } from './read.js';
import { type SUBJECTS, subjectOf } from './subjects.js';
import { isPartOfSweep, ownRenames, renamesIn } from './sweeps.js';
import { decisionIn } from './weigh.js';

/** The changes to the logic of the code that has one role. */
async function logicEdits(role: keyof typeof SUBJECTS, files: FileChange[], change: Change): Promise<Edit[]> {
  /** The logic of each file that is new or gone, to see a move that also changed comments or imports. */
  const whole = new Map<string, string>();
  /** The renames in each file that has nothing else, and those among them that some file makes of its own names. */
  const [renames, declared] = [new Map<string, string[]>(), new Set<string>()];
  const judge = async ({ path }: FileChange, text: TextChange): Promise<Omit<Edit, 'path'>> => {
    const subject = subjectOf(role, path);
    const { name } = subject;
    if (await isGenerated(path, text, change)) return { does: `is generated ${name} code`, low: true };
    const { before, after, difference } = await readLogicChange(text);
    if (!difference) return { does: `changes no ${name} logic`, low: true };
    const { at } = difference;
    const isEdited = text.before && text.after;
    if (!isEdited) whole.set(path, [...before.pieces, ...after.pieces].map((piece) => piece.text).join(' '));
    const decision = decisionIn(text, [before, after], difference, subject);
    for (const rename of ownRenames(before, after)) declared.add(rename);
    if (!decision) return { does: `changes nothing that decides about ${name}`, at, low: true };
    // An edit to what was there says more than a new file does.
    const weight = (decision.weight ?? 0) / 2;
    if (!text.before) return { does: `is new ${name} code`, at: decision.at, weight };
    if (!text.after) return { does: `is deleted, with its ${name} logic`, at: decision.at, weight };
    renames.set(path, Array.from(renamesIn(before, after) ?? [], String));
    const isSwept = await isPartOfSweep(before, after, change, subject.stakes);
    return isSwept ? { does: 'only shares in an edit that is made across the code', at, low: true } : decision;
  };
  const edits = await editsOf(files, change, judge, await renamesAmong(files, change));
  const twins = groupBy(files, ({ path }) => whole.get(path));
  const isMoved = (path: string): boolean => {
    const same = twins.get(whole.get(path) as string) ?? [];
    return movedPaths(change).has(path) || (same.some(({ before }) => before) && same.some(({ after }) => after));
  };
  const isRenamed = (path: string): boolean => {
    const pairs = renames.get(path) ?? [];
    return pairs.length > 0 && pairs.every((pair) => declared.has(pair));
  };
  return edits.map((edit) => {
    const does = isMoved(edit.path) ? 'only moves' : isRenamed(edit.path) && 'only renames';
    return does ? { ...edit, does, low: true } : edit;
  });
}

/** In those of the `files` that do not have the role, only a guard that is lifted counts. */
export async function findLogic(role: keyof typeof SUBJECTS, files: FileChange[], change: Change): Promise<Detected[]> {
  const byRole = groupBy(files, ({ path }) => roleOf(path) === role);
  const others = (byRole.get(false) ?? []).filter(({ path }) => takesEffect(path) && !movedPaths(change).has(path));
  const lifted = await mapConcurrently(others, async (file) => {
    const text = await change.text(file);
    const edit = text && liftedGuard(text);
    return edit ? { path: file.path, ...edit } : [];
  });
  return pointsForEdits([...lifted.flat(), ...(await logicEdits(role, byRole.get(true) ?? [], change))]);
}
