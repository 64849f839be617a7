// What each heading names.
import { groupBy } from '../../collections.js';
import { wordingOf } from '../text-index.js';
import type { Block } from './blocks.js';
import { isCore, isDecision, isKnown, roleOf } from './labels.js';
import { idOf, isStamped, withoutDatesAndIds, withoutStamp } from './stamps.js';
import { isReasonedDecision } from './wording.js';

export type Naming =
  | 'field' // a label: "Context"
  | 'date' // a date and nothing else
  | 'group' // a name for several entries: "Active decisions"
  | 'aside' // about the log itself: "How to add an entry"
  | 'stamped' // a title after a date, an id or "Decision:"
  | 'title'; // any other

// These are matched against a heading's lower-case words.
const ASIDE =
  /\b(?:templates?|format|index|guidelines|conventions|how to|when to|about|usage|instructions|inputs|overview|introduction|governance|(?:log|logging) rules|legend|contents|quick reference|see also|related links|change ?log|revision history|lessons learned|contacto?|future decisions|decision (?:making|status|criteria|process|framework|principles)|plantilla|modelo|formato|vorlage)\b|шаблон|模 板|目 [录次]/g;
/** An aside has no other words than these, so "When to add an entry" is one and "When to retry" is not. */
const LOG_WORDS =
  /\b(?:a|an|the|this|of|for|by|to|and|de|für|new|future|use|add|adding|write|read|update|copy|here|below|entry|entries|decisions?|records?|log|adrs?|file|document|table|status|process|topic|date|category)\b/g;
const UNDECIDED =
  /(?:\b(?:open|offene) (?:questions|items|issues|points|fragen|punkte)|preguntas abiertas|questions ouvertes)$|^открытые (?:вопрос|пункт)|^template(?:$| for| copy)/;
const DECISIONS = '(?:decisions|decisiones|decisões|decisioni|entscheidungen|décisions|decyzj[ei]|решени[яй])';
const GROUP = new RegExp(
  [
    `(?:^| )${DECISIONS}$|^(?:[^ ]+ ){0,4}${DECISIONS} (?:md|log|made|register|for|from|by|d[eao])`,
    '\\bdecision ?(?:log|journal|records|register|history)s?(?: md)?$|决 策 (?:日 志|记 录)',
    '^(?:(?:phase|sprint|session|milestone|iteration|week|v)[0-9. ]*)?$',
    '^(?:log|entries|active|archived?|history|pending|proposed|accepted|deprecated|superseded)$',
  ].join('|'),
);
/** Parts a heading's name from a remark on it, as in "Decisions (archived)" or "Decision log: shop". */
const REMARK = / ?[(（]|[:：]| [—–|-] /;
const AFTER_A_BARE_DATE = /^(?:decisions|session)?[\d\s:*)\]-]*(?:[(（][^)）]*[)）])?$/i;
/** Such a heading is not the title of the labels below it. */
const NO_TITLE = /[Tt]empl|^Format$|[Pp]lantilla|^Modelo|[Vv]orlage|[Шш]аблон|模板|^[*_]*(?:Decision\W*)?$/;
const MAX_NAME_LENGTH = 120;

function namingByWords(name: string): Naming {
  const start = withoutDatesAndIds(name.slice(0, MAX_NAME_LENGTH));
  const wordsBefore = (end: string | RegExp): string => wordingOf(start.split(end, 1)[0] as string);
  const words = wordsBefore('(');
  const rest = words.replace(ASIDE, '');
  if (UNDECIDED.test(words) || (rest !== words && !rest.replace(LOG_WORDS, '').trim())) return 'aside';
  return GROUP.test(wordsBefore(REMARK)) || GROUP.test(words) ? 'group' : 'title';
}

/** What follows a heading, up to the next one. */
function bodyOf(heading: Block): Block[] {
  const body: Block[] = [];
  for (let one = heading.next; one && one.kind !== 'heading'; one = one.next) body.push(one);
  return body;
}

function namingOf(heading: Block): Naming {
  const { text, fields, depth } = heading;
  const name = withoutStamp(text);
  if (name !== text && isStamped(text))
    return AFTER_A_BARE_DATE.test(name.slice(0, MAX_NAME_LENGTH)) && !idOf(text) ? 'date' : 'stamped';
  const value = heading.label && fields[0]?.value;
  if (value && isDecision(heading.label)) return 'stamped';
  // Above a whole entry, even "Testing" or "Log format" is a title.
  const body = bodyOf(heading);
  const isWhole =
    body.some(({ label }) => label === 'reason') && body.filter(({ label }) => label === 'decision').length === 1;
  if (isWhole && depth > 1 && body[0]?.label && !NO_TITLE.test(name)) return 'title';
  const role = heading.label ?? roleOf(name);
  // "Status: accepted" is a field, and "Testing: vitest" is not.
  if (value ? role === 'reason' || role === 'alternatives' || role === 'status' : isKnown(role) && role !== 'title') {
    heading.label = role;
    if (!value) heading.fields = [{ role, value: '' }];
    return 'field';
  }
  const naming = namingByWords(name);
  const isDecided = naming === 'aside' && body.some((one) => one.kind === 'paragraph' && isReasonedDecision(one.text));
  return isDecided ? 'title' : naming;
}

export function nameHeadings(blocks: Block[]): void {
  const headings = blocks.filter(({ kind }) => kind === 'heading');
  for (const heading of headings) heading.naming = namingOf(heading);
  // With no decision that it could be the reason of, "Why we cache" is a title.
  const questions = headings.filter(
    ({ label, text, depth }) => label === 'reason' && depth < 3 && /^\S+ \S+[ ?]/.test(text),
  );
  if ((questions[1] || headings[0]?.naming === 'group') && !headings.some(({ label }) => isDecision(label)))
    for (const one of questions)
      Object.assign(one, { naming: 'title', label: undefined, fields: [{ value: one.text }] });
  // Sub-headings that recur below title after title are the labels of a form, in whatever language.
  const isBare = (one: Block): boolean =>
    one.naming === 'title' && one.depth > 2 && !bodyOf(one).some(({ label }) => isCore(label) || label === 'who');
  for (const same of groupBy(headings.filter(isBare), ({ text }) => text).values())
    if (same[1])
      for (const one of same)
        Object.assign(one, { naming: 'field', label: 'detail', fields: [{ role: 'detail', value: '' }] });
}
