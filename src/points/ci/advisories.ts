// The known vulnerabilities that a scanner is newly told to pass over, in its own list.
import type { Change } from '../../change/change.js';
import type { FileChange } from '../../git/snapshot.js';
import { listOf, matchesOf, spaces } from '../../words.js';
import type { Escalation } from './review.js';

export const ADVISORY = /\b(?:CVE|GHSA|GO|RUSTSEC|PYSEC)(?:-\w{4,7}){2,3}/gi;

export async function ignoredAdvisories(file: FileChange, change: Change): Promise<Escalation[]> {
  const { before, after } = (await change.text(file)) ?? {};
  if (!after) return [];
  const idsIn = (text = ''): Map<string, number> => {
    const code = text.replace(/(^|\s)#.*/g, spaces);
    return new Map(matchesOf(ADVISORY, code).map(({ 0: id, index }) => [id, index]));
  };
  const known = idsIn(before?.text);
  const fresh = [...idsIn(after.text)].filter(([id]) => !known.has(id));
  if (!fresh[0]) return [];
  const ids = fresh.map(([id]) => id);
  const words = `tells a scanner to ignore the ${ids.length > 1 ? 'advisories' : 'advisory'} ${listOf(ids, 'and', 3)}`;
  const at = after.atOffset(fresh[0][1], fresh[0][0].length);
  return [{ path: file.path, subject: file.path, words, at, topics: ['advisories'] }];
}
