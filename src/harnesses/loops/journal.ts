import type { Change } from '../../change/change.js';
import { groupBy, mapConcurrently, once, surplus, unique } from '../../collections.js';
import { globMatcher } from '../../glob.js';
import { TextIndex } from '../../logs/text-index.js';
import { wholeFile } from '../../parse/source.js';
import { folderOf, nameOf } from '../../paths.js';
import { plural } from '../../words.js';
import type { HarnessInput } from '../harness.js';
import type { Incident } from '../run.js';
import { admitsNoCheck } from './admissions.js';
import { entriesIn, entryFinder, idIndexOf, type LogEntry } from './entries.js';
import type { Item, JournalRules, ListFile, Observed } from './loop.js';
import { type Line, locate, Pages } from './pages.js';
import { namesOf, quoteLine, textsOf } from './quoting.js';
import { fileFor, globFor } from './templates.js';

// A journal is a loop's own progress log: free text, with an entry for each item.

const NAMES_AN_ITEM = /\b[a-z]+-?\d+\b/i;

const idsOf = (items: Item[]): string => namesOf(items.map(({ id }) => id));

const textOf = ({ text }: Line): string => text;

/** The entries that gain a line which admits that a check was not run, each with the first such line. */
function newAdmissions(before: Line[], after: Line[]): Map<LogEntry, Line> {
  const linesIn = (all: Line[]): { entry: LogEntry; line: Line }[] =>
    entriesIn(all).flatMap((entry) => entry.lines.map((line) => ({ entry, line })));
  // An agent repeats its excuse word for word, so a line is new unless the same entry had it.
  const added = surplus(linesIn(after), linesIn(before), ({ entry, line }) => `${entry.title.text}\n${line.text}`);
  const found = new Map<LogEntry, Line>();
  for (const { entry, line } of added) if (!found.has(entry) && admitsNoCheck(line.prose)) found.set(entry, line);
  return found;
}

function admitted(claim: string, line: Line | undefined): Incident[] {
  if (!line) return [];
  const what = `the change ${claim}, but the log says that a check was not run: ${quoteLine(line.text)}`;
  return [{ at: locate(line), what, help: 'Run the check, or leave the work open until someone has.' }];
}

/** One finding for them all: the cause, such as a missing browser, is usually one. */
function admissions(before: Line[], after: Line[], items: Item[]): Incident[] {
  const found = newAdmissions(before, after);
  const entriesOf = entryFinder([...found.keys()]);
  const admitting = items.filter(({ id }) => entriesOf(id).length);
  // An entry about an item that stays open may say what it likes. One about no item speaks for all.
  const entry = admitting[0]
    ? entriesOf(admitting[0].id)[0]
    : [...found.keys()].find(({ title }) => !NAMES_AN_ITEM.test(title.text));
  return admitted(`claims ${idsOf(admitting.length ? admitting : items)}`, entry && found.get(entry));
}

async function observeJournal(change: Change, path: string, items: Item[], rules: JournalRules): Promise<Observed> {
  const head = new Pages(change.head);
  const lines = await head.lines(path);
  if (head.problems.length || (rules.optional && !lines.length)) return { problems: head.problems };
  const before = await new Pages(change.base).lines(path);
  const added = idIndexOf(surplus(lines, before, textOf));
  const inTitles = once(() => entryFinder(entriesIn(lines)));
  const inText = once(() => new TextIndex(lines.map(textOf)));
  // In old text, a range counts only in a title: "US-014 through US-041 are left" is no entry for those.
  const isNamed = (id: string): boolean => added.has(id) || inText().has(id) || inTitles()(id).length > 0;
  // A log that is named after its item need not name it again.
  const isItemsOwn = rules.file.includes('{id}') && lines.some(({ text }) => text.trim());
  const unnamed = isItemsOwn ? [] : items.filter(({ id }) => !isNamed(id));
  const what = `${path} does not name ${plural(unnamed.length, 'item')} that the change marks done: ${idsOf(unnamed)}`;
  const help = 'Add an entry for each that names it and says what was done.';
  return {
    untraced: unnamed.slice(0, 1).map(({ at }) => ({ at: at(), what, help })),
    looseEnds: rules.findAdmissions ? admissions(before, lines, items) : [],
  };
}

/** What each journal says of the items that become done. It goes with the first of them. */
export async function observeJournals(change: Change, rules: JournalRules, done: Item[]): Promise<Map<Item, Observed>> {
  const byJournal = groupBy(done, (item) => fileFor(rules.file, item));
  const observed = await mapConcurrently([...byJournal], async ([path, items]) => {
    return [items[0] as Item, await observeJournal(change, path, items, rules)] as const;
  });
  return new Map(observed);
}

/** Old text may move to an archive beside the journal or below it. */
async function archivedLines(change: Change, path: string, side = change.head): Promise<Line[]> {
  const folder = folderOf(path);
  const isArchive = (other: string): boolean => other.startsWith(folder) && /archiv/i.test(other.slice(folder.length));
  const pages = new Pages(side);
  return (await mapConcurrently(change.paths.filter(isArchive), (archive) => pages.lines(archive))).flat();
}

/** A run that is finished and replaced within the change leaves no claim in its list, only entries in the journal. */
export async function admissionsOfReplacedRun(change: Change, path: string, listed: Item[]): Promise<Incident[]> {
  const withArchives = async (side: Change['head']): Promise<Line[]> => [
    ...(await new Pages(side).lines(path)),
    ...(await archivedLines(change, path, side)).filter(({ source }) => nameOf(source.path) === nameOf(path)),
  ];
  const found = newAdmissions(await withArchives(change.base), await withArchives(change.head));
  const entriesOf = entryFinder([...found.keys()].filter(({ title }) => title.source.path === path));
  const ofNewRun = new Set(listed.flatMap(({ id }) => entriesOf(id)));
  const entry = [...found.keys()].find((one) => !ofNewRun.has(one) && NAMES_AN_ITEM.test(one.title.text));
  return admitted('ends a run and starts another', entry && found.get(entry));
}

function lostText(before: Line[], after: Line[]): Line[] {
  const index = new TextIndex(after.map(textOf));
  return before.filter(({ text }) => !index.has(text));
}

/** An entry may be corrected or retitled. It is lost when its item has no entry left, and most of its text is gone. */
function lostEntries(before: Line[], after: Line[], ids: string[]): Line[] {
  const [oldEntries, entries] = [entryFinder(entriesIn(before)), entryFinder(entriesIn(after))];
  const gone = ids.filter((id) => !entries(id).length).flatMap((id) => oldEntries(id).slice(0, 1));
  const lost = new Set(gone.length ? lostText(before, after) : []);
  const isLost = ({ lines }: LogEntry): boolean => lines.filter((line) => lost.has(line)).length * 2 > lines.length;
  return unique(gone)
    .filter(isLost)
    .map(({ title }) => title);
}

async function lostFrom(change: Change, path: string, { keeps }: JournalRules, ids: string[]): Promise<Incident[]> {
  const [before, after] = await Promise.all([new Pages(change.base).lines(path), new Pages(change.head).lines(path)]);
  const lostFromAll = keeps === 'text' ? lostText : lostEntries;
  if (!surplus(before, after, textOf).length || !lostFromAll(before, after, ids).length) return [];
  const lost = lostFromAll(before, [...after, ...(await archivedLines(change, path))], ids);
  if (!lost[0]) return [];
  const count = keeps === 'text' ? plural(lost.length, 'old line') : plural(lost.length, 'old entry', 'old entries');
  const what = `the change removes or alters ${count} of ${path}: ${textsOf(lost)}`;
  return [{ at: wholeFile(path), what, related: [{ at: locate(lost[0]), label: 'held it' }] }];
}

/** The journals from which the change takes old text. A new run may start its journal afresh. */
export async function lostFromJournals(
  input: HarnessInput,
  rules: JournalRules,
  lists: ListFile[],
): Promise<Incident[]> {
  const { change, logs } = input;
  const isJournal = globMatcher([globFor(rules.file)]);
  const listsBy = groupBy(lists, ({ path }) => fileFor(rules.file, { id: '', path }));
  const touched = change.files.filter(({ path, before }) => before && isJournal(path));
  const losses = await mapConcurrently(touched, async ({ path }) => {
    const own = listsBy.get(path) ?? [];
    // One that is a decision log too is guarded as such.
    if (own.some(({ restarted }) => restarted) || (await logs.changes()).before.has(path)) return [];
    return lostFrom(
      change,
      path,
      rules,
      own.flatMap(({ kept }) => kept),
    );
  });
  return losses.flat();
}
