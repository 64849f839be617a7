// The steps of a workflow that run an agent, each as a member with its inputs and flags as keys.

import { githubWorkflow } from '../../ci/github.js';
import type { Step } from '../../ci/workflow.js';
import type { Snapshot } from '../../git/snapshot.js';
import { type Document, entriesOf, itemsOf, type KeyPath, valueAt } from '../../parse/document.js';
import { type Flag, flagsIn, splitArguments } from '../../parse/flags.js';
import { parseDocument, readDocument } from '../../parse/read.js';
import { type Location, Source } from '../../parse/source.js';
import { nameOf, resolveInside } from '../../paths.js';
import type { MemberPart } from '../../settings/table.js';
import { sandboxModeNamed } from '../kinds/codex-profiles.js';
import { splitNames } from '../kinds/rows.js';
import { sortedText } from '../kinds/sorted-text.js';
import { View } from './view.js';

/** Gathers a step's settings from its inputs, its flags and the files that they name. */
class StepSettings {
  readonly files: string[] = [];
  private readonly values = new Map<string, unknown>();
  private readonly places = new Map<string, () => Location>();

  constructor(
    readonly step: Step,
    private readonly snapshot: Snapshot,
  ) {
    for (const [input, text] of Object.entries(step.with))
      if (text.trim()) this.set(input, text.trim(), this.at(input));
    this.set('uses', [step.uses?.name], () => step.at('uses'));
  }

  /** Where an input is, or the line of it that has `needle`. */
  at(input: string, needle = ''): () => Location {
    return () => {
      const start = this.step.at('with', input);
      const { source } = this.step;
      const lines = (this.step.with[input] ?? '').split(/\s+/).length + 1;
      for (let line = start.line; needle && line <= start.line + lines; line++) {
        if (source.lineText(line).includes(needle)) return source.atLine(line, needle);
      }
      return start;
    };
  }

  set(key: string, value: unknown, at: () => Location): void {
    if (value === undefined) return;
    this.values.set(key, value);
    this.places.set(key, at);
  }

  has(key: string, value: unknown): boolean {
    return this.values.get(key) === value;
  }

  add(key: string, entries: unknown[], at: (entry: unknown) => () => Location): void {
    const list = itemsOf(this.values.get(key));
    for (const entry of entries) this.places.set(`${key}\0${list.push(entry) - 1}`, at(entry));
    if (list.length) this.set(key, list, this.places.get(`${key}\0${0}`) as () => Location);
  }

  /** JSON that is written in place, or in a file of the repository. */
  async json(text: string): Promise<unknown> {
    // An expression may stand where JSON wants a value, or inside a string.
    if (/^[{[]/.test(text))
      return (await parseDocument(new Source('', text.replace(/\$\{\{.*?\}\}/g, '0')), 'jsonc')).value?.value;
    const path = resolveInside('', text.replace(/^\$\{\{\s*github\.workspace\s*\}\}\//, ''));
    if (path) this.files.push(path);
    return path ? (await readDocument(this.snapshot, path, 'jsonc')).value?.value : undefined;
  }

  document(): Document {
    const at = ([key, index]: KeyPath): Location =>
      (this.places.get(`${key}\0${index}`) ?? this.places.get(sortedText(key)))?.() ?? this.step.at('uses');
    return new View(this.step.source, Object.fromEntries(this.values), at);
  }
}

function stepsUsing(action: RegExp, gather: (settings: StepSettings) => Promise<void> | void) {
  return async (document: Document, path: string, snapshot: Snapshot): Promise<MemberPart[]> => {
    // The source of a compiled agentic workflow is judged instead.
    if (path.endsWith('.lock.yml')) return [];
    const parts: MemberPart[] = [];
    for (const job of githubWorkflow(document).jobs) {
      for (const [index, step] of job.steps.filter(({ uses }) => action.test(uses?.name ?? '')).entries()) {
        const settings = new StepSettings(step, snapshot);
        await gather(settings);
        const name = [nameOf(path).replace(/\.ya?ml$/, ''), job.id, ...(index ? [step.id ?? index + 1] : [])].join('/');
        const text = [path, job.id, ...Object.entries(step.with).map((input) => input.join(': '))].join('\n');
        parts.push({ name, document: settings.document(), text, bearsOn: settings.files });
      }
    }
    return parts;
  };
}

/** The flags that the inputs of the action's beta release became. */
const BETA_INPUTS = {
  max_turns: 'max-turns',
  allowed_tools: 'allowedTools',
  disallowed_tools: 'disallowedTools',
  mcp_config: 'mcp-config',
};

/** The flag that each list under `permissions` amounts to. In a workflow nobody can answer, so asking is refusing. */
const PERMISSION_LISTS = {
  allow: 'allowedTools',
  ask: 'disallowedTools',
  deny: 'disallowedTools',
  additionalDirectories: 'add-dir',
};

async function applyClaudeFlag(settings: StepSettings, { name, values }: Flag, input: string): Promise<void> {
  const at = settings.at(input, `--${name}`);
  const [first = ''] = values;
  const flag = name.replace('-tools', 'Tools');
  if (flag === 'max-turns' || flag === 'max-budget-usd' || flag === 'permission-mode') settings.set(flag, first, at);
  if (flag === 'dangerously-skip-permissions') settings.set('permission-mode', 'bypassPermissions', at);
  if (flag === 'allowedTools' || flag === 'disallowedTools' || flag === 'add-dir') {
    settings.add(flag, splitNames(values.join(' ')), (entry) => settings.at(input, sortedText(entry)));
  }
  for (const text of flag === 'mcp-config' ? values : []) {
    // A file that is not in the repository counts by its name.
    const servers =
      valueAt(await settings.json(text), ['mcpServers']) ?? (text.startsWith('{') ? 'unreadable JSON' : text);
    settings.add(flag, [servers], () => at);
  }
  if (flag !== 'settings') return;
  const file = await settings.json(first);
  settings.set('settings', file ?? {}, at);
  const permissions = new Map(entriesOf(valueAt(file, ['permissions'])));
  settings.set('permission-mode', permissions.get('defaultMode'), at);
  for (const [list, key] of Object.entries(PERMISSION_LISTS)) {
    settings.add(key, itemsOf(permissions.get(list)), (entry) => settings.at(input, sortedText(entry)));
  }
}

export const claudeActionSteps = stepsUsing(
  /^anthropics\/claude-code-(base-)?action(\/base-action)?$/,
  async (settings) => {
    const inputs = settings.step.with;
    for (const [input, name] of Object.entries({ settings: 'settings', ...BETA_INPUTS })) {
      const text = inputs[input]?.trim();
      if (text) await applyClaudeFlag(settings, { name, values: [text] }, input);
    }
    const flags = flagsIn(splitArguments(inputs.claude_args ?? ''));
    // Skipping permissions beats any mode, wherever it stands.
    const isSkip = ({ name }: Flag): number => Number(name === 'dangerously-skip-permissions');
    for (const flag of flags.toSorted((one, other) => isSkip(one) - isSkip(other)))
      await applyClaudeFlag(settings, flag, 'claude_args');
  },
);

const FULL_ACCESS = 'danger-full-access';
const SANDBOX_FLAGS = new Map([
  ['full-auto', 'workspace-write'],
  ['yolo', FULL_ACCESS],
  ['dangerously-bypass-approvals-and-sandbox', FULL_ACCESS],
]);

export const codexActionSteps = stepsUsing(/^openai\/codex-action$/, async (settings) => {
  const inputs = settings.step.with;
  const text = inputs['codex-args']?.trim() ?? '';
  const words = text.startsWith('[') ? itemsOf(await settings.json(text)).map(sortedText) : splitArguments(text);
  for (const { name, values } of flagsIn(words)) {
    const at = settings.at('codex-args', name);
    const [first, assigned] = (values[0] ?? '').replaceAll('"', '').split(/\s*=\s*/);
    // "-c key=value" sets any key of the config.
    const [key = '', value] = /^(c|config)$/.test(name) ? [first, assigned] : [name, first];
    const sandbox = /^(s|sandbox(_mode)?|default_permissions)$/.test(key) ? value : SANDBOX_FLAGS.get(key);
    if (sandbox && !settings.has('sandbox', FULL_ACCESS)) settings.set('sandbox', sandboxModeNamed(sandbox), at);
    if (key === 'add-dir') settings.add(key, values, () => at);
    if (key === 'sandbox_workspace_write.network_access') settings.set('network_access', value, at);
    if (key.startsWith('mcp_servers.')) settings.add('mcp_servers', [key.split('.')[1]], () => at);
  }
});
