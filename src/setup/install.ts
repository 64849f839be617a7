import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openTree } from '../change/open.js';
import { resolveWorkflows } from '../checks/railcheck-step/resolve.js';
import { unique } from '../collections.js';
import { logPathsOf } from '../facts/facts.js';
import { followLink } from '../git/links.js';
import type { Repository } from '../git/repository.js';
import type { Snapshot } from '../git/snapshot.js';
import type { HarnessFolder } from '../harnesses/harness.js';
import { HARNESSES, harnessesOf } from '../harnesses/index.js';
import { chooseLog } from '../logs/choose.js';
import { folderOf, nameOf } from '../paths.js';
import { readPolicy } from '../policies.js';
import { DEFAULT_POLICY, POLICY_PATHS } from '../policy/policy.js';
import { scopesHolding } from '../settings/source.js';
import { addToFile, editFile, linkOn } from './edit-file.js';
import { type AgentName, STOP_HOOKS, withStopHook } from './stop-hooks.js';
import { checkWorkflow, INSTRUCTION_TITLE, instruction, NEW_LOG, policyFile, refreshWorkflow } from './templates.js';

const WORKFLOW = '.github/workflows/railcheck.yml';

export interface Choices {
  action: string;
  solo: boolean;
  assumeAgent: boolean;
  hooks: AgentName[];
}

export interface Written {
  path: string;
  outcome: 'created' | 'extended' | 'kept' | 'skipped, a link';
}

/** Whether a harness takes settings from CLAUDE.md, which it does only while there is no AGENTS.md. */
async function readsClaudeFile(snapshot: Snapshot): Promise<boolean> {
  const sources = HARNESSES.flatMap(({ settings }) => settings);
  const all = await Promise.all(sources.map((source) => source.resolve(snapshot, '', DEFAULT_POLICY)));
  return all.some(({ files, bearsOn }) => files.length > 0 && bearsOn?.includes('CLAUDE.md'));
}

async function instructionFiles(snapshot: Snapshot): Promise<string[]> {
  const [agents, claude] = await Promise.all([snapshot.entry('AGENTS.md'), snapshot.entry('CLAUDE.md')]);
  const wouldHide = !agents && claude && (await readsClaudeFile(snapshot));
  const paths = [...(wouldHide ? [] : ['AGENTS.md']), ...(claude ? ['CLAUDE.md'] : [])];
  // Agents follow links, and one of these files is often a link to the other.
  const targets = await Promise.all(paths.map(async (path) => followLink(snapshot, await snapshot.entry(path))));
  return unique(paths.map((path, index) => targets[index]?.path ?? path));
}

async function addStopHook(root: string, agent: AgentName): Promise<Written> {
  const hook = STOP_HOOKS[agent];
  const written: Written = { path: hook.file, outcome: linkOn(root, hook.file) ? 'skipped, a link' : 'kept' };
  if (written.outcome !== 'kept') return written;
  // Without --no-install, npx would download whatever the registry has under this name.
  const program = existsSync(join(root, 'node_modules/.bin/railcheck')) ? 'npx --no-install railcheck' : 'railcheck';
  await editFile(root, hook.file, (source, bytes) => {
    const edited = withStopHook(hook, `${program} hook ${agent}`, source, String(bytes ?? ''));
    if (edited) written.outcome = bytes ? 'extended' : 'created';
    return edited;
  });
  return written;
}

export async function install(repo: Repository, { action, solo, assumeAgent, hooks }: Choices): Promise<Written[]> {
  const { snapshot } = await openTree(repo, undefined);
  const [policy, workflows, entries] = await Promise.all([
    readPolicy(snapshot),
    resolveWorkflows(snapshot),
    snapshot.list(''),
  ]);
  const log = await chooseLog(snapshot, policy, logPathsOf(policy));
  const folders = harnessesOf(policy).flatMap(({ folder }) => folder ?? []);
  // A harness may hide its folder from git, so the disk is asked too.
  const scopesOf = ({ marker }: HarnessFolder): string[] =>
    unique([
      ...scopesHolding(
        entries.map(({ path }) => path),
        [marker],
      ),
      ...(existsSync(join(repo.root, marker)) ? [''] : []),
    ]);

  const written: Written[] = [];
  const write = async (
    path: string,
    addition: (text: string, exists: boolean) => string | undefined,
  ): Promise<void> => {
    if (linkOn(repo.root, path)) return void written.push({ path, outcome: 'skipped, a link' });
    let outcome: Written['outcome'] = 'kept';
    await addToFile(repo.root, path, ({ text }, exists) => {
      const added = addition(text, exists);
      if (added === undefined) return undefined;
      outcome = exists ? 'extended' : 'created';
      return text ? `${text}${text.endsWith('\n') ? '' : '\n'}\n${added}` : added;
    });
    written.push({ path, outcome });
  };
  const create = (path: string, content: string): Promise<void> =>
    write(path, (_text, exists) => (exists ? undefined : content));

  const workflow = workflows.files.find((path) => path.startsWith(folderOf(WORKFLOW))) ?? WORKFLOW;
  await create(workflow, checkWorkflow(action));
  await create('.github/workflows/railcheck-refresh.yml', refreshWorkflow(action, nameOf(workflow)));
  await create(policy.path ?? POLICY_PATHS[0], policyFile(solo, assumeAgent));
  if (/\.md$/i.test(log.for('')) && !(await snapshot.entry(log.for('')))) await create(log.for(''), NEW_LOG);
  const text = instruction(
    log.for(''),
    folders.some((folder) => folder.mode && scopesOf(folder).length),
  );
  const files = await instructionFiles(snapshot);
  for (const path of files) {
    const imports = (old: string): boolean => path !== files[0] && old.includes('@AGENTS.md');
    await write(path, (old) => (old.includes(INSTRUCTION_TITLE) || imports(old) ? undefined : text));
  }
  for (const folder of folders) {
    const lines = folder.unignore?.join('\n');
    for (const scope of lines ? scopesOf(folder) : []) {
      await write(`${scope}.gitignore`, (old) =>
        old.includes(lines as string)
          ? undefined
          : `# railcheck reads these records, so they have to be committed.\n${lines}\n`,
      );
    }
  }
  for (const agent of hooks) written.push(await addStopHook(repo.root, agent));
  return written;
}
