// The dates, ids and numbers that entries are filed under.

const TIME = String.raw`(?:[T ]\d\d?[:-]\d\d(?:[:-]\d\d(?:\.\d{1,9})?)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?)?`;
const MONTH = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?`;
const DATE = [
  String.raw`\d{4}[-/.年]\d\d?[-/.月](?:\d\d?|XX|xx)日?${TIME}`,
  String.raw`\d\d?[-/.]\d\d?[-/.]\d{4}`,
  String.raw`(?:\d\d? )?${MONTH} (?:\d\d?,? )?\d{4}`,
  String.raw`20\d\d-[01]\d(?!\d)`,
  'YYYY-MM-DD(?: HH:MM(?::SS)?)?',
].join('|');
const NUMBER = String.raw`\d{1,8}(?:[.-][A-Z]?\d{1,4}){0,3}[a-z]?\b`;
const DECISION_ID = `(?:ADR|DEC|DR|DL|AD|Decision|DECISION|Decisión|Decisão|决策|D(?! ))[- ]?#?${NUMBER}`;
const ANY_ID = `${DECISION_ID}|(?:[A-Z]{1,8}(?:-[A-Z]{1,8}){0,2}-|M)${NUMBER}`;
const OPENING = String.raw`^[\s*_[(\x60~]{0,4}`;

const STAMP = new RegExp(String.raw`${OPENING}(?:${DATE}|(${ANY_ID}))[*_\])\x60]{0,3}[\s:：.|—–·-]{0,4}`);
/** Most text fails this small pattern, and then the large one need not even be compiled. */
const MAY_BE_STAMPED =
  /^[\s*_[(`~]{0,4}(?:[A-Z]{1,8}-[A-Z]|(?:[A-Z]{1,8}|(?:Dec|Jan|Feb|Ma|Apr|Ju|Aug|Sep|Oct|Nov|决策)[^ \d]{0,9}|)[- #]{0,4}\d)/;
const DATES_AND_IDS = new RegExp(String.raw`${DATE}|\b${DECISION_ID}`, 'g');
const ORDINAL = /^#?\d{1,4}(?:\.\d{1,3}\.?|[.):]| [—–-]) /;

/** Whether the text opens with a date or an id. */
export function isStamped(text: string): boolean {
  return MAY_BE_STAMPED.test(text) && STAMP.test(text);
}

export function idOf(text: string): string | undefined {
  return isStamped(text) ? STAMP.exec(text)?.[1] : undefined;
}

/** Like `isStamped`, but a requirement's or a ticket's id does not count. */
export function isFiled(text: string): boolean {
  return isStamped(text) && withoutDatesAndIds(idOf(text) ?? '') === '';
}

/** The text after its number, id and date. */
export function withoutStamp(text: string): string {
  if (!MAY_BE_STAMPED.test(text)) return text;
  const rest = text.replace(ORDINAL, '');
  return isStamped(rest) ? rest.replace(STAMP, '').replace(STAMP, '') : rest;
}

export function withoutDatesAndIds(text: string): string {
  return /\d{4}|D[^ ]{0,8} ?#?\d|YYYY|决策/.test(text) ? text.replace(DATES_AND_IDS, '') : text;
}
