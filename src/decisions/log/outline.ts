import { decides, type Role, roleOf } from './labels.js';
import type { Line } from './lines.js';
import { isBlank, isStamped, withoutDates, withoutStamp } from './wording.js';

/** What a heading's own words make it. */
type Kind = 'field' | 'group' | 'aside' | 'stamped' | 'titled';

export interface Section {
  heading: Line;
  kind: Kind;
  /** For a field. */
  role?: Role;
  body: Line[];
  children: Section[];
}

const ASIDE =
  /^\W{0,4}(?:governance|(?:\w+ ){0,2}(?:template|format)(?: for .*| \(.*\))?|how to .*|usage|instructions|guidelines|legend|(?:\w+ )?index|(?:table of )?contents|about(?: this .*)?|overview|introduction|when to .*|open questions|pending decisions|see also|change ?log|plantilla|formato|模板|目录)\W{0,3}$/i;
const GROUP =
  /decisions\b|decision[ _-]?(?:log|journal|record|register|history)s?\W*$|^(?:phase|sprint|session|milestone|iteration|week|v)\W?[\d.]*$|^\W*(?:log|entries|active|archived?|history|superseded)\W*$|decisiones|decisões|entscheidungen|decyzje|décisions|решения|决策(?:日志|记录)/i;

function classify(heading: Line): Pick<Section, 'kind' | 'role'> {
  const { text } = heading;
  const name = withoutStamp(text);
  if (isStamped(text)) {
    const isDateOnly = isBlank(withoutDates(text).replace(/[[\]()]/g, ''));
    return { kind: isDateOnly ? 'group' : 'stamped' };
  }
  const role = roleOf(name);
  if (role !== 'other' && role !== 'title' && name.split(' ').length < 7) return { kind: 'field', role };
  if (decides(heading.role)) return { kind: 'stamped' };
  if (
    heading.role &&
    heading.role !== 'other' &&
    heading.role !== 'title' &&
    heading.role !== 'detail' &&
    heading.role !== 'meta'
  )
    return { kind: 'field', role: heading.role };
  if (ASIDE.test(name)) return { kind: 'aside' };
  return { kind: GROUP.test(withoutDates(name)) ? 'group' : 'titled' };
}

/** The tree of headings. The root holds what precedes the first. */
export function outlineOf(lines: Line[]): Section {
  const heading: Line = { kind: 'heading', line: 0, text: '', depth: 0, quoted: false, fields: [] };
  const root: Section = { heading, kind: 'group', body: [], children: [] };
  const open = [root];
  for (const line of lines) {
    if (line.kind !== 'heading' || line.quoted) {
      (open.at(-1) as Section).body.push(line);
      continue;
    }
    const { kind, role } = classify(line);
    const section: Section = { heading: line, kind, role, body: [], children: [] };
    while ((open.at(-1) as Section).heading.depth >= line.depth) open.pop();
    (open.at(-1) as Section).children.push(section);
    open.push(section);
  }
  return root;
}

export function linesOf(section: Section): Line[] {
  return [section.heading, ...section.body, ...section.children.flatMap(linesOf)];
}
