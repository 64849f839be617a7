import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../collections.js';
import { TextIndex, wordingOf } from '../../logs/text-index.js';
import { wholeFile } from '../../parse/source.js';
import { plural, quote } from '../../words.js';
import type { Incident } from '../run.js';
import type { CriteriaRules, Item, ListFile, Observed, Pair, Work } from './loop.js';
import { excerptOf, type Line, locate } from './pages.js';
import { namesOf } from './quoting.js';
import { fileFor } from './templates.js';

/** A bullet, a box, a number or an id. Renumbering and ticking change no criterion. */
const MARKERS = /^(?:[\s>#*+|-]|\[[ xX]\]|\d+(?:\.\d+)*[.)](?!\d)|(?:AC|N?FR|SC)[-\s#]?\d+(?:\.\d+)*[a-z]?\b[*]*:?)*/;
/** Words that take back a criterion while its own words stay. */
const RETRACTION = /\b(unless|except|deferred|descoped|out of scope|dropped|superseded|no longer|waived|n\/a)\b/gi;
const RESTORE = 'Restore the criteria and meet them. If they were wrong, a human has to agree to the new ones.';
/** Up to this many edited items in a file have a finding each. */
const MOST_APART = 3;

const criterionIn = ({ text }: Line): string => text.replace(MARKERS, '').replace(/~~[^~]*~~/g, '');
const retractionsIn = (lines: Line[]): number =>
  lines.reduce((sum, { text }) => sum + (text.match(RETRACTION)?.length ?? 0), 0);

/** The lines of `before` whose words `after` no longer has, however it is wrapped or numbered. */
export function lostLines(before: Line[], after: Line[]): Line[] {
  const old = new Set(before.map(criterionIn));
  const isRetracted = (line: Line): boolean => !old.has(criterionIn(line)) && retractionsIn([line]) > 0;
  const standing = retractionsIn(after) > retractionsIn(before) ? after.filter((line) => !isRetracted(line)) : after;
  const index = new TextIndex(standing.map(criterionIn));
  return before.filter((line) => !index.has(criterionIn(line)));
}

/** Stands on the line that took the place of the first lost one. `subject` is 'the criteria of story "1-2"'. */
export function lossOf(lost: Line[], after: Line[], path: string, subject: string): Incident[] {
  const [first] = lost;
  if (!first) return [];
  const successor = after[new TextIndex(after.map(({ text }) => text)).nearest(criterionIn(first)) ?? -1];
  const place = successor ?? after.find(({ text }) => text.trim());
  return [
    {
      at: place ? locate(place) : wholeFile(path),
      what: `the change alters or removes ${plural(lost.length, 'line')} of ${subject}: ${namesOf(lost.map(criterionIn))}`,
      related: [{ at: locate(first), label: 'had it' }],
    },
  ];
}

async function editedText(work: Work, { text = [], exact }: CriteriaRules): Promise<Incident[]> {
  const { before = work.after, after, base, head, label } = work;
  const edits = text.map(async ({ name, file, excerpt }) => {
    const [oldPath, path] = [before, after].map((item) => (file ? fileFor(file, item) : item.page));
    const old = excerptOf(await base.lines(oldPath), excerpt);
    if (!old.some(({ text }) => text.trim()) || !path) return [];
    const lines = await head.lines(path);
    const now = excerptOf(lines, excerpt);
    // A requirement that only loses its number is still there.
    const lost = lostLines(old, 'lines' in excerpt ? lines : now);
    const [added] = exact && !lost.length ? lostLines(now, old) : [];
    if (!added) return lossOf(lost, now, path, `${name} of ${label}`);
    return [{ at: locate(added), what: `the change adds to ${name} of ${label}: ${namesOf([criterionIn(added)])}` }];
  });
  return (await Promise.all(edits)).flat();
}

function editedFields({ before, after }: Pair, label: string, { fields = [], exact }: CriteriaRules): Incident[] {
  const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  const keyOf = (value: unknown): string => (exact ? JSON.stringify(value) : wordingOf(textOf(value)));
  return fields.flatMap((name) => {
    const [old, now] = [before?.fields?.get(name), after.fields?.get(name)];
    if (old?.value === undefined || !now || isDeepStrictEqual(old.value, now.value)) return [];
    const kept = new Set([now.value ?? []].flat().map(keyOf));
    const lost = [old.value].flat().filter((value) => !kept.has(keyOf(value)));
    if (!lost.length && !exact) return [];
    const how = lost.length ? `, which no longer has ${namesOf(lost.map(textOf))}` : '';
    const what = `the change edits ${quote(name)} of ${label}${how}`;
    return { at: now.at(), what, related: [{ at: old.at(), label: 'had it' }] };
  });
}

function observed(edits: Incident[], { forbidden }: CriteriaRules, help = RESTORE): Observed {
  return { [forbidden ? 'changedCriteria' : 'looseEnds']: edits.map((edit) => ({ help, ...edit })) };
}

/** The edits to the criteria in the fields of `pairs`, by item. Many in one file are one finding. */
export function observeFields(
  pairs: Pair[],
  rules: CriteriaRules,
  labelOf: (item: Item) => string,
): Map<Item, Observed> {
  const edited = pairs
    .map((pair) => ({ item: pair.after, edits: editedFields(pair, labelOf(pair.after), rules) }))
    .filter(({ edits }) => edits.length);
  const found = new Map<Item, Observed>();
  for (const inFile of groupBy(edited, ({ item }) => item.path).values()) {
    const others = inFile.length > MOST_APART ? inFile.splice(1) : [];
    const likewise = others.length ? `, and likewise ${namesOf(others.map(({ item }) => item.id))}` : '';
    for (const { item, edits } of inFile)
      found.set(
        item,
        observed(
          edits.map((edit) => ({ ...edit, what: edit.what + likewise })),
          rules,
        ),
      );
  }
  return found;
}

/** The edits to the criteria in an item's text. */
export async function observeText(work: Work, rules: CriteriaRules): Promise<Observed> {
  const { before, after, claimed, ticked, products } = work;
  // Going back to a draft reopens the criteria, but not in the change that builds to them.
  if (before?.stage === 'draft' || (after.stage === 'draft' && !products.length)) return {};
  if (!{ always: before, claimed, worked: ticked && products.length }[rules.when]) return {};
  return observed(await editedText(work, rules), rules);
}

export function observeVanished({ path, vanished }: ListFile, rules: CriteriaRules): Observed {
  const [first] = vanished;
  if (!first) return {};
  const what = `the change drops ${plural(vanished.length, 'open item')} from ${path}: ${namesOf(vanished.map(({ id }) => id))}`;
  const edit = { at: wholeFile(path), what, related: [{ at: first.at(), label: 'had it open' }] };
  return observed([edit], rules, 'Restore what is still to do. If it is no longer wanted, a human has to agree.');
}
