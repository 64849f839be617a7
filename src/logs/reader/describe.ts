// What an entry gives as its reason, what it can cover, and whether it is only a template.
import { once } from '../../collections.js';
import { isPlaceholder } from '../../outcomes.js';
import { wordsOf } from '../text-index.js';
import type { Entry } from './entry.js';
import { isDecision, isMetadata } from './labels.js';
import { isFreeText, labelledDecision, labelOf, type Passage, titleOf, under } from './passages.js';
import { withoutDatesAndIds, withoutStamp } from './stamps.js';
import { alternativesIn, likelyReasonIn, reasonIn, statesDecision } from './wording.js';

export interface Reason {
  rationale: string | null;
  /** Though it has no rationale, the entry says more than its decision. */
  saysMore?: boolean;
}

/** A sentence of more words than this says more than what was decided. */
const TERSE_WORDS = 10;
const SECOND_CLAUSE = /[.;:] \S+ \S|[—–] ?\S{1,60} \S| - \S+ \S|, \w+ \S+ \w| (?:for|as|to) \S+ \S| \(\S+ \S/;
/** A one-liner may end in its purpose, as in "for faster builds". */
const PURPOSE = / for (?!the |an? |all |every |each |now\b)(?:\S{1,40} ){0,4}\S{1,40}$/;
const FILLER = 'a an the we i it is was to so because of this that have had decided chose want add use using';
/** The start of a word that is too long to be filler. */
const OWN_WORD = / (?!bec|dec|cho|wan|add|usi|hav)([a-z]{3})[a-z]{2}/;
const CHOSEN = /[([*—–-] ?(?:chosen|selected|picked|adopted|accepted)\b|[✅✓✔]/i;
const OPTION_NAME = /\b(?:option|alternative) (\w)\b/i;
const BLANK_ID = /^\W{0,4}\w{1,10}[- ]?(?:XXX|NNN|###|00X|\{n+\}|<n+>)[XN]?(?!\w)/i;
const BLANK_TITLE =
  /^(?:[^:：]{1,20}[:：] ?)?(?:\[[^\]]{0,60}(?:title|decision|name|summary|t[ií]tulo)[^\]]{0,60}\]|<[^>]*>|\{[^}]*\}+|(?:short |brief |decision )*title)\W{0,4}$/i;
const EXAMPLE = /^\[(?:example|e[jx]emplo|exemple|beispiel|пример|示例)\]/i;
const PROMPT =
  /^\W{0,4}(?:what (?:was|is|did|we|has)(?: \w+){0,4} (?:decide|chose|change|made)[dn]?|(?:brief|short|one.line) (?:description|summary) of)\b/i;

const firstDecision = (passages: Passage[]): string =>
  passages.find(({ role, value }) => isDecision(role) && value)?.value ?? '';

/** A template's id, title or decision is still the blank to fill in. */
export function isTemplate({ passages }: Entry): boolean {
  const title = passages[0]?.role === 'title' ? passages[0].value : '';
  const decision = firstDecision(passages);
  if (PROMPT.test(decision) || (title[0] === '[' && EXAMPLE.test(title))) return true;
  if (/XXX|NNN|###|00X|[[<{]|[Tt]itle/.test(title) && (BLANK_ID.test(title) || BLANK_TITLE.test(withoutStamp(title)))) {
    const rest = withoutStamp(title.replace(BLANK_ID, '')).replace(/^\W{0,3}(?=[[<{])/, '');
    return isPlaceholder(decision) || isPlaceholder(rest) || title.includes('YYYY');
  }
  const body = passages.slice(title ? 1 : 0).filter(({ role }) => !isMetadata(role));
  if (!body.every(({ value }) => isPlaceholder(withoutStamp(value)))) return false;
  return isPlaceholder(withoutStamp(title)) || body.filter(({ value }) => /[[<{…]|\.{3}/.test(value)).length > 1;
}

const stemsOf = (text: string): string[] => wordsOf(text).map((word) => word.replace(/(?<=..)(?:ed|ing|e?s|e)$/, ''));
const fillerStems = once(() => new Set(stemsOf(FILLER)));
const gistOf = (text: string): Set<string> =>
  new Set(stemsOf(withoutStamp(text)).filter((stem) => !fillerStems().has(stem)));

/** Whether the reason is the decision again, give or take a few small words. */
export function repeats(reason: string, decision: string): boolean {
  if (reason.length > decision.length + 30) return false;
  // Most reasons soon have a word of their own, which spares the rest.
  const own = OWN_WORD.exec(reason)?.[1];
  if (own && !decision.toLowerCase().includes(own)) return false;
  const [given, decided] = [gistOf(reason), gistOf(decision)];
  return given.size * 2 >= decided.size && [...given].every((stem) => decided.has(stem));
}

function isTerse(statement: string): boolean {
  const said = withoutStamp(statement);
  return !said.includes('\n') && wordsOf(said).length <= TERSE_WORDS && !SECOND_CLAUSE.test(said);
}

export function reasonOf(entry: Entry): Reason {
  const { passages, head } = entry;
  const [title, decided = '', reason] = [titleOf(entry), labelledDecision(entry), under(entry, 'reason')];
  if (reason && !repeats(reason, title) && (decided === title || !repeats(reason, decided)))
    return { rationale: reason };
  const reasons = passages.filter(({ role }) => role === 'reason');
  const hasLabel = reasons.length > 0;
  // No other field makes up for a "Why" that was filled in with nothing.
  const context = !reasons.some(({ value }) => value) && (under(entry, 'context') ?? under(entry, 'impact'));
  if (context && !repeats(context, decided || title)) return { rationale: context };
  const isBody = (one: Passage): boolean =>
    hasLabel
      ? !one.role && isFreeText(one)
      : isFreeText(one) || (one.role === 'summary' && !decided.includes(one.value));
  const body = passages.filter(isBody).map(({ value }) => withoutStamp(value));
  const prose = [...body, decided, withoutStamp(title)].join('\n');
  const rationale = reasonIn(prose) ?? likelyReasonIn(hasLabel ? body.join('\n') : prose);
  if (rationale) return { rationale };
  const known = new Set(wordsOf(`${title} ${decided}`));
  const [first = '', more] = body.filter((text) => wordsOf(withoutDatesAndIds(text)).some((word) => !known.has(word)));
  if (!hasLabel && !head.naming && PURPOSE.test((decided || first).slice(-200))) return { rationale: decided || first };
  // The first passage may be the decision itself.
  const rest = (!decided && !title) || (statesDecision(first) && isTerse(first)) ? more : first;
  return { rationale: null, saysMore: Boolean(rest) || (!hasLabel && !isTerse(decided || first || title)) };
}

/** An option that is marked as chosen, that "we chose", or that the decision points to ("Option B"), was not turned down. */
export function coverTextOf(passages: Passage[]): string {
  const picked = OPTION_NAME.exec(firstDecision(passages))?.[1];
  const isPicked = (value: string): boolean =>
    CHOSEN.test(value) ||
    (/^(?:We|I) (?!.*\bnot\b)/.test(value) && statesDecision(value.slice(0, 20)) && !alternativesIn(value)) ||
    (picked !== undefined && OPTION_NAME.exec(value)?.[1] === picked);
  // A label can name the subject too: "**p-retry:** for backoff", "Why p-retry".
  const counted = ({ role, block, value }: Passage): string[] => {
    if (role === 'alternatives') return value.split('; ').filter(isPicked);
    return block.label === 'other' || block.label === 'reason' ? [labelOf(block), value] : [value];
  };
  return passages.flatMap(counted).join('\n');
}
