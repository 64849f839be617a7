// Files that hold one decision each, such as ADRs.
import type { Draft } from './draft.js';
import type { Field } from './fields.js';
import { standsAlone } from './headings.js';
import { argues, decides } from './labels.js';
import type { Line } from './lines.js';
import { labels, type Section } from './outline.js';
import { sectionDrafts } from './sections.js';
import { statesDecision } from './wording.js';

const RECORD_FOLDER = /(?:^|\/)(?:adrs?|decisions|decision[-_]records)\//i;
const LOG_NAME = /(?:^|\/)\.?(?:\w+_)?decision(?:s|[-_]?log)[^/]*$|archiv[^/]*$/i;

export function isRecordFile(path: string): boolean {
  return RECORD_FOLDER.test(path) && !LOG_NAME.test(path);
}

function showsDecision({ kind, role, text }: Line): boolean {
  if (argues(role) || /^\W{0,2}Status\W/.test(text)) return true;
  return kind !== 'fence' && /\b(?:[Ww]e|I|decided|chosen?)\b/.test(text) && statesDecision(text);
}

function speaksOfDecision({ heading, name, kind, body }: Section): boolean {
  return (kind === 'group' && heading.depth > 1) || statesDecision(name) || body.some(showsDecision);
}

/** Whether the file records a decision under this title, and is no list of several. */
function isRecord(title: Section, sections: Section[], frontMatter: Field[]): boolean {
  const { kind, children } = title;
  if (kind === 'field' || kind === 'aside' || kind === 'date') return false;
  const fields = children.filter((child) => child.kind === 'field').map(({ heading }) => heading.role);
  if (kind === 'group') return fields.filter((role) => role === 'decision').length === 1;
  if (fields.some(argues) || labels(title, decides)) return true;
  if (children.some(standsAlone)) return false;
  return kind === 'stamped' || frontMatter.some(({ role }) => role === 'who') || sections.some(speaksOfDecision);
}

export function recordDrafts(sections: Section[], frontMatter: Field[]): Draft[] {
  const title = sections[1];
  if (title && isRecord(title, sections, frontMatter)) {
    const drafts = sectionDrafts(sections, title).filter(
      ({ frame, doubtfulAt }) => frame?.kind === 'heading' && doubtfulAt === undefined,
    );
    drafts[0]?.fields.push(...frontMatter.filter(({ role }) => role === 'who'));
    return drafts;
  }
  // Under any other title, notes and guides need a label to count.
  const drafts = sectionDrafts(sections);
  return title?.kind === 'titled' && !drafts.some(({ fields }) => fields.some(({ role }) => argues(role)))
    ? []
    : drafts;
}
