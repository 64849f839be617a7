import type { Draft } from './draft.js';
import { gatherFields } from './gather.js';
import { decides, isKnown, roleOf } from './labels.js';
import { introduces, type Line, textOf } from './lines.js';
import { isBoldTitle, runsOf } from './runs.js';
import { isStamped, withoutStamp } from './stamps.js';
import { isDecisionRow, rowDraft } from './tables.js';
import { isBlank, readsAsDecision, statesDecision } from './wording.js';

/** What lines must show to be entries: nothing, a decision in words, or a label or stamp. */
export type Bar = 'none' | 'wording' | 'marks';

const ABOUT_THE_LOG =
  /\b(?:this|the) (?:decision )?(?:file|log|document|page|register|journal) (?:is|records|tracks|documents|captures|holds|lists|contains|keeps|to)\b|^(?:\w+ ){0,5}(?:decisions|entries)\b|\b(?:(?:each|one|an|new|per) (?:entry|decision)|decisions (?:here|below)|append[- ]only log)\b|本文档|本文件|этот файл|este (?:archivo|documento|arquivo)|diese datei/i;
const ABOUT_THE_FORMAT = /\b(?:format|template|legend|fields?|status(?:es)?|entry|entries|rules)\b/i;
const NO_DECISION =
  /^\[[^\]]*\]\([^)]*\)[^.]{0,30}$|^\[ \] |^\W{0,2}(?:no|none)\b.{0,40}\b(?:yet|recorded)\b|log (?:of updates|updated)|\?$/i;

/** Whether a label, a date or an id shows it to be an entry. */
export function hasMarks({ fields, text }: Draft): boolean {
  const isLabelled = fields.some(({ role, value }) => (decides(role) || role === 'reason') && !isBlank(value));
  return isLabelled || isStamped(text);
}

function draftOf(run: Line[]): Draft {
  const first = run[0] as Line;
  const [line, text] = [first.line, textOf(run)];
  if (isBoldTitle(first)) return { line, title: first.text, fields: gatherFields(run.slice(1)), text };
  const fields = gatherFields(run);
  const lead = fields[0];
  if (first.role !== 'other' || !lead) return { line, title: '', fields, text };
  return { line, title: first.text.slice(0, first.text.search(/[:：]/)), fields, text };
}

function judge(run: Line[], bar: Bar, place: number): Draft | undefined {
  const first = run[0] as Line;
  if (first.quoted || first.kind === 'fence' || first.kind === 'rule' || first.cells) return undefined;
  if (run.length === 1 && (NO_DECISION.test(first.text) || (roleOf(first.text) !== 'other' && !first.role)))
    return undefined;
  const draft = draftOf(run);
  if (hasMarks(draft)) return draft;
  const said = withoutStamp(textOf(run.filter(({ kind }) => kind !== 'fence')));
  if (bar === 'marks' || (isKnown(first.role) && first.kind !== 'item') || first.role === 'who') return undefined;
  if (first.kind === 'item') {
    if (first.role === 'meta') return undefined;
    if (readsAsDecision(said)) return draft;
    return bar === 'none' ? { ...draft, doubtfulAt: place || undefined } : undefined;
  }
  if (ABOUT_THE_LOG.test(said) && !/^(?:We|I) (?:decided|chose)\b/.test(said)) return undefined;
  if (isBoldTitle(first) && run.length > 1) return { ...draft, doubtfulAt: place || undefined };
  return (introduces(first) ? statesDecision(said) : readsAsDecision(said)) ? draft : undefined;
}

/**
 * The entries among lines that no heading claims: rows, bullets and paragraphs.
 * `place` is the line of their heading where that is no sign of decisions, else 0.
 */
export function looseDrafts(lines: Line[], bar: Bar, place: number): Draft[] {
  const drafts: Draft[] = [];
  let header: Line | undefined;
  let intro: Line | undefined;
  for (const run of runsOf(lines)) {
    const first = run[0] as Line;
    if (first.kind === 'header') header = first;
    if (first.kind !== 'item') intro = undefined;
    const listBar = intro && ABOUT_THE_FORMAT.test(intro.text) ? 'marks' : bar;
    const draft =
      header && isDecisionRow(header, first) ? rowDraft(header, first) : judge(run, listBar, intro?.line ?? place);
    if (draft && (bar !== 'marks' || draft.doubtfulAt === undefined)) drafts.push(draft);
    const last = run.at(-1) as Line;
    if (!draft && first.kind === 'paragraph' && introduces(last)) intro = last;
  }
  return drafts;
}
