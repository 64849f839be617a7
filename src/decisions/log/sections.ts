import { type Draft, gatherFields, textOf } from './draft.js';
import { decides, type Role } from './labels.js';
import { isOutermost, type Line } from './lines.js';
import { looseDrafts } from './loose.js';
import { linesOf, type Section } from './outline.js';
import { isBlank, isStamped } from './wording.js';

function has({ body, children }: Section, test: (role: Role | undefined) => boolean): boolean {
  return body.some((line) => test(line.role)) || children.some((child) => test(child.role));
}

const argues = (role: Role | undefined): boolean => decides(role) || role === 'reason' || role === 'context';

function standsAlone(section: Section): boolean {
  if (section.kind === 'field') return false;
  return section.kind === 'stamped' || (has(section, decides) && has(section, (role) => role === 'reason'));
}

function isEntry(section: Section): boolean {
  const { kind, body, children, heading } = section;
  if (heading.depth === 0) return false;
  if (kind === 'aside') return false;
  if (kind === 'group')
    return (
      heading.depth > 1 &&
      body.filter((line) => decides(line.role)).length === 1 &&
      decides(body.find((line) => line.role !== 'meta')?.role)
    );
  if (has(section, argues)) return true;
  if (children.some((child) => standsAlone(child) || has(child, decides))) return false;
  if (kind === 'stamped') return true;
  if (heading.depth === 1) return false;
  if (has(section, (role) => role === 'meta' || role === 'who')) return true;
  const outermost = body.filter(isOutermost);
  if (outermost.length === 0) return false;
  return !(
    outermost.every((line) => line.kind === 'item') &&
    (heading.text.split(' ').length < 3 || outermost.some((line) => isStamped(line.text)))
  );
}

function readEntry(head: Section, siblings: Section[], drafts: Draft[]): void {
  const apart = head.children.filter(standsAlone);
  const parts = [...head.children.filter((child) => !standsAlone(child)), ...siblings];
  const body = parts.length ? [...head.body, ...parts.flatMap(linesOf)] : head.body;
  const isField = head.kind === 'field';
  const fields = gatherFields(isField ? [head.heading, ...body] : body);
  if (!isField || fields.some(({ role, value }) => decides(role) && !isBlank(value))) {
    drafts.push({
      line: head.heading.line,
      shape: 'heading',
      title: isField ? '' : head.heading.text,
      fields,
      text: `${head.heading.text}\n${textOf(body)}`,
    });
  }
  readSections(apart, drafts);
}

function readSections(sections: Section[], drafts: Draft[]): void {
  for (let at = 0; at < sections.length; at++) {
    const section = sections[at] as Section;
    if (section.kind === 'field' ? argues(section.role) : isEntry(section)) {
      const siblings: Section[] = [];
      let decided = decides(section.role) || has(section, decides);
      for (
        let next = sections[at + 1];
        next?.kind === 'field' && !(decided && next.role === 'decision');
        next = sections[at + 1]
      ) {
        decided ||= decides(next.role);
        siblings.push(next);
        at++;
      }
      readEntry(section, siblings, drafts);
    } else {
      if (section.kind !== 'aside') for (const draft of looseDrafts(section.body)) drafts.push(draft);
      readSections(section.children, drafts);
    }
  }
}

export function sectionDrafts(root: Section): Draft[] {
  const drafts: Draft[] = [];
  readSections([root], drafts);
  return drafts;
}

export function hasAlternativesLabel(lines: Line[]): boolean {
  return lines.some((line) => line.role === 'alternatives');
}
