import { argues, decides, isIncidental, isKnown, type Role } from './labels.js';
import { hasLabel, introduces, isOutermost, type Line } from './lines.js';
import { isFiledAsDecision, isStamped } from './stamps.js';

/** Lines that belong together: an outermost line, what is nested in it, and the labels that follow it. */
interface Run {
  first: Line;
  lines: Line[];
  roles: Set<Role | undefined>;
}

export function isBoldTitle({ kind, text, role }: Line): boolean {
  if (kind !== 'paragraph' || !text.startsWith('**') || (isKnown(role) && role !== 'decision')) return false;
  return /^\*\*[^*]*[^*:]\*\*(?: ?\([^)]*\))?$/.test(text) && text !== '**Decision**';
}

/** Whether a paragraph heads the lines below it, as a heading would. */
function headsRun({ first, roles }: Run): boolean {
  return first.kind === 'paragraph' && (isBoldTitle(first) || isStamped(first.text) || roles.has('decision'));
}

function labelOpensRun(run: Run, line: Line): boolean {
  const { first, roles } = run;
  const canLead = decides(line.role) || line.role === 'title';
  if (roles.has(line.role)) return canLead || line.role === first.role;
  return (
    canLead &&
    !isKnown(first.role) &&
    !headsRun(run) &&
    (line.role !== 'choice' || first.kind !== 'item' || line.depth === first.depth)
  );
}

function opensRun(run: Run, line: Line): boolean {
  const { first, lines } = run;
  if (line.kind === 'rule' || line.kind === 'header' || line.kind === 'row') return true;
  if (first.kind === 'rule' || first.cells || first.kind === 'fence') return true;
  if (line.kind === 'more') {
    if (isFiledAsDecision(line.text)) return isStamped(first.text) || line.text.startsWith('[');
    return line.role === 'decision' && line.depth <= first.depth && run.roles.has('decision');
  }
  if (!isOutermost(line)) return false;
  if (isBoldTitle(line) || isFiledAsDecision(line.text)) return true;
  if (isKnown(line.role)) return labelOpensRun(run, line);
  const last = lines.at(-1) as Line;
  if (isIncidental(first.role) && ![...run.roles].some(argues)) return true;
  if (line.kind === 'item')
    return (
      !headsRun(run) &&
      !(first.kind === 'paragraph' && hasLabel(last, isKnown) && introduces(last)) &&
      !(first.kind === 'paragraph' && last !== first && last.depth > 0)
    );
  return !(headsRun(run) && (line.role === 'other' || isBoldTitle(first) || introduces(last)));
}

export function runsOf(lines: Line[]): Line[][] {
  const runs: Line[][] = [];
  let run: Run | undefined;
  for (const line of lines) {
    if (!run || opensRun(run, line)) {
      run = { first: line, lines: [], roles: new Set() };
      runs.push(run.lines);
    }
    run.lines.push(line);
    for (const { role } of line.fields) run.roles.add(role);
  }
  return runs;
}
