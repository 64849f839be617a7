import type { Change } from '../change/change.js';
import { CannotRun } from '../errors.js';
import type { Snapshot } from '../git/snapshot.js';
import { parseDocument, type Read, readSource } from '../parse/read.js';
import type { Source } from '../parse/source.js';
import { DEFAULT_POLICY, POLICY_PATHS, type Policies, type Policy } from './policy.js';
import { withSameFiles } from './sections.js';
import type { Vocabulary } from './vocabulary.js';

/** Where other tools keep their config, so that a policy may be put there by mistake. */
const MISPLACED = ['.railcheck.yml', '.railcheck.yaml', '.github/.railcheck.yml'];

async function parsePolicy(path: string, read: Read<Source>, vocabulary: Vocabulary): Promise<Policy> {
  // The validator loads while the text is parsed, and only where there is a policy.
  const [{ value, problem }, { compilePolicy }] = await Promise.all([
    read.value ? parseDocument(read.value, 'yaml') : { value: undefined, problem: read.problem },
    import('./compile.js'),
  ]);
  return value ? compilePolicy(value, vocabulary) : { ...DEFAULT_POLICY, path, problems: problem ? [problem] : [] };
}

export async function policyAt(snapshot: Snapshot, vocabulary: Vocabulary): Promise<Policy> {
  for (const path of POLICY_PATHS) {
    const read = await readSource(snapshot, path);
    if (read.value || read.problem) return parsePolicy(path, read, vocabulary);
  }
  return DEFAULT_POLICY;
}

/** A policy that the user names stands outside the change, so a fault in it stops the run. */
export async function namedPolicy(path: string, vocabulary: Vocabulary, snapshot: Snapshot): Promise<Policy> {
  const read = await readSource(snapshot, path);
  if (!read.value && !read.problem) throw new CannotRun(`There is no policy file at ${path}.`);
  const policy = await parsePolicy(path, read, vocabulary);
  const [problem] = policy.problems;
  if (problem) throw new CannotRun(`${path}:${problem.at.line}: ${problem.message}. ${problem.help}`);
  return policy;
}

export function misplacedPolicyNotes(change: Change): string[] {
  return MISPLACED.filter((path) => change.file(path)?.after).map(
    (path) => `${path}: the policy is read only from ${POLICY_PATHS[0]}.`,
  );
}

export async function policiesAround(change: Change, vocabulary: Vocabulary, given?: Policy): Promise<Policies> {
  const rules = given ?? (await policyAt(change.rules, vocabulary));
  if (!POLICY_PATHS.some(change.file)) return { rules, before: rules, after: rules };
  const sides = await Promise.all([policyAt(change.base, vocabulary), policyAt(change.head, vocabulary)]);
  const [before, after] = withSameFiles(vocabulary.sections, ...sides);
  return { rules, before, after };
}
