import type { Field } from './fields.js';
import { decides, isIncidental } from './labels.js';
import type { Line } from './lines.js';
import { withoutStamp } from './stamps.js';
import { isBlank } from './wording.js';

/** An entry as any shape of log gives it, before its fields are weighed. */
export interface Draft {
  line: number;
  /** Empty when the shape has none; the decision then serves. */
  title: string;
  fields: Field[];
  text: string;
  /** The heading that the entry has, or the header of its table. */
  frame?: Line;
  /** Set when only its place makes it an entry: the line of the heading or table that it lies under. */
  doubtfulAt?: number;
}

const BLANK_ID = /^\W{0,3}\w{1,10}[- ]?(?:X{3,4}|N{3,4}|#{3}|00X|\{n+\}|<n+>)(?!\w)/i;
const BLANK_TITLE =
  /^(?:[^:：]{1,20}[:：] ?)?(?:\[[^\]]*(?:title|decision|name|summary|t[ií]tulo)[^\]]*\]|<[^>]*>|\{[^}]*\}+|(?:short |brief |decision ){0,2}title)\W{0,2}$/i;
const PROMPT =
  /^\W{0,2}(?:what (?:was|is|did|we|has)(?: \w+){0,2} (?:decided?|chosen?|change|made)|(?:brief|short|one.line) (?:description|summary) of)\b/;

function isPlaceholder(value: string): boolean {
  return /[[<{]|\.\.\.|…/.test(value) && isBlank(value);
}

/** A template's id, title or decision is still the blank to fill in. */
export function isTemplate({ title, fields }: Draft): boolean {
  const decision = fields.find(({ role }) => decides(role))?.value;
  if (decision !== undefined && PROMPT.test(decision.slice(0, 60).toLowerCase())) return true;
  if (BLANK_ID.test(title) || BLANK_TITLE.test(withoutStamp(title))) {
    return (
      decision === undefined ||
      isBlank(decision) ||
      isBlank(withoutStamp(title.replace(BLANK_ID, '')).replace(/^\W{0,3}(?=[[<{])/, ''))
    );
  }
  if (fields.some(({ role, value }) => !isIncidental(role) && !isBlank(value) && !isBlank(withoutStamp(value))))
    return false;
  const name = withoutStamp(title);
  return isBlank(name) || fields.filter(({ role, value }) => !isIncidental(role) && isPlaceholder(value)).length > 1;
}
