// Which passages of a log may not be rewritten, and which of their words count.
import { isPlaceholder } from '../../outcomes.js';
import { wordingOf } from '../text-index.js';
import type { Entry } from './entry.js';
import { isDecision, isKnown, type Role } from './labels.js';
import { liesInAside } from './outline.js';
import { isFreeText, labelledDecision, type Passage, titleOf, under } from './passages.js';
import { withoutDatesAndIds, withoutStamp } from './stamps.js';
import { isReasonedDecision, reasonIn } from './wording.js';

const STATUS_IN_TITLE =
  /\W{1,6}(?:proposed|accepted|approved|rejected|(?:partially )?superseded(?: by .{1,30})?|deprecated|pending|draft|locked|implemented|resolved|done|open)\W{0,4}$/i;
const NOT_YET =
  /^\W{0,3}(?:pending|awaiting|under|open for|not yet) (?:\w+ )?(?:review|discussion|approval|decided)[\w ]{0,30}\W{0,3}$/i;
/** What only points somewhere: an image, a page's name as a link, a link's target, an address, or a page's folder. */
const POINTER =
  /!\[[^[\]]{0,200}(?=\])|\[[^[\] ]{1,200}\.md`?(?=\]\()|\](?:\([^()\n]{0,500}\)|\[[\w -]{1,40}\])|https?:\/\/[^\s)>]+|(?<![\w./-])[\w./-]{1,200}\/(?=[\w.-]{1,200}\.md\b)/g;
/** A tag, an arrow, a sign that may stand for a colon, or an article. */
const INCIDENTAL = /<\/?[a-z]{1,8} ?\/?>|<a [^<>]{1,500}>|[-=]>|(?<![<>!])=|\b(?:[Tt]he|an?)(?=\s)/g;

/** The words that count: dates, ids, link targets, tags and articles may change freely. */
export const lastingWording = (text: string): string =>
  wordingOf(withoutDatesAndIds(text.replace(POINTER, ' ').replace(INCIDENTAL, ' ')));
/** A title's number, date and status may all change. */
export const withoutStatus = (title: string): string => withoutStamp(title).replace(STATUS_IN_TITLE, '');
export const bareTitle = (entry: Entry): string => withoutStatus(titleOf(entry));

const reasonLabelOf = (entry: Entry): Role | undefined =>
  (['reason', 'context', 'impact'] as const).find((role) => under(entry, role));
/** The passage or the title that has causal wording. */
const causeIn = ({ passages }: Entry): Passage | undefined =>
  passages.find((one) => isFreeText(one) && reasonIn(one.value)) ??
  passages.find(({ role, value }) => role === 'title' && reasonIn(value));

/** It has no labelled decision and never gave a reason, as in "Port: 8080". */
export const isValueNote = (entry: Entry): boolean =>
  !reasonLabelOf(entry) && !causeIn(entry) && !labelledDecision(entry) && !entry.actor;

/** The passages that have to stay: the decision, its reason, its alternatives and who decided. */
export function guardedIn(entry: Entry): Set<Passage> {
  const [decided, reason] = [labelledDecision(entry), reasonLabelOf(entry)];
  // A sub-heading such as "Current state" only orders what is said.
  const said = entry.passages.filter(
    ({ role, block, value }) =>
      (role === 'title' || !block.naming || isKnown(block.label)) && !isPlaceholder(value) && !NOT_YET.test(value),
  );
  const inProse = new Set(said.filter(({ block }) => block.kind !== 'fence').map(({ role }) => role));
  const [opening, cause, isSummed] = [
    said.find(isFreeText),
    !reason && causeIn(entry),
    decided === under(entry, 'summary'),
  ];
  const isGuarded = (passage: Passage): boolean => {
    const { role, value, block } = passage;
    // Code shows a decision at work, and is kept up to date, unless it is all that its label holds.
    if (block.kind === 'fence' && (inProse.has(role) || entry.isNote)) return false;
    if (!isKnown(role) && isReasonedDecision(value)) return true;
    // A label shows a decision even where no entry was found around it.
    if (entry.isNote)
      return (
        !liesInAside(block) && role !== 'summary' && (isDecision(role) || role === 'reason' || role === 'alternatives')
      );
    if (role === 'summary') return isSummed;
    if (isDecision(role) || role === 'alternatives' || role === 'who' || (role && role === reason)) return true;
    return passage === cause || (!decided && (role === 'title' || passage === opening));
  };
  return new Set(said.filter(isGuarded));
}
