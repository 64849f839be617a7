import type { Change } from '../change/change.js';
import { isWorkflow, resolveWorkflows } from '../harnesses/workflow/index.js';
import { POLICY_PATHS } from '../policy/policy.js';

/**
 * Whether the change adds the very workflow that is running, to a base that had no rules to break.
 * `workflowRef` is "owner/repo/path@ref".
 */
export async function isAdoption(change: Change, workflowRef: string, repository: string): Promise<boolean> {
  if (!workflowRef.toLowerCase().startsWith(`${repository.toLowerCase()}/`)) return false;
  const path = /^(.*?\.ya?ml)@/.exec(workflowRef.slice(repository.length + 1))?.[1] ?? '';
  const file = change.file(path);
  if (!file?.after || file.before) return false;
  // A workflow that goes as this one comes may have run railcheck under a name that is not known here.
  if (change.files.some((one) => isWorkflow(one.path) && !one.after)) return false;
  const [workflows, ...rules] = await Promise.all([
    resolveWorkflows(change.rules),
    ...[path, ...POLICY_PATHS].map((one) => change.rules.entry(one)),
  ]);
  return !workflows.files.length && !rules.some(Boolean);
}
