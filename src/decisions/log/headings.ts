// Which headings are entries, and which only group them.
import { argues, decides, explains, isIncidental, isKnown } from './labels.js';
import { hasLabel, isOutermost, type Line } from './lines.js';
import { labels, type Section } from './outline.js';
import { isBoldTitle } from './runs.js';
import { isFiledAsDecision, withoutStamp } from './stamps.js';
import { listsDecisions } from './tables.js';
import { statesDecision } from './wording.js';

/** A `list` is a title over bullets: its siblings tell whether it is one entry or a topic. */
type Verdict = 'entry' | 'group' | 'list';

const TOPIC_WORDS = 3;

/** Whether the section is an entry even inside another. */
export function standsAlone(section: Section): boolean {
  if (section.kind === 'field' || section.kind === 'group') return false;
  const isMarked = section.kind === 'stamped' || labels(section, decides);
  return isMarked && (labels(section, explains) || (section.kind === 'stamped' && labels(section, decides)));
}

function namesTopic({ heading }: Section): boolean {
  const name = withoutStamp(heading.text);
  return name.split(' ').length <= TOPIC_WORDS && !statesDecision(name);
}

function isOneLiner(line: Line): boolean {
  return (
    isFiledAsDecision(line.text) ||
    (line.fields.length > 1 && !explains(line.role) && hasLabel(line, (role) => role === 'reason'))
  );
}

/** Whether the body is made of entries in shapes of their own. */
function holdsEntries({ body, kind }: Section): boolean {
  const parts = body.filter((line) => (isOutermost(line) && !isIncidental(line.role)) || line.kind === 'header');
  const [first] = parts;
  if (!first) return false;
  if (parts.some((line) => line.kind === 'header' && listsDecisions(line)))
    return !parts.some(({ role }) => argues(role));
  if (first.kind === 'item' && isOneLiner(first)) return kind !== 'stamped' || parts.length > 1;
  if (isBoldTitle(first) && kind !== 'stamped')
    return (
      parts.filter(isBoldTitle).length > 1 &&
      !parts.slice(0, 1).some(({ role }) => role) &&
      body.filter(({ role }) => role === 'decision').length !== 1
    );
  return false;
}

/** A date or a group's name heads an entry when exactly one decision lies below it. */
function holdsOneDecision(section: Section): boolean {
  const { body, children, kind, heading } = section;
  if (heading.depth < (kind === 'date' ? 1 : 2) || children.some((child) => child.kind !== 'field')) return false;
  const first = body.find((line) => !isIncidental(line.role) && line.kind !== 'rule');
  const count =
    body.filter(({ role }) => role === 'decision').length +
    children.filter(({ heading }) => heading.role === 'decision').length;
  if (count > 1 || (first && (isBoldTitle(first) || isFiledAsDecision(first.text)))) return false;
  if (kind === 'group') return count === 1 && first !== undefined && argues(first.role);
  return first ? first.kind === 'paragraph' || argues(first.role) : count === 1;
}

function verdictOn(section: Section): Verdict {
  const { kind, body, children, heading } = section;
  if (kind === 'field' || holdsEntries(section)) return 'group';
  if (kind === 'date' || kind === 'group') return holdsOneDecision(section) ? 'entry' : 'group';
  if (kind === 'aside') return labels(section, decides) && !/templ|^\W*format/i.test(heading.text) ? 'entry' : 'group';
  if (labels(section, (role) => role === 'decision' || role === 'choice')) return 'entry';
  const hasEntriesBelow = children.some(
    (child) =>
      standsAlone(child) ||
      child.kind === 'date' ||
      (child.kind !== 'field' && labels(child, decides)) ||
      (child.kind === 'stamped' && kind !== 'stamped'),
  );
  if (hasEntriesBelow) return heading.depth > 1 && labels(section, (role) => role === 'reason') ? 'entry' : 'group';
  if (kind === 'stamped') return 'entry';
  if (heading.depth === 1) {
    const isOneOfMany = section.parent?.children[0] !== section;
    if (!isOneOfMany || children.length > 0)
      return labels(section, (role) => role === 'reason') &&
        body.every((line) => line.kind !== 'item' || isKnown(line.role) || line.depth > 1)
        ? 'entry'
        : 'group';
  }
  if (labels(section, argues) || body.some(({ role }) => isIncidental(role))) return 'entry';
  if (children.some((child) => child.kind === 'field')) return 'entry';
  const blocks = body.filter((line) => isOutermost(line) || line.kind === 'header');
  if (children.length > 0 && (blocks.length === 0 || (children.length > 1 && namesTopic(section)))) return 'group';
  if (statesDecision(withoutStamp(heading.text))) return 'entry';
  if (blocks.length === 0) return 'group';
  return blocks.every((line) => line.kind === 'item') ? 'list' : 'entry';
}

/** The sections among `siblings` that are entries. */
export function entriesAmong(siblings: Section[]): Section[] {
  const entries: Section[] = [];
  const lists: Section[] = [];
  for (const section of siblings) {
    const verdict = verdictOn(section);
    if (verdict !== 'group') (verdict === 'entry' ? entries : lists).push(section);
  }
  const areTopics = lists.length >= entries.length && lists.filter(namesTopic).length * 2 >= lists.length;
  return areTopics ? entries : entries.concat(lists);
}
