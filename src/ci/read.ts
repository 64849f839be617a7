// Reads CI files from a snapshot. Each is parsed once, whoever asks.

import { formatOfCi, GITLAB_FILE, WORKFLOW_FOLDER } from '../change/ci-paths.js';
import { cached } from '../collections.js';
import type { Snapshot } from '../git/snapshot.js';
import { Document } from '../parse/document.js';
import { type Read, readDocument, readSource } from '../parse/read.js';
import { asFolder } from '../paths.js';
import { githubAction, githubWorkflow } from './github.js';
import { gitlabPipeline, includesOf } from './gitlab.js';
import type { Step, Workflow } from './workflow.js';

/** GitLab's own limit. */
const MAX_INCLUDES = 150;
const workflows = new WeakMap<Snapshot, Map<string, Promise<Read<Workflow>>>>();

async function parse(snapshot: Snapshot, path: string): Promise<Read<Workflow>> {
  const { value: document, problem } = await readDocument(snapshot, path, 'yaml');
  if (!document) return { problem };
  const format = formatOfCi(path);
  if (format !== 'gitlab') return { value: (format === 'action' ? githubAction : githubWorkflow)(document) };
  const included = new Set(includesOf(document));
  const documents: Document[] = [document];
  for (const other of included) {
    const read = await readDocument(snapshot, other, 'yaml');
    if (read.problem) return { problem: read.problem };
    if (!read.value || documents.length > MAX_INCLUDES) continue;
    documents.unshift(read.value);
    for (const next of includesOf(read.value)) included.add(next);
  }
  return { value: gitlabPipeline(documents) };
}

/** A workflow, an action's file or GitLab's file, by its path. */
export function readWorkflow(snapshot: Snapshot, path: string): Promise<Read<Workflow>> {
  const byPath = workflows.get(snapshot) ?? new Map<string, Promise<Read<Workflow>>>();
  workflows.set(snapshot, byPath);
  return cached(byPath, path, () => parse(snapshot, path));
}

/** A pipeline of Azure, CircleCI or Buildkite. A script beside it is one step. */
export async function readPipeline(snapshot: Snapshot, path: string): Promise<Read<Workflow>> {
  const { otherPipeline } = await import('./pipeline.js');
  if (/\.ya?ml$/.test(path)) {
    const { value, problem } = await readDocument(snapshot, path, 'yaml');
    return { value: value && otherPipeline(value), problem };
  }
  const { value, problem } = await readSource(snapshot, path);
  const shell = path.endsWith('.ps1') ? 'pwsh' : /\.(ba)?sh$|\/[a-z-]+$/.test(path) && 'bash';
  const steps = shell ? [{ [shell]: value?.text }] : [];
  return { value: value && otherPipeline(new Document(value, steps, () => new Map())), problem };
}

/** The paths of GitHub's workflows and of GitLab's file. */
export async function workflowPaths(snapshot: Snapshot): Promise<string[]> {
  const [entries, gitlab] = await Promise.all([snapshot.list(WORKFLOW_FOLDER), snapshot.entry(GITLAB_FILE)]);
  const paths = entries.map(({ path }) => path).filter((path) => formatOfCi(path) === 'github');
  return gitlab ? [...paths, GITLAB_FILE] : paths;
}

/** The action of this repository that a step uses. */
export async function localActionOf(snapshot: Snapshot, { uses }: Step): Promise<Workflow | undefined> {
  if (uses?.local === undefined) return undefined;
  const read = (name: string): Promise<Read<Workflow>> => readWorkflow(snapshot, asFolder(uses.local as string) + name);
  return (await read('action.yml')).value ?? (await read('action.yaml')).value;
}
