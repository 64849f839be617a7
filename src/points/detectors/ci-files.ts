// Tells a change's CI files from its other YAML, so that nothing more is loaded for a change that has none.
import type { Change } from '../../change/change.js';
import { GITLAB_FILE } from '../../change/ci-paths.js';
import { isSpecimen } from '../../change/file-kinds.js';
import { takesEffect } from '../../change/in-effect.js';
import { mapConcurrently, oncePer } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import { readSource } from '../../parse/read.js';
import type { Escalation } from '../ci/review.js';
import { roleOf } from '../roles.js';

/** Whether a file may be CI. Only its content, or the files that include it, can tell for sure. */
export function mayBeCi(path: string, change: Change): boolean {
  if (/\.ya?ml$/.test(path)) return !isSpecimen(path) || roleOf(path) === 'ci';
  return change.isProduct(path) && roleOf(path) === 'ci';
}

/** Azure's pipelines may lie anywhere, and are told by their keys. */
async function isAzures(file: FileChange, change: Change): Promise<boolean> {
  const text = takesEffect(file.path) ? await change.text(file) : undefined;
  const holds = (key: RegExp): boolean => [text?.before, text?.after].some((one) => one && key.test(one.text));
  return (
    (holds(/^(trigger|pr|pool|stages|jobs|steps|extends):/m) &&
      holds(/^[ \t]*(- (task: \w+@\d|stage:|job:|deployment:|template:)|vmImage:)/m)) ||
    (holds(/^(trigger|pr|pool):/m) && holds(/^[ \t]*- (script|bash|pwsh|powershell|checkout):/m))
  );
}

async function includedByGitlab({ head }: Change): Promise<string[]> {
  if (!(await readSource(head, GITLAB_FILE)).value?.text.includes('include')) return [];
  return (await (await import('../../ci/read.js')).readWorkflow(head, GITLAB_FILE)).value?.files ?? [];
}

/** The change's CI files, and what escalates in them. */
export const ciOf = oncePer(async (change: Change): Promise<{ paths: Set<string>; escalations: Escalation[] }> => {
  const candidates = change.files.filter(({ path }) => mayBeCi(path, change));
  const included = await includedByGitlab(change);
  const isCi = await mapConcurrently(
    candidates,
    async (file) => roleOf(file.path) === 'ci' || included.includes(file.path) || isAzures(file, change),
  );
  const files = candidates.filter((_, index) => isCi[index]);
  const escalations = files.length ? await (await import('../ci/files.js')).escalationsIn(files, included, change) : [];
  return { paths: new Set(files.map(({ path }) => path)), escalations };
});
