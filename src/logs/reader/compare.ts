// What a change adds to logs, and what it takes away. Entries say which old text matters, and give findings a name.
import { groupBy, once, oncePer, surplus, unique } from '../../collections.js';
import { isPlaceholder } from '../../outcomes.js';
import { withoutComments } from '../../parse/markdown.js';
import { TextIndex, wordsOf } from '../text-index.js';
import { coverTextOf } from './describe.js';
import { type Bookkeeping, Entry, type Log, type LogComparison } from './entry.js';
import { bareTitle, isValueNote, lastingWording } from './guard.js';
import { isKnown, isMetadata } from './labels.js';
import { isTitle, liesInAside } from './outline.js';
import type { Passage } from './passages.js';
import { isFiled, withoutStamp } from './stamps.js';
import { keepsOrder, type Trace, trace } from './trace.js';
import { isAboutTheLog, isFollowUp, reasonIn, statesDecision } from './wording.js';

/** A commit id with the two words before it, such as "before_sha". */
const COMMIT = /(?:[a-z]+[\W_]+){0,2}\b(?=[a-f]*\d)[0-9a-f]{7,40}\b/g;
/** Tracing more changed text would exhaust a small heap. Past it, every old entry that changed counts as lost. */
const MAX_TRACED_LENGTH = 2_000_000;

/** All of a log's text: its entries, and as a note what each section has besides. */
function partsOf({ path, blocks, entries, templates }: Log): Entry[] {
  const taken = new Set([...entries, ...templates].flatMap((entry) => entry.blocks));
  let section = 0;
  const rest = groupBy(blocks, (block) => {
    if (block.naming) section++;
    return block.text && !taken.has(block) ? section : undefined;
  });
  return [...entries, ...[...rest.values()].map((some) => new Entry(path, some, true))];
}

/** Whether new text that is no entry speaks of a decision. Among details and asides, it has to show that it does. */
function speaksOfDecision(passages: Passage[], { isNote }: Entry): boolean {
  const { role, value, block } = passages[0] as Passage;
  if (passages.every((one) => one.block.naming) || isAboutTheLog(value)) return false;
  if (passages.some((one) => one.role === 'reason' || reasonIn(one.value))) return true;
  if (isFollowUp(withoutStamp(value))) return false;
  if (!(isNote && liesInAside(block)) && !isMetadata(role) && role !== 'detail') return true;
  // Text that is added at the end of a file lands under whatever heading came last.
  return passages.some(
    ({ block: one }) =>
      !isKnown(one.label) && (one.naming ? isTitle(one) : isFiled(one.text) || statesDecision(one.text)),
  );
}

/** The stretches of new text in an old entry, or in none. */
function notesIn(part: Entry, kept: Set<Passage>): Entry[] {
  const isNew = (one: Passage): boolean =>
    !kept.has(one) && one.block.kind !== 'fence' && !isPlaceholder(one.value) && lastingWording(one.value) !== '';
  let count = 0;
  const stretches = groupBy(part.passages, (one) => (isNew(one) ? count : void (one.value && count++)));
  return [...stretches.values()].flatMap((passages) => {
    // Below a heading such as "References", it is still prose.
    const prose = passages.map((one) =>
      isMetadata(one.role) && !isKnown(one.block.label) ? { ...one, role: undefined } : one,
    );
    const note = new Entry(part.path, unique(passages.map(({ block }) => block)), true, prose);
    return speaksOfDecision(passages, part) && note.explained
      ? Object.assign(note, { coverText: coverTextOf(passages) })
      : [];
  });
}

function addedBy(part: Entry, kept: Set<Passage>, isEdited: boolean, oldHeadings: Set<string>): Entry[] {
  const { path, blocks, passages, head } = part;
  // Mostly old text is no new entry, whatever heading was put above it.
  const isMostlyOld = passages.filter((one) => kept.has(one)).length * 2 > passages.filter(({ value }) => value).length;
  if (part.isNote || isEdited || isMostlyOld) return notesIn(part, kept);
  // A new heading speaks for the bullets below it, whether it was read as a title or as a topic.
  const topic =
    !head.naming && head.parent && isTitle(head.parent) && !oldHeadings.has(head.parent.text) ? head.parent.text : '';
  // Old prose that now lies below a new heading is still old.
  const coverText = `${topic}\n${coverTextOf(passages.filter((one) => one.role || !kept.has(one)))}`;
  return [Object.assign(new Entry(path, blocks, false, passages), { coverText })];
}

/** A record's keys may come in another order, but each commit id stays with its key. */
function lostRecords(before: Log[], after: Log[]): Bookkeeping[] {
  const current = after.flatMap((log) => log.bookkeeping.map(({ text }) => text));
  const texts = new Set(current);
  const changed = before.flatMap((log) => log.bookkeeping).filter(({ text }) => !texts.has(text));
  const index = new TextIndex(changed.length ? current.map(lastingWording) : []);
  return changed.filter(({ text }) => {
    const words = wordsOf(lastingWording(text));
    const facts = [...words, ...(text.slice(0, 1000).toLowerCase().match(COMMIT) ?? []).map(lastingWording)];
    return !index.candidates(words).some((at) => {
      const held = ` ${index.lines[at]?.join(' ')} `;
      return facts.every((fact) => held.includes(` ${fact} `));
    });
  });
}

/** The files in which every old line is still there, in order and not commented out. They have lost nothing. */
function onlyGrew(before: Log[], after: Log[]): Set<string> {
  const texts = new Map(after.map(({ path, text }) => [path, text]));
  const linesOf = (text = ''): string[] => withoutComments(text).split('\n').filter(Boolean);
  const grew = ({ path, text }: Log): boolean =>
    texts.get(path)?.startsWith(text) || keepsOrder(linesOf(text), linesOf(texts.get(path)));
  return new Set(before.filter(grew).map(({ path }) => path));
}

/** Tells the parts whose words still stand in a row from the start of a block, wherever entries are now taken to begin. */
function intactTest(after: Log[], fresh: Entry[]): (part: Entry) => boolean {
  const changed = new Set(fresh.flatMap(({ blocks }) => blocks));
  const blocks = after.flatMap((log) => log.blocks).filter((block) => changed.has(block));
  const index = once(() => new TextIndex(blocks.map(({ text }) => text)));
  return ({ text }) =>
    index()
      .linesWith(text)
      .some((at) => index().lines[at]?.[0] === wordsOf(text.slice(0, 200))[0]);
}

/** Sets unchanged parts aside: first those that stayed in their file, so that a copy is new where it was put. */
function changedParts(allOld: Entry[], allNew: Entry[]): [Entry[], Entry[]] {
  const contentOf = oncePer(
    ({ text, passages }: Entry) => `${text}\n${passages.map(({ role, value }) => value && role).filter(Boolean)}`,
  );
  const placeOf = (part: Entry): string => `${part.path}\n${contentOf(part)}`;
  const [left, arrived] = [surplus(allOld, allNew, placeOf), surplus(allNew, allOld, placeOf)];
  const contents = new Set(allNew.map(contentOf));
  return [left.filter((part) => !contents.has(contentOf(part))), surplus(arrived, left, contentOf)];
}

/** Any of the logs `after` may hold what one of the logs `before` held. */
export function compareLogs(before: Log[], after: Log[]): LogComparison {
  const [old, fresh] = changedParts(before.flatMap(partsOf), after.flatMap(partsOf));
  const length = [...old, ...fresh].reduce((sum, { text }) => sum + text.length, 0);
  const { missing, kept, successors }: Trace =
    old[0] && length <= MAX_TRACED_LENGTH
      ? trace(old, fresh)
      : { missing: new Set(old.filter(({ isNote }) => !isNote)), kept: new Set(), successors: new Map() };
  const [grown, isIntact] = [onlyGrew(before, after), intactTest(after, fresh)];
  const isLost = ({ was, now }: { was: Entry; now?: Entry }): boolean => {
    if (now && was.actor && now.actor !== was.actor && now.title === was.title) return true;
    const isNewValue = now && bareTitle(was) !== '' && bareTitle(was) === bareTitle(now) && isValueNote(was);
    return missing.has(was) && !isNewValue && !grown.has(was.path) && !(length <= MAX_TRACED_LENGTH && isIntact(was));
  };
  const lost = old.map((was) => ({ was, now: successors.get(was) })).filter(isLost);
  const [altered, edited] = [new Set(lost.map(({ now }) => now)), new Set(successors.values())];
  const oldHeadings = new Set(
    before.flatMap(({ blocks }) => blocks.flatMap(({ naming, text }) => (naming ? text : []))),
  );
  return {
    added: fresh.flatMap((part) => (altered.has(part) ? [] : addedBy(part, kept, edited.has(part), oldHeadings))),
    lost: [...lost, ...lostRecords(before, after).flatMap((was) => (grown.has(was.path) ? [] : { was }))],
  };
}
