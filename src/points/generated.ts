import type { Change } from '../change/change.js';
import type { TextChange } from '../change/text-change.js';
import { cached, mapConcurrently, oncePer } from '../collections.js';
import type { TreeEntry } from '../git/snapshot.js';
import { globMatcher, type Matcher } from '../glob.js';
import { readEntry, readSource } from '../parse/read.js';
import type { Source } from '../parse/source.js';
import { folderOf } from '../paths.js';

/** What generators write at the top of a file. Kubernetes' controller-gen leaves an annotation. */
const MARK =
  /^\s*(?:\/\/|\/?\*|#|--|<!--|""").*(?:@generated\b|<auto-?generated|\bauto(?:matically)?[- ]?generated (?:by|from|file|code)|\bfile (?:is|was) (?:auto(?:matically)?[- ]?)?generated|\b(?:code|file) generated|\bgenerated\b.*do not (?:edit|modify))|controller-gen\.kubebuilder\.io\/version/im;
const TOP_LENGTH = 1500;
/** A generator fills a folder, so a few neighbours are enough to tell. */
const MOST_NEIGHBOURS = 20;

function isMarked(source: Source | undefined): boolean {
  return MARK.test(source?.text.slice(0, TOP_LENGTH) ?? '');
}

const markedByAttributes = oncePer(async ({ base }: Change): Promise<Matcher> => {
  const { value } = await readSource(base, '.gitattributes');
  const lines = value?.text.matchAll(/^([^#\s]\S*)[ \t].*(?<!\S)linguist-generated(?:=true)?(?!\S)/gm) ?? [];
  return globMatcher(Array.from(lines, ([, glob = '']) => (glob.includes('/') ? glob : `**/${glob}`)));
});

const folderAnswers = oncePer((_: Change) => new Map<string, Promise<boolean>>());

/** Whether the base has a generated file in the folder or, for a new folder, has only such files beside it. */
function holdsGenerated(change: Change, folder: string): Promise<boolean> {
  const { base } = change;
  const marksOf = (entries: TreeEntry[]): Promise<boolean[]> =>
    mapConcurrently(entries.slice(0, MOST_NEIGHBOURS), async (entry) => isMarked((await readEntry(base, entry)).value));
  return cached(folderAnswers(change), folder, async () => {
    let known = folder;
    while (known && !(await base.entry(known.slice(0, -1)))) known = folderOf(known.slice(0, -1));
    if (known !== folder) return known !== '' && (await marksOf(await base.list(known))).every(Boolean);
    return (await marksOf((await base.list(folder)).filter(({ path }) => folderOf(path) === folder))).some(Boolean);
  });
}

/** Only the base can say so: a change that calls its own file generated gains nothing. */
export async function isGenerated(path: string, { before, after }: TextChange, change: Change): Promise<boolean> {
  if (isMarked(before) || (await markedByAttributes(change))(path)) return true;
  return !before && isMarked(after) && holdsGenerated(change, folderOf(path));
}
