import type { Snapshot } from '../git/snapshot.js';
import { readEntry } from '../parse/read.js';
import type { Source } from '../parse/source.js';
import { quote } from '../words.js';
import type { Finding } from './finding.js';
import type { Evidence } from './run.js';

export interface Artifact {
  source?: Source;
  /** Why it is no evidence: "is empty". */
  absent?: string;
  /** It is there, but is no text that can be parsed. */
  problem?: Finding;
}

/** Looks inside the snapshot only. `path` is undefined where a checked file names a place outside it. */
export async function readArtifact(snapshot: Snapshot, path: string | undefined): Promise<Artifact> {
  if (path === undefined) return { absent: 'is outside the repository' };
  const entry = await snapshot.entry(path);
  if (!entry) return { absent: 'is not committed' };
  if (entry.kind !== 'file') return { absent: `is a ${entry.kind}, not a file` };
  const { value: source, problem } = await readEntry(snapshot, entry);
  return source && !/\S/.test(source.text) ? { absent: 'is empty' } : { source, problem };
}

export function judgeEvidence(evidence: Evidence, owner: string, implementers: string[] = []): Finding[] {
  const subject = `${evidence.name} of ${owner}`;
  if (evidence.absent) {
    const mend = evidence.mend ?? { help: 'Run the step that produces it, and commit the result.' };
    return [{ rule: 'evidence/missing', at: evidence.at(), message: `${subject} ${evidence.absent}`, ...mend }];
  }
  const findings: Finding[] = [];
  const failure = evidence.failures?.[0];
  if (failure) {
    const [at, claim] = [failure.at(), evidence.at()];
    findings.push({
      rule: 'evidence/failed',
      at,
      message: `${owner} claims success, but ${evidence.name} ${failure.says}`,
      help: 'Mend what failed and verify again before claiming success.',
      related: claim.path === at.path ? [] : [{ at: claim, label: 'claims success' }],
    });
  }
  const author = evidence.authors?.find(({ name }) =>
    implementers.some((one) => one.toLowerCase() === name.toLowerCase()),
  );
  if (author) {
    findings.push({
      rule: 'evidence/self-review',
      at: author.at(),
      message: `${subject} is by ${quote(author.name)}, which also implemented the work`,
      help: 'Have an agent that did not implement it do the review.',
    });
  }
  if (evidence.stale) {
    const { at, why, files } = evidence.stale;
    const help = 'Verify the content as it is now, and commit the new report.';
    findings.push({ rule: 'evidence/stale', at: at(), message: `${subject} ${why}`, help, files });
  }
  return findings;
}
