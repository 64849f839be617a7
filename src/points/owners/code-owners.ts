import type { Change } from '../../change/change.js';
import type { TextChange } from '../../change/text-change.js';
import { surplus } from '../../collections.js';
import { globMatcher, type Matcher } from '../../glob.js';
import type { Source } from '../../parse/source.js';
import { listOf, plural } from '../../words.js';
import { type Edit, firstLineDifference, movedPaths } from '../edits.js';

interface OwnerRule {
  pattern: string;
  /** Sorted. None leaves the files without an owner. */
  owners: string[];
  matches: Matcher;
  line: number;
}

/** As in .gitignore, a pattern with no inner slash matches at any depth. "docs/*" leaves deeper folders out. */
function matcherFor(pattern: string): Matcher {
  const glob = (/\/./.test(pattern) ? pattern : `**/${pattern}`).replace(/^\/|\/$/g, '') || '**';
  return globMatcher(glob.endsWith('/*') && pattern !== '*' ? [glob] : [glob, `${glob}/**`]);
}

function rulesIn(source: Source | undefined): OwnerRule[] {
  return (source?.text.split('\n') ?? []).flatMap((text, index) => {
    const [pattern, ...owners] = text.replace(/(^|\s)#.*/, '').match(/(?:\\ |\S)+/g) ?? [];
    if (!pattern) return [];
    const sorted = owners.map((owner) => owner.toLowerCase()).sort();
    return { pattern, owners: sorted, matches: matcherFor(pattern.replaceAll('\\ ', ' ')), line: index + 1 };
  });
}

/** The rules that are added, removed or out of their old order. Only files that they match can change hands. */
function differingRules(old: OwnerRule[], now: OwnerRule[]): OwnerRule[] {
  const keyOf = ({ pattern, owners }: OwnerRule): string => [pattern, ...owners].join(' ');
  const split = (rules: OwnerRule[], others: OwnerRule[]): [kept: OwnerRule[], only: OwnerRule[]] => {
    const keys = new Set(others.map(keyOf));
    return [rules.filter((rule) => keys.has(keyOf(rule))), rules.filter((rule) => !keys.has(keyOf(rule)))];
  };
  const [[keptOld, removed], [kept, added]] = [split(old, now), split(now, old)];
  const keptKeys = keptOld.map(keyOf);
  return [...removed, ...added, ...kept.filter((rule, index) => keyOf(rule) !== keptKeys[index])];
}

export async function codeOwnersEdit(text: TextChange, change: Change): Promise<Omit<Edit, 'path'>> {
  const [old, now] = [rulesIn(text.before), rulesIn(text.after)];
  // GitLab's sections each pick an owner of their own, so there the last match does not decide alone.
  if ([...old, ...now].some(({ pattern }) => /^\^?\[/.test(pattern))) {
    const difference = firstLineDifference(text);
    if (difference) return { does: 'changes who owns files', at: difference.at };
  }
  const differing = differingRules(old, now);
  const paths = differing.length ? (await change.head.list('')).map(({ path }) => path) : [];
  const handovers = paths
    .filter((path) => differing.some(({ matches }) => matches(path)))
    .map((path) => ({
      path,
      from: old.findLast((one) => one.matches(path)),
      to: now.findLast((one) => one.matches(path)),
    }))
    .filter(({ from, to }) => String(from?.owners ?? []) !== String(to?.owners ?? []))
    // To name the owner of a new file takes it from nobody.
    .filter(
      ({ path, to }) =>
        !(to?.owners.length && change.file(path) && !change.file(path)?.before && !movedPaths(change).has(path)),
    );
  // Dot files come first in git, and say least about a project.
  const first = handovers.find(({ path }) => !path.startsWith('.')) ?? handovers[0];
  if (!first) return { does: 'leaves the owners of every file as they were', low: true };
  const { path, from, to } = first;
  const [had, has] = [from?.owners ?? [], to?.owners ?? []];
  const [lost, gained] = [surplus(had, has, String), surplus(has, had, String)];
  const names = (owners: string[]): string => listOf(owners, 'and', 4) || 'nobody';
  const files = handovers.length > 1 ? `${path} and ${plural(handovers.length - 1, 'more file')}` : path;
  const isByNewRule = to && differing.includes(to);
  const at = isByNewRule ? text.after?.atLine(to.line) : from && text.before?.atLine(from.line);
  if (had.length && !lost.length) return { does: `adds ${names(gained)} to the owners of ${files}`, at };
  if (has.length && !gained.length) return { does: `takes ${names(lost)} from the owners of ${files}`, at };
  return { does: `hands ${files} from ${names(lost)} to ${names(gained)}`, at };
}
