// Finds the entries. Each block is weighed by the evidence that it opens one decision, against what lies below it.
import { oncePer } from '../../collections.js';
import { isPlaceholder } from '../../outcomes.js';
import { nameOf } from '../../paths.js';
import { wordingOf, wordsOf } from '../text-index.js';
import { type Block, introduces, isBoldTitle, isHeading, listsDecisions, textOf } from './blocks.js';
import { isCore, isDecision, isKnown, isMetadata, isReason, isWhy, roleOf } from './labels.js';
import { isTitle, isTitleLine, liesInAside } from './outline.js';
import { idOf, isFiled, isStamped, withoutStamp } from './stamps.js';
import { isAboutTheLog, isFollowUp, readsAsDecision, statesDecision } from './wording.js';

/** Evidence, weakest first. */
const NONE = 0;
const PLACE = 1; // it stands where an entry could
const WORDING = 2; // it reads as a decision, or has a date or a signer among its fields
const STAMP = 3; // it is filed under a date or an id
const SERIES = 4; // several entries of one shape
const LABELS = 5; // a labelled decision or reason

/** The blocks of one entry, from its head on. */
export interface Span {
  head: Block;
  blocks: Block[];
  evidence: number;
  /** Whether a "Decision" label has come yet. */
  isDecided: boolean;
}

const TOPIC_WORDS = 3;
const ABOUT_THE_FORMAT = /\b(?:format|template|legend|fields?|status(?:es)?|entry|entries|rules)\b/i;
/** A link, an open task, "None yet", or a question. */
const NO_DECISION =
  /^\[[^\]]*\]\([^)]*\)[^.]{0,30}$|^\[ \] |^\W{0,2}(?:no|none)\b.{0,40}\b(?:yet|recorded)\b|log (?:of updates|updated)|[?？]$/i;

const isSubtitle = ({ naming }: Block): boolean => naming !== undefined && naming !== 'field';
const isWhole = (block: Block): boolean => block.has(isDecision) && block.has(isWhy);
/** A title right above who decided, or above two lines such as a date and a status, is an entry wherever it stands. */
const isSigned = (heading: Block): boolean => {
  const [first, second] = heading.children;
  return (
    isTitle(heading) &&
    !first?.naming &&
    (first?.label === 'who' || (isMetadata(first?.label) && second?.label !== undefined && !second.naming))
  );
};
const isPlainItem = ({ kind, label }: Block): boolean => kind === 'item' && (!isKnown(label) || label === 'detail');
const isOneLiner = ({ kind, text, fields }: Block): boolean =>
  kind === 'item' && (isFiled(text) || fields.findIndex(({ role }) => isReason(role)) > 0);
const isBody = ({ kind, label }: Block): boolean =>
  (kind === 'paragraph' || kind === 'item' || kind === 'header') && !isMetadata(label);
const hasTable = oncePer(({ children }: Block): boolean => children.some(listsDecisions));
const isOverList = ({ naming, children }: Block): boolean =>
  naming === 'title' && children.every((one) => isPlainItem(one) || one.kind === 'rule');

/** A short name such as "Storage". Where words have no spaces between them, each character counts as half a word. */
function isTopic({ text }: Block): boolean {
  const name = withoutStamp(text);
  return name.split(' ').length <= TOPIC_WORDS && wordsOf(name).length <= TOPIC_WORDS * 2 && !statesDecision(name);
}

/** Titles over nothing but bullets are topics, unless most of their siblings are entries, or they fill in one form. */
const listsAreEntries = oncePer(({ children }: Block): boolean => {
  const lists = children.filter(isOverList);
  const labels = lists.flatMap((one) => /^[^:：]{1,40}(?=[:：](?!\/))/.exec(one.children[0]?.text ?? '') ?? []);
  const isForm = (labels.length - new Set(labels).size) * 2 >= lists.length;
  return (
    isForm || lists.length * 2 < children.filter(isTitle).length || lists.filter(isTopic).length * 2 < lists.length
  );
});

/** A date, a group's name or the file's title heads an entry when exactly one decision lies below it. */
function holdsOneDecision(heading: Block, first: Block | undefined): boolean {
  const { naming, depth, children, decisions } = heading;
  if (decisions > 1 || (first && isTitleLine(first))) return false;
  if (naming !== 'title' && ((naming === 'group' && depth === 1) || children.some(isSubtitle))) return false;
  // An entry is signed, where a group has a date at most.
  if (naming !== 'title' && children.some(({ label, line }) => label === 'who' && line < (first?.line ?? 0)))
    return true;
  if (naming === 'group') return decisions === 1 && isCore(first?.label);
  if (first?.kind === 'item') return isCore(first.label);
  if (naming === 'title') return decisions === 1 || heading.has(isReason);
  return heading.has(isCore) || (first !== undefined && !children.some(({ kind }) => kind === 'item'));
}

function weighHeading(heading: Block, body: Block[]): number {
  const { naming, label, text, depth, children, parent } = heading;
  if (naming === 'field') {
    // "Decision" opens an entry, unless it stands alone over a list of them.
    const isOverEntries = body.length > 1 && body.every(isPlainItem) && heading.labels.length === 1;
    const isFilled = heading.fields[0]?.value || children.some(({ text }) => !isPlaceholder(text));
    return (label === 'decision' && isFilled && !isOverEntries) || (label === 'context' && heading.has(isDecision))
      ? LABELS
      : NONE;
  }
  if (naming === 'aside') return heading.has(isDecision) && !/templ|format/i.test(text) ? LABELS : NONE;
  const namesFile =
    naming === 'title' && depth === 1 && (children.some(isHeading) || parent.children.find(isHeading) === heading);
  if (!isTitle(heading) || namesFile) return holdsOneDecision(heading, body[0]) ? LABELS : NONE;
  if (heading.has(isDecision) || heading.has(isReason)) return LABELS;
  if (naming === 'stamped' || heading.has(isCore)) return STAMP;
  if (liesInAside(parent)) return NONE;
  if (statesDecision(withoutStamp(text)) && (body[0] ? !body[0].cells : !children.some(isHeading))) return LABELS;
  if (heading.has(isMetadata) || children.some((one) => one.naming === 'field')) return WORDING;
  if (body.every(({ cells }) => cells) || (children.filter(isSubtitle).length > 1 && isTopic(heading))) return NONE;
  if (isOverList(heading) && !listsAreEntries(parent)) return NONE;
  return readsAsDecision(textOf(body)) ? WORDING : PLACE;
}

/** The evidence that the entries lie further down: under sub-headings, or in rows, one-liners or bold titles. */
function weighBelow({ children, decisions }: Block, body: Block[]): number {
  const isSeries = (test: (block: Block) => boolean): boolean =>
    body[1] !== undefined && test(body[0] as Block) && body.filter(test).length > 1;
  if (decisions !== 1 && isSeries(isBoldTitle)) return LABELS + 1;
  if (children.some((one) => isSubtitle(one) && (one.has(isDecision) || isSigned(one)))) return LABELS;
  if (body.some(listsDecisions) || isSeries(isOneLiner) || children.some(({ naming }) => naming === 'date'))
    return SERIES;
  return children.some(({ naming }) => naming === 'stamped') ? STAMP : NONE;
}

/** `intro` is the line that announces the list that the block is in. */
function weighLine(head: Block, intro: string): number {
  const { kind, text, label, parent, children, labels } = head;
  if (kind === 'row') {
    // Under columns in an unknown language, a row shows itself by its date or id.
    const isFiledRow = isFiled(text) && parent.fields.filter(({ role }) => role === 'other').length > 1;
    return isFiledRow || listsDecisions(parent) ? (isWhole(head) ? LABELS : PLACE) : NONE;
  }
  if (head.quoted || (kind !== 'item' && kind !== 'paragraph') || parent.kind === 'item') return NONE;
  if (!children[0] && !labels[1] && (NO_DECISION.test(text) || isKnown(roleOf(text)))) return NONE;
  if (head.has(isDecision) || head.has(isReason)) return LABELS;
  const said = withoutStamp(textOf([head, ...children]));
  // Agents sign off their work with a dated line, such as "Log started".
  const isSignOff = kind !== 'item' && !idOf(text) && !/[.:;。：] ?\S|\.$|\n/.test(said) && !readsAsDecision(said);
  // Above sibling fields, such lines are the file's own history.
  if (isStamped(text) && kind !== 'item' && parent.children.at(-1)?.naming === 'field' && !idOf(text)) return NONE;
  if (isStamped(text)) return isSignOff && !labels[0] ? PLACE : STAMP;
  if (liesInAside(parent) || isMetadata(label) || (kind === 'item' && ABOUT_THE_FORMAT.test(intro))) return NONE;
  // What stands under a stray "Summary" or "Notes" often retells the entries.
  const sure = parent.naming === 'field' && parent.label !== 'decision' ? PLACE : WORDING;
  const isAnnounced = parent.naming === 'group' || parent.naming === 'date' || parent.depth === 1;
  if (kind === 'item') return readsAsDecision(said) || (isAnnounced && !intro) ? sure : PLACE;
  if (isKnown(label) || isAboutTheLog(said) || children[0]) return NONE;
  if (isBoldTitle(head)) return isAnnounced ? WORDING : PLACE;
  // Prose beside a table is about the table.
  if (hasTable(parent) && !/^(?:We|I) /.test(text)) return NONE;
  return (introduces(head) ? statesDecision(said) : readsAsDecision(said)) ? sure : NONE;
}

function weigh(block: Block, intro: string): number {
  if (!isHeading(block)) return weighLine(block, intro);
  const namesFile = block.naming === 'title' && block.depth === 1 && block.parent.children[0] === block;
  if (isTitle(block) && block.depth > 1 && block.decisions === 1) return LABELS;
  if (isSigned(block) && !namesFile) return LABELS;
  const body = block.children.filter(isBody);
  const own = weighHeading(block, body);
  return own >= weighBelow(block, body) ? own : NONE;
}

const standsAlone = (heading: Block): boolean =>
  isSigned(heading) ||
  (heading.naming === 'stamped' ? heading.has(isCore) : heading.naming === 'title' && isWhole(heading));

/** Whether a block below an entry's heading is an entry too, as when one is added at the end of a file. */
function breaksOut(block: Block, { head, blocks, isDecided }: Span, intro: string): boolean {
  const { label, text, kind, naming, parent } = block;
  const above = blocks.at(-1) as Block;
  if (!isHeading(head) || block.lead || block.quoted || parent.label === 'alternatives') return false;
  if (naming === 'field') return label === 'decision' && isDecided && parent === head;
  if (naming) return standsAlone(block) || (head.naming === 'field' && (naming === 'stamped' || naming === 'date'));
  if (isHeading(above) || (isKnown(label) && label !== 'decision')) return false;
  if (!isHeading(parent) || (kind === 'item' ? intro || parent.naming === 'field' : introduces(above))) return false;
  if (kind === 'header') return isWhole(block) && listsDecisions(block);
  if (isFiled(text))
    return !isMetadata(above.label) && !isFollowUp(withoutStamp(text)) && !/^[a-z]/.test(withoutStamp(text));
  if (block.has(isDecision)) return isDecided && (isWhole(block) || isBoldTitle(block));
  // Prose after a rule, or after a list of labels, is no value of the last label.
  const isSetOff = above.kind === 'rule' || (isDecided && above.kind === 'item' && above.label && kind === 'paragraph');
  return Boolean(isSetOff) && !label && statesDecision(text);
}

/** Whether the path lies where each file holds one decision, as an ADR does. */
export function isRecordFile(path: string): boolean {
  const isLogName = /(?:^|\/)\.?(?:\w+_)?decision(?:s|[-_]?log)[^/]*$|archiv[^/]*$/;
  return /(?:^|\/)(?:adrs?|decisions|decision[-_]records)\//i.test(path) && !isLogName.test(path.toLowerCase());
}

/** The title of a file among records, unless the file lists several entries as a log does. */
function recordTitleIn(blocks: Block[]): Block | undefined {
  const [title, ...rest] = blocks.filter(isHeading);
  if (!title || title.naming === 'field' || title.naming === 'date') return undefined;
  const hasFields = title.decisions === 1 || title.children.some((one) => one.naming === 'field' && isCore(one.label));
  return hasFields || !(title.naming === 'group' || title.decisions > 1 || rest.some(standsAlone)) ? title : undefined;
}

/** Guides and notes lie among records too. Tools give a record a number and the words of its title: "0005-no-backend.md". */
function isRecord(path: string, title: Block, blocks: Block[]): boolean {
  const [number = '', ...words] = wordsOf(nameOf(path).replace(/^adr|\.\w+$/gi, ''));
  const inTitle = new Set(wordsOf(title.text));
  const isNamed = /^\d/.test(number) && words.filter((word) => inTitle.has(word)).length * 2 > words.length;
  const shows = ({ label, naming, text, line }: Block): boolean =>
    isCore(label) ||
    label === 'status' ||
    (label === 'who' && line === title.line) ||
    naming === 'group' ||
    (/\b(?:[Ww]e|I|decided|chosen?)\b/.test(text) && statesDecision(text));
  return isNamed || title.naming === 'stamped' || statesDecision(withoutStamp(title.text)) || blocks.some(shows);
}

/** Whole entries may have been added below a record, as `railcheck record` does. */
const isAddedToRecord = (block: Block, { head }: Span): boolean =>
  block !== head &&
  isTitle(block) &&
  isWhole(block) &&
  block.depth <= head.depth + 1 &&
  !block.children.some(isHeading);

export function spansIn(path: string, blocks: Block[]): Span[] {
  const title = isRecordFile(path) ? recordTitleIn(blocks) : undefined;
  if (title && !isRecord(path, title, blocks)) return [];
  const record: Span | undefined = title && { head: title, blocks: [], evidence: LABELS, isDecided: false };
  const spans: Span[] = record ? [record] : [];

  let intro = '';
  for (const block of title ? blocks.slice(blocks.indexOf(title)) : blocks) {
    let span = (block.lead ?? block.parent).span ?? record;
    if (span && (span === record ? isAddedToRecord(block, span) : breaksOut(block, span, intro))) {
      span = undefined;
      // Lines after such a line belong to it, if to anything.
      if (!block.naming && !block.cells) block.parent.span = undefined;
    }
    const evidence = span ? NONE : weigh(block, intro);
    if (evidence) span = spans[spans.push({ head: block, blocks: [], evidence, isDecided: false }) - 1];
    block.span = span;
    span?.blocks.push(block);
    if (span && block.label === 'decision' && !isTitle(block)) span.isDecided = true;
    if (block.depth === 0 || block.naming) intro = !block.naming && introduces(block) ? block.text : '';
  }
  return spans;
}

/** Leaves out the rows of an index, and what has only its place to show in a log whose entries have another shape. */
export function withoutStrays(all: Span[]): Span[] {
  if (all.every(({ head, evidence }) => evidence > PLACE && head.naming)) return all;
  const keyOf = (text: string): string => wordingOf(withoutStamp(text));
  const names = new Set(
    all.flatMap(({ head }) => (head.naming ? [idOf(head.text), keyOf(head.text)] : [])).filter(Boolean),
  );
  const pointsAway = (cell: string): boolean => names.has(keyOf(cell)) || /^\[[^\]]+\]\([^)]+\)$/.test(cell);
  const spans = all.filter(
    ({ head: { cells, text }, evidence }) =>
      !cells || !(names.has(idOf(text)) || (evidence === PLACE && cells.some(pointsAway))),
  );
  // Entries have one shape when they have headings of one level, or lie in one table, or have neither.
  const shapeOf = ({ head }: Span): unknown => (head.naming ? head.depth : head.cells && head.parent);
  const sure = spans.filter(({ evidence }) => evidence > PLACE);
  const shapes = new Set(sure.map(shapeOf));
  if (sure.filter((span) => !shapeOf(span)).length * 2 <= sure.length) shapes.delete(undefined);
  const isStray = (span: Span): boolean => span.evidence === PLACE && !shapes.has(shapeOf(span));
  const places = new Set(
    spans
      .filter(isStray)
      .map(({ head }) => (head.naming ? head : head.parent.depth > 2 ? head.parent.parent : head.parent)),
  );
  return sure.length >= places.size * 2 ? spans.filter((span) => !isStray(span)) : spans;
}
