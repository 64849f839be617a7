import type { Entry } from './entry.js';
import type { Field } from './fields.js';
import { type Role, roleOf } from './labels.js';
import type { Line } from './lines.js';
import {
  actorIn,
  actorNamed,
  alternativesIn,
  asideIn,
  isBlank,
  isPlaceholder,
  reasonIn,
  withoutDates,
  withoutStamp,
  wordsOf,
} from './wording.js';

/** An entry as any shape of log gives it, before its fields are weighed. */
export interface Draft {
  line: number;
  shape: 'heading' | 'row' | 'line';
  /** Empty when the shape has none; the decision then serves. */
  title: string;
  fields: Field[];
  text: string;
}

const MAX_TITLE_LENGTH = 200;
/** A one-liner of more words than this says more than what was decided. */
const TERSE_WORDS = 12;

/** Joins each label with the lines that carry on its value. */
export function gatherFields(lines: Line[]): Field[] {
  const fields: Field[] = [];
  let heading: Line | undefined;
  let opener: Line | undefined;
  let isAwaiting = false;
  for (const line of lines) {
    if (line.kind === 'rule') continue;
    const open = fields.at(-1);
    const isNested = opener !== undefined && line.kind !== 'more' && line.depth > opener.depth;
    const isKnown = line.role !== undefined && line.role !== 'other';
    if (line.kind === 'heading') {
      const role = isKnown ? line.role : roleOf(withoutStamp(line.text));
      if (
        open &&
        heading &&
        line.depth > heading.depth &&
        (role === 'other' || role === 'detail' || heading.role === 'alternatives')
      ) {
        open.value += `\n${line.text}`;
        continue;
      }
      fields.push({ role, value: isKnown ? (line.fields[0] as Field).value : '' });
      heading = { ...line, role };
      opener = undefined;
      continue;
    }
    const underHeading = heading !== undefined && opener === undefined;
    const holdsOptions =
      open?.role === 'alternatives' &&
      (isNested ||
        (underHeading && line.depth + (heading?.depth ?? 0) > 0 && line.role !== 'choice' && line.role !== 'decision'));
    const carriesOn = isKnown
      ? holdsOptions || (line.role === 'detail' && (isNested || underHeading))
      : underHeading ||
        (open?.role !== 'meta' &&
          open?.role !== 'who' &&
          (isNested ||
            (!line.role && (line.kind === 'more' || (isAwaiting && line.kind !== 'paragraph'))) ||
            open?.value === ''));
    if (open && carriesOn) {
      open.value += open.value ? (line.kind === 'more' ? ' ' : '\n') + line.text : line.text;
      continue;
    }
    for (const field of line.fields.length ? line.fields : [{ value: line.text }]) fields.push({ ...field });
    opener = line;
    isAwaiting = fields.at(-1)?.value === '';
  }
  return fields;
}

export function textOf(lines: Line[]): string {
  return lines.map((line) => line.text).join('\n');
}

function valueOf(fields: Field[], wanted: Role): string | null {
  let found: string | null = null;
  for (const { role, value } of fields) {
    if (role === wanted && !isBlank(value)) found = found === null ? value : `${found}\n${value}`;
  }
  return found;
}

function isFree({ role, value }: Field): boolean {
  return (role === undefined || role === 'other' || role === 'detail') && !isBlank(value);
}

/** A template's title or decision is still the blank to fill in. */
export function isTemplate({ title, fields }: Draft): boolean {
  const said = fields.filter(({ role }) => role !== 'meta' && role !== 'who');
  const name = withoutStamp(title);
  if (/^\W{0,3}\w{1,10}[- ]?(?:X{3,4}|N{3,4}|#{3})\b/.test(title)) return true;
  if (said.some(({ value }) => isPlaceholder(value)) && said.every(({ value }) => isBlank(value))) {
    return isBlank(name) || /[[<{]/.test(name) || said.length > 1;
  }
  return /^(?:[^:：]{1,20}[:：] ?)?(?:\[[^\]]*(?:title|decision|name|summary)[^\]]*\]|<[^>]*>|\{.*\}|(?:short |decision )?title)$/i.test(
    name,
  );
}

function titleOf(text: string): string {
  const title = text.split('\n', 1)[0] as string;
  return title.slice(0, MAX_TITLE_LENGTH).replaceAll('**', '').trim();
}

function saysMore({ title, fields }: Draft, decided: string): boolean {
  const known = new Set(wordsOf(title));
  const isNews = (value: string): boolean => wordsOf(withoutDates(value)).some((word) => !known.has(word));
  const free = fields.filter(isFree);
  if (title && free.some(({ value }) => isNews(value))) return true;
  if (!title && free.length + Number(free[0]?.value !== decided) > 1) return true;
  return (
    wordsOf(withoutStamp(decided)).length > TERSE_WORDS ||
    /[.;] \S| [—–-] \S+ \S|, (?:as|for|which|it) /.test(withoutStamp(decided))
  );
}

export function entryOf(path: string, draft: Draft): Entry {
  const { line, fields, text } = draft;
  const [asked, chosen] = [valueOf(fields, 'decision'), valueOf(fields, 'choice')];
  const labelled = asked && chosen ? `${asked}\n${chosen}` : (asked ?? chosen);
  const title = draft.title || (valueOf(fields, 'title') ?? '');
  const opening = labelled ?? fields.find(isFree)?.value ?? '';
  const prose = (): string => [...fields.filter(isFree).map(({ value }) => value), labelled ?? '', title].join('\n');
  const rationale =
    valueOf(fields, 'reason') ??
    valueOf(fields, 'context') ??
    valueOf(fields, 'impact') ??
    reasonIn(prose()) ??
    asideIn(withoutStamp(opening));
  const who = valueOf(fields, 'who');
  return {
    path,
    line,
    title: titleOf(withoutStamp(title) ? title : `${title} ${opening || text}`),
    rationale,
    alternatives: valueOf(fields, 'alternatives') ?? alternativesIn(prose()),
    actor: (who === null ? null : actorNamed(who)) ?? actorIn(text),
    explained: rationale !== null || saysMore({ ...draft, title }, opening || title),
    text,
    decision: labelled ?? `${withoutStamp(title)}\n${opening}`.trim(),
    labelsDecision: labelled !== null,
  };
}
