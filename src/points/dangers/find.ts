import type { Change } from '../../change/change.js';
import { takesEffect } from '../../change/in-effect.js';
import type { TextChange } from '../../change/text-change.js';
import { groupBy, mapConcurrently } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import { matchesOf } from '../../words.js';
import { roleOf } from '../roles.js';
import { type DangerousStatement, readDangerChange } from './read.js';

/** A list of what is forbidden, or the dump of a schema, which first drops what it then creates. */
const ONLY_LISTS = /(deny|block|black)[-_]?list|(^|\/)db\/\w*structure\.sql$/i;

const MAKES_A_BRANCH = /\bgit (?:checkout -[bB]|switch -[cC]) (\S+)/g;
const SHARED_BRANCH = /(base|default|main)_?branch|(?<![\w/-])(main|master|develop|trunk)(?![\w/-])/i;

/** A workflow that keeps a branch of its own up to date, as one that opens pull requests does. */
function renewsOwnBranch({ kind, at }: DangerousStatement, text: TextChange): boolean {
  if (kind !== 'danger.push' || roleOf(at.path) !== 'ci') return false;
  const line = text.after?.lineText(at.line) ?? '';
  const pushes = line.slice(line.indexOf('push'));
  const made = matchesOf(MAKES_A_BRANCH, text.after?.text ?? '').map(([, name = '']) => name.replace(/["'{}]/g, ''));
  const words = pushes.replace(/["'{}]/g, '').split(/[ :]/);
  const isMade = made.some((name) => words.includes(name) || words.at(-1) === 'HEAD');
  const isLeased = line.includes('--force-with-lease') && /\$\{?\w*branch/i.test(line);
  return (isMade || isLeased) && !SHARED_BRANCH.test(pushes) && !made.some((name) => SHARED_BRANCH.test(name));
}

/** The dangerous statements that a change adds. One that moved between files is not new. */
export async function addedDangers(suspects: FileChange[], change: Change): Promise<DangerousStatement[]> {
  const files = suspects.filter(({ path }) => takesEffect(path) && !ONLY_LISTS.test(path));
  const changes = await mapConcurrently(files, async (file) => {
    const text = await change.text(file);
    if (!text) return { added: [], removed: [] };
    const { added, removed } = await readDangerChange(text);
    return { added: added.filter((one) => !renewsOwnBranch(one, text)), removed };
  });
  const moved = groupBy(
    changes.flatMap(({ removed }) => removed),
    (whole) => whole,
  );
  return changes.flatMap(({ added }) => added).filter(({ whole }) => !moved.get(whole)?.pop());
}
