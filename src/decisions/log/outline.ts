import { type HeadingKind, headingKind, headingRole } from './heading-kinds.js';
import { argues, decides, isReason, type Role } from './labels.js';
import { bareHeading, type Line } from './lines.js';
import { withoutStamp } from './stamps.js';

export interface Section {
  heading: Line;
  /** The heading's text without its number, id and date. */
  name: string;
  kind: HeadingKind;
  /** The lines up to the next heading of any level. */
  body: Line[];
  parent: Section | undefined;
  children: Section[];
}

/** Whether a label opens one of the section's own lines, or is one of its sub-headings. */
export function labels({ body, children }: Section, test: (role: Role | undefined) => boolean): boolean {
  for (const line of body) if (test(line.role)) return true;
  for (const { kind, heading } of children) if (kind === 'field' && test(heading.role)) return true;
  return false;
}

function isArguingField({ kind, heading }: Section): boolean {
  return kind === 'field' && argues(heading.role);
}

/** A label is a title after all when it has fields of its own, or there is nothing that it could be a field of. */
function isTitleAfterAll(section: Section, amongFields: boolean, amongDecisions: boolean): boolean {
  const { heading, name } = section;
  if (decides(heading.role)) return false;
  const opensWithLabel = section.body[0]?.role !== undefined;
  if (opensWithLabel && labels(section, (role) => role === 'decision') && labels(section, isReason)) return true;
  if (heading.role === 'reason')
    return section.parent?.kind === 'group' && name.split(' ').length > 2 && !amongDecisions;
  return !amongFields && name !== heading.text && heading.role === 'detail';
}

/** Corrects the kinds that a heading's words alone get wrong. */
function reconsider({ kind, children }: Section): void {
  if (!children.some((child) => child.kind === 'field')) return;
  const amongFields = children.some(isArguingField);
  const [only, second] = children.filter(({ heading }) => decides(heading.role));
  for (const child of children) {
    if (child.kind !== 'field' || !isTitleAfterAll(child, amongFields, only !== undefined)) continue;
    child.kind = 'titled';
    child.heading = bareHeading(child.heading, child.heading.text);
  }
  // A lone "Decision: use X" between "Context" and "Consequences" is a field.
  if (only && !second && amongFields && kind !== 'group') only.kind = 'field';
}

function sectionOf(line: Line, parent: Section | undefined): Section {
  const name = withoutStamp(line.text);
  const kind = headingKind(line, name);
  const heading = kind === 'field' && !line.role ? bareHeading(line, line.text, headingRole(line, name)) : line;
  return { heading, name, kind, body: [], parent, children: [] };
}

/** The sections in file order. The first has no heading of its own and holds what precedes any. */
export function outlineOf(lines: Line[]): Section[] {
  let open = sectionOf(bareHeading({ line: 0, depth: 0 }, ''), undefined);
  const sections = [open];
  for (const line of lines) {
    if (line.kind !== 'heading' || line.quoted) {
      open.body.push(line);
      continue;
    }
    let parent = open;
    while (parent.parent && parent.heading.depth >= line.depth) parent = parent.parent;
    open = sectionOf(line, parent);
    parent.children.push(open);
    sections.push(open);
  }
  for (const section of sections) reconsider(section);
  return sections;
}
