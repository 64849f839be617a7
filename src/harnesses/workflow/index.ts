import { mapConcurrently } from '../../collections.js';
import type { Snapshot } from '../../git/snapshot.js';
import { parseDocument, readEntry } from '../../parse/read.js';
import { type Locate, wholeFile } from '../../parse/source.js';
import { listAssignment, Settings } from '../../settings/layers.js';
import { guards } from '../../settings/scale.js';
import type { Harness } from '../harness.js';
import { CHECKS, checksIn } from './steps.js';

const FOLDER = '.github/workflows/';
const KEY = 'workflow.checks';

export const isWorkflow = (path: string): boolean =>
  path.startsWith(FOLDER) && /^[^/]+\.ya?ml$/.test(path.slice(FOLDER.length));

/** All workflows are read as one, so that moving the step to another file is no change. */
export async function resolveWorkflows(snapshot: Snapshot): Promise<Settings> {
  const settings = new Settings();
  settings.define(KEY, guards(CHECKS), []);
  const workflows = (await snapshot.list(FOLDER)).filter(({ path }) => isWorkflow(path));
  const found = await mapConcurrently(workflows, async (entry): Promise<[string, Locate][]> => {
    const { value: source } = await readEntry(snapshot, entry);
    if (!source || !/railcheck/i.test(source.text)) return [];
    const { value: document, problem } = await parseDocument(source, 'yaml');
    const checks = document ? checksIn(document) : [];
    if (problem) settings.problems.push(problem);
    if (problem || checks.length) settings.files.push(entry.path);
    return checks;
  });
  const checks = found.flat();
  if (checks.length)
    settings.assign(
      KEY,
      listAssignment('workflow', checks, () => wholeFile(settings.files[0] as string)),
    );
  return settings;
}

export const workflow: Harness = {
  settings: [
    { prefix: 'workflow', scopes: ({ paths }) => (paths.some(isWorkflow) ? [''] : []), resolve: resolveWorkflows },
  ],
};
