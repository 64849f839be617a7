import { headingRole } from './gather.js';
import { argues, decides, isKnown, type Role } from './labels.js';
import { hasLabel, type Line } from './lines.js';
import { idOf, isStamped, withoutDatesAndIds, withoutStamp } from './stamps.js';

/** What a heading's own words make it. An `aside` is about the log itself; a `stamped` one has a date, an id or "Decision:". */
type Kind = 'field' | 'date' | 'group' | 'aside' | 'stamped' | 'titled';

export interface Section {
  heading: Line;
  kind: Kind;
  body: Line[];
  parent: Section | undefined;
  children: Section[];
}

const ASIDE =
  /^\W{0,4}(?:governance|(?:(?:entry|decision|record|log|adr|new|the) ){0,2}(?:templates?|format|index|guidelines)(?: (?:for|of) .*|\W+\w+\)| \(.*\))?|how to (?:use|add|log|record|write|read).*|usage|instructions|(?:status )?legend|(?:table of )?contents|quick reference|about(?: this .*)?|overview|introduction|when to .*|open (?:questions|items|issues)|future decisions.*|see also|related links|(?:change|revision) ?(?:log|history)|plantilla|modelo(?: \w+)?|formato|模板|目录|目次)\W{0,3}$|\(open questions\)/i;
const GROUP =
  /decisions\W*$|^\W{0,4}(?:\S+ ){0,3}decisions(?: \W|:| (?:log|made|register|for|from|by)\b)|(?:^|[^a-z])decision[ _-]?(?:log|journal|records|register|history)s?(?:\W*$| [^\w\s])|^(?:phase|sprint|session|milestone|iteration|week|v)\W?[\d.]*$|^\W*(?:log|entries|active|archived?|history|superseded)\W*$|decisiones|decisões|entscheidungen|decyzj[ei]|décisions|решени[яй]|决策(?:日志|记录)/i;
const MAX_HEADING_LENGTH = 300;
const FIELD_WORDS = 6;

function kindOf(heading: Line): Kind {
  const text = heading.text.slice(0, MAX_HEADING_LENGTH);
  if (isStamped(text)) {
    const isDateOnly = !idOf(text) && /^\W*(?:\([^)]*\)|decisions|session ?\d*)?\W*$/i.test(withoutStamp(text));
    return isDateOnly && !/[^\0-\u2bff]|[\u0400-\u04ff]/.test(withoutStamp(text).replace(/\(.*\)|（.*）/, ''))
      ? 'date'
      : 'stamped';
  }
  const role = headingRole(heading);
  if (heading.role && heading.fields[0]?.value) {
    if (decides(role)) return 'stamped';
    if (role === 'reason' || role === 'alternatives' || /^status/i.test(text)) return 'field';
  } else if (isKnown(role) && role !== 'title' && (role === 'reason' || text.split(' ').length <= FIELD_WORDS))
    return 'field';
  const name = withoutStamp(text);
  if (!name || (GROUP.test(withoutDatesAndIds(name)) && !ASIDE.test(name))) return 'group';
  return ASIDE.test(name) ? 'aside' : 'titled';
}

/** A field heading becomes the label that it is. */
function labelled(heading: Line): Line {
  if (heading.role) return heading;
  const role = headingRole(heading);
  return { ...heading, role, fields: [{ role, value: '' }] };
}

/** "Decision: use X" between "Context" and "Consequences" is a field, not an entry. */
function foldDecisionHeading({ kind, children }: Section): void {
  if (kind === 'group' || children.length < 2) return;
  const [only, ...others] = children.filter(({ heading }) => decides(heading.role));
  if (only && others.length === 0 && children.some((child) => child.kind === 'field' && argues(child.heading.role)))
    only.kind = 'field';
}

/** The sections in file order. The first has no heading and holds what precedes any. */
export function outlineOf(lines: Line[]): Section[] {
  const heading: Line = {
    kind: 'heading',
    line: 0,
    text: '',
    depth: 0,
    quoted: false,
    cells: undefined,
    fields: [],
    role: undefined,
  };
  let open: Section = { heading, kind: 'group', body: [], parent: undefined, children: [] };
  const sections = [open];
  for (const line of lines) {
    if (line.kind !== 'heading' || line.quoted) {
      open.body.push(line);
      continue;
    }
    let parent = open;
    while (parent.parent && parent.heading.depth >= line.depth) parent = parent.parent;
    const kind = kindOf(line);
    open = { heading: kind === 'field' ? labelled(line) : line, kind, body: [], parent, children: [] };
    parent.children.push(open);
    sections.push(open);
  }
  sections.forEach(foldDecisionHeading);
  return sections;
}

/** Whether a label opens one of the section's own lines, or is one of its sub-headings. */
export function labels({ body, children }: Section, test: (role: Role | undefined) => boolean): boolean {
  return (
    body.some((line) => test(line.role)) ||
    children.some(({ kind, heading }) => kind === 'field' && hasLabel(heading, test))
  );
}
