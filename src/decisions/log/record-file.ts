// Files that hold one decision each, such as ADRs.
import type { Field } from './fields.js';
import { standsAlone } from './headings.js';
import { argues, decides } from './labels.js';
import { labels, type Section } from './outline.js';
import { statesDecision } from './wording.js';

const RECORD_FOLDER = /(?:^|\/)(?:adrs?|decisions|decision[-_]records)\//i;
const LOG_NAME = /(?:^|\/)\.?(?:\w+_)?decision(?:s|[-_]?log)[^/]*$|archiv[^/]*$/i;

export function isRecordFile(path: string): boolean {
  return RECORD_FOLDER.test(path) && !LOG_NAME.test(path);
}

/** The section that the file is about, if the file records a decision and is no list of several. */
export function recordIn(sections: Section[], frontMatter: Field[]): Section | undefined {
  const title = sections[1];
  if (!title || title.kind === 'field' || title.kind === 'aside' || title.kind === 'date') return undefined;
  if (title.children.some(({ kind, heading }) => kind === 'field' && argues(heading.role))) {
    if (title.kind !== 'group' || title.children.filter(({ heading }) => heading.role === 'decision').length === 1)
      return title;
  }
  if (title.kind === 'group') return undefined;
  if (labels(title, decides)) return title;
  if (title.children.some(standsAlone)) return undefined;
  const hasStatus =
    frontMatter.some(({ role }) => role === 'who') || title.body.some(({ text }) => /^\W{0,2}status\W/i.test(text));
  const speaksOfOne = sections.some(
    ({ heading, body, kind }) =>
      (kind === 'group' && heading.depth > 1) ||
      statesDecision(heading.text) ||
      body.some(
        (line) =>
          argues(line.role) ||
          (line.kind !== 'fence' && statesDecision(line.text) && /\b(?:we|i|decided|chosen?)\b/i.test(line.text)),
      ),
  );
  return title.kind === 'stamped' || hasStatus || speaksOfOne ? title : undefined;
}
