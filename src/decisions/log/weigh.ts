import type { Draft } from './draft.js';
import type { Entry } from './entry.js';
import type { Field } from './fields.js';
import type { Role } from './labels.js';
import { withoutDatesAndIds, withoutStamp } from './stamps.js';
import {
  actorIn,
  actorNamed,
  alternativesIn,
  isBlank,
  likelyReasonIn,
  purposeIn,
  reasonIn,
  statesDecision,
  wordsOf,
} from './wording.js';

const MAX_TITLE_LENGTH = 200;
/** A sentence of more words than this says more than what was decided. */
const TERSE_WORDS = 10;
const SECOND_CLAUSE = /[.;:] \S+ \S|[—–] ?\S+ \S| - \S+ \S|, \w+ \w+ \w| (?:for|as|to) \S+ \S| \(\S+ \S/;
const STATUS =
  /\W{1,6}(?:proposed|accepted|approved|superseded|deprecated|pending|draft|implemented|resolved|done|open)\W{0,4}$/i;

type Values = Partial<Record<Role, string>>;

function isFree({ role }: Field): boolean {
  return role === undefined || role === 'other' || role === 'detail';
}

/** What stands under each role, and in `free` what stands under none that matters. */
function sortFields(fields: Field[]): { values: Values; free: string[] } {
  const values: Values = {};
  const free: string[] = [];
  for (const field of fields) {
    if (isBlank(field.value)) continue;
    const role = field.role as Role;
    if (isFree(field)) free.push(field.value);
    else values[role] = values[role] === undefined ? field.value : `${values[role]}\n${field.value}`;
  }
  if (values.summary !== undefined && (values.decision ?? values.choice) !== undefined) free.push(values.summary);
  return { values, free };
}

function isTerse(statement: string): boolean {
  const said = withoutStamp(statement);
  return (
    said.length <= MAX_TITLE_LENGTH &&
    !said.includes('\n') &&
    !SECOND_CLAUSE.test(said) &&
    wordsOf(said).length <= TERSE_WORDS
  );
}

function hasReasonLabel({ fields }: Draft): boolean {
  return fields.some(({ role }) => role === 'reason');
}

/** The best guess at a reason that is neither labelled nor given in so many words. */
function impliedReason(draft: Draft, free: string[], prose: string): string | null {
  // Where "Why" was left blank, the wording of the decision is no substitute.
  if (hasReasonLabel(draft)) return likelyReasonIn(free.join('\n'));
  return likelyReasonIn(prose) ?? (draft.frame ? null : purposeIn(draft.text));
}

/** Whether an entry that gives no reason still says something beyond its decision. */
function saysMore(draft: Draft, title: string, decided: string | undefined, free: string[]): boolean {
  const known = new Set(wordsOf(`${title} ${decided ?? ''}`));
  const news = free.filter((value) => wordsOf(withoutDatesAndIds(value)).some((word) => !known.has(word)));
  const [first = ''] = news;
  const bodyIsDecision =
    decided === undefined && (!title || (statesDecision(first) && !statesDecision(withoutStamp(title))));
  if (news.length > Number(bodyIsDecision)) return true;
  return !hasReasonLabel(draft) && !isTerse(decided ?? (first || title));
}

function shortTitle(text: string): string {
  const end = text.indexOf('\n');
  return text
    .slice(0, Math.min(end === -1 ? text.length : end, MAX_TITLE_LENGTH))
    .replaceAll('**', '')
    .trim();
}

export function entryOf(path: string, draft: Draft): Entry {
  const { values, free } = sortFields(draft.fields);
  const { decision, choice, summary, who } = values;
  // "Decision" may hold the question, with the answer under "Choice".
  const decided = decision && choice ? `${decision}\n${choice}` : (decision ?? choice ?? summary);
  const title = draft.title || (values.title ?? '');
  const name = withoutStamp(title);
  const opening = decided ?? free[0] ?? '';
  const prose = (): string => [...free.map(withoutStamp), withoutStamp(decided ?? ''), name].join('\n');
  const reason = values.reason ?? values.context ?? values.impact ?? reasonIn(prose());
  const rationale = reason ?? impliedReason(draft, free, prose());
  return {
    path,
    line: draft.line,
    title: shortTitle(name ? title : `${title} ${opening || (title ? '' : draft.text)}`),
    rationale,
    alternatives: values.alternatives ?? alternativesIn(rationale ? `${prose()}\n${rationale}` : prose()),
    actor: (who === undefined ? null : actorNamed(who)) ?? actorIn(draft.text),
    explained: rationale !== null || saysMore(draft, title, decided, free),
    text: draft.text,
    claims: {
      decision: decided ?? `${name.replace(STATUS, '')}\n${withoutStamp(opening)}`,
      isLabelled: decided !== undefined,
      reason: reason ?? '',
      alternatives: values.alternatives ?? '',
    },
  };
}
