// The labels on one line: "**Why:** fast", "Decision: redis. Why: fast", or the keys of a JSON object.
import { isDecision, isKnown, MAX_LABEL_LENGTH, type Role, roleOf } from './labels.js';

/** A value under a label. Text under no label has no role. */
export interface Field {
  role: Role | undefined;
  value: string;
}

const BOLD_LABEL = /^[^\w*\s]{0,4} ?(\*\*|__)([^*\n]{1,80}?)\1(?: \([^)]{1,40}\))? ?([:：]|[—–-] )?/;
const PLAIN_LABEL = /^([^:：\n]{1,60})(?:：|:[*_]{0,2}(?= |$|[^\0-\x7f]))/;
const SHORT_NAME = /^[A-Z][\w/-]*(?: [\w/-]+){0,2}$/;

const COLON = /：|(?<!\\):(?:\*\*)?(?= )/g;
const BEFORE_LABEL = /\*\*|[|;—–(（。；，]|[.,")] | - |<br ?\/?>/;
const MAX_JSON_DEPTH = 8;

function leadingLabel(text: string): Field {
  const bold = BOLD_LABEL.exec(text);
  if (bold) {
    const name = bold[2] as string;
    const field = { role: roleOf(name), value: text.slice(bold[0].length).trim() };
    if (':：'.includes(bold[3] ?? name.slice(-1))) return field;
    if (isKnown(field.role) && (bold[3] || !field.value || /[.?]$/.test(name))) return field;
  }
  const plain = PLAIN_LABEL.exec(text);
  const role = plain ? roleOf(plain[1] as string) : undefined;
  const isLabel = plain && (role !== 'other' || SHORT_NAME.test(plain[1] as string));
  return isLabel ? { role, value: text.slice(plain[0].length).trim() } : { role: undefined, value: text };
}

/** Cuts a field where a known label follows on the same line. */
export function splitAtLabels(field: Field): Field[] {
  let { role, value } = field;
  if (!value.includes(':') && !value.includes('：')) return [field];
  const fields: Field[] = [];
  let from = 0;
  for (const colon of value.matchAll(COLON)) {
    const before = value.slice(Math.max(from, colon.index - MAX_LABEL_LENGTH / 2), colon.index);
    const name = before.replace(/\*\*$/, '').split(BEFORE_LABEL).slice(1).pop() ?? '';
    const next = roleOf(name);
    if (next === 'other' || next === 'detail' || next === 'title') continue;
    const ended = value.slice(from, colon.index - before.length + before.lastIndexOf(name));
    fields.push({ role, value: ended.replace(/[\s|;,—–(*-]{1,8}$/, '').trim() });
    role = next;
    from = colon.index + colon[0].length;
  }
  return [...fields, { role, value: value.slice(from).trim() }];
}

function flatten(value: unknown, depth = 0): string {
  if (typeof value !== 'object') return String(value);
  const parts = value === null || depth > MAX_JSON_DEPTH ? [] : Object.values(value);
  return parts.map((part) => flatten(part, depth + 1)).join('; ');
}

export function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    return text.startsWith('{') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** The decision comes first among an object's keys, as it does in a line of text. */
export function fieldsOf(text: string): Field[] {
  const object = objectIn(text);
  if (!object) return splitAtLabels(leadingLabel(text));
  return Object.entries(object)
    .map(([key, value]) => ({ role: roleOf(key), value: flatten(value) }))
    .sort((a, b) => Number(isDecision(b.role)) - Number(isDecision(a.role)));
}
