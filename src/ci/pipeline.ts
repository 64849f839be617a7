// The pipelines of Azure, CircleCI and Buildkite. They nest jobs in many ways, so each part is told by its keys.
import { cached } from '../collections.js';
import { type Document, entriesOf, isRecord, itemsOf, type KeyPath, textIn, valueAt } from '../parse/document.js';
import { environmentOf, recordOf, textOf, textsByKey, textsOf } from './values.js';
import type { Import, Job, Step, Trigger, Workflow } from './workflow.js';

const SCRIPTS = ['script', 'bash', 'pwsh', 'powershell', 'run', 'command', 'commands', 'inlineScript'];
const GUARDS = ['condition', 'if', 'when', 'unless', 'filters', 'branches'];
const NEEDS = ['dependsOn', 'requires', 'depends_on'];
const EVENTS = { trigger: 'push', pr: 'pull_request', schedules: 'schedule' };
const ENTRY = /(^|\/)(azure-pipelines?[^/]*|config|pipeline[^/]*)\.ya?ml$/;
/** An input that names one of Azure's service connections, or a cloud role. */
const CONNECTION = /(service-?connection|connectedservice|subscription$|credentials$|^role(.arn)?$)/;

/** What the parts above hand down. */
interface Scope {
  id: string;
  guards: string[];
  needs: string[];
  mayFail?: string;
  env: Record<string, string>;
}

/** Azure's `$(a.b)` would be a command to the shell's grammar. */
function asShell(value: unknown): string {
  return textOf(value).replace(/\$\(([\w.-]+)\)/g, (_, name: string) => `\${${name.replace(/\W/g, '_')}}`);
}

function variablesOf({ variables, env, environment, deployment }: Record<string, unknown>): Record<string, string> {
  const listed = itemsOf(variables).map((one) => [textIn(one, 'name') ?? '', recordOf(one).value]);
  const all = [...listed, ...[variables, env, deployment ? {} : environment].flatMap(entriesOf)];
  return Object.fromEntries(all.map(([name, value]) => [name, asShell(value)]));
}

/** The name of the job that begins here. In CircleCI it is written twice: with its steps, and where a workflow runs it. */
function jobNameAt(path: KeyPath, raw: Record<string, unknown>): string | undefined {
  const [top, , list] = path;
  const isCircle =
    top === 'workflows'
      ? list === 'jobs' && path.length === 5
      : (top === 'jobs' || top === 'commands') && path.length === 2;
  if (isCircle && typeof path.at(-1) === 'string') return String(path.at(-1));
  const keys = path.at(-2) === 'steps' ? ['key', 'label'] : ['job', 'deployment', 'stage'];
  return keys.map((key) => textIn(raw, key)).find(Boolean);
}

/** The script, the task, the template, the orb's command or the plugin that an item of a list stands for. */
function stepAt(document: Document, path: KeyPath, { env, guards, mayFail }: Scope): Step | undefined {
  const value = document.get(...path);
  const raw = typeof value === 'string' ? { [value]: null } : recordOf(value);
  const [only, ...others] = Object.keys(raw);
  const isNamed =
    !others.length &&
    /steps$|^plugins$|^jobs$/i.test(String(path.at(-2))) &&
    !/^(\$|when$|unless$|steps$)/.test(only ?? '$');
  const inner = ['inputs', 'parameters', ...(isNamed ? [only as string] : [])].find((key) => isRecord(raw[key])) ?? '';
  const script = [[], [inner]]
    .flatMap((above) => SCRIPTS.map((key) => [...above, key]))
    .find((key) => !isRecord(valueAt(raw, key)) && valueAt(raw, key) && !(raw.task && key[1] === 'command'));
  const name = textIn(raw, 'task') ?? textIn(raw, 'template') ?? (isNamed && !script ? only : undefined);
  if (!script && (!name || (isNamed && path.at(-2) === 'jobs' && !raw.template && !name.includes('/'))))
    return undefined;
  const inputs = entriesOf(raw[inner]).filter(([key, one]) => key !== script?.[1] && typeof one !== 'object');
  const given = Object.fromEntries(inputs.map(([key, one]) => [key.toLowerCase(), asShell(one)]));
  const isPowerShell = /p(ower)?sh|powershell|pwsh|pscore/i.test(`${script} ${name} ${given.scripttype}`);
  const spelt: Record<string, KeyPath | undefined> = { run: script, with: [inner], if: ['condition'], uses: [] };
  return {
    raw,
    at: (key = '', ...below) => document.at(...path, ...(spelt[key] ?? [key]), ...below),
    run: script && textsOf(valueAt(raw, script)).map(asShell).join('\n'),
    shell: isPowerShell ? undefined : { errexit: true, pipefail: false },
    uses: name && !script ? { name: name.replace(/[@#].*/, '').toLowerCase() } : undefined,
    condition: guards.join(' && ') || undefined,
    mayFail,
    folder: textIn(raw, 'workingDirectory') ?? given.working_directory ?? '',
    source: document.source,
    with: given,
    env: { ...env, ...variablesOf(recordOf(raw[inner])) },
    secrets: Object.keys(given).flatMap((key) =>
      CONNECTION.test(key) && given[key] ? `the connection ${given[key]}` : [],
    ),
  };
}

function secretsOf(raw: Record<string, unknown>): string[] {
  const groups = itemsOf(raw.variables).flatMap((one) => textIn(one, 'group') ?? []);
  return [
    ...groups.map((name) => `the variable group ${name}`),
    ...(raw.dockerfile ? [] : textsOf(raw.context)).map((name) => `the context ${name}`),
    ...(isRecord(raw.secrets) ? Object.values(textsByKey(raw.secrets)) : textsOf(raw.secrets)),
  ];
}

function jobsIn(document: Document): Job[] {
  const jobs = new Map<string, Job>();
  const walk = (path: KeyPath, outer: Scope, stepGuards: string[]): void => {
    const value = document.get(...path);
    const raw = recordOf(value);
    const name = jobNameAt(path, raw);
    const branch = /^\$\{\{\s*(?:else)?if (.*)\}\}$/.exec(String(path.at(-1)))?.[1]?.trim();
    const own = [...(branch ? [branch] : []), ...GUARDS.flatMap((key) => textOf(raw[key]) || [])];
    const guards = [...stepGuards, ...own];
    const scope: Scope = {
      id: name ?? outer.id,
      guards: name ? [...outer.guards, ...guards] : outer.guards,
      needs: [...outer.needs, ...NEEDS.flatMap((key) => textsOf(raw[key]))],
      mayFail: raw.continueOnError || raw.soft_fail ? 'true' : outer.mayFail,
      env: { ...outer.env, ...variablesOf(raw) },
    };
    const step =
      typeof path.at(-1) === 'number' ? stepAt(document, path, { ...scope, guards: name ? [] : guards }) : undefined;
    const secrets = step?.uses ? [] : secretsOf(raw);
    if (name || step || secrets.length) {
      const job = cached(jobs, scope.id, () => emptyJob(document, path, scope.id));
      job.raw[path.join('.')] = value;
      job.secrets.push(...secrets);
      if (step) job.steps.push(step);
      if (name) {
        job.condition = [job.condition, ...scope.guards].filter(Boolean).join(' && ') || undefined;
        job.needs.push(...scope.needs);
        job.environment = raw.deployment ? environmentOf(raw.environment) : undefined;
        job.at = (key = '') =>
          document.atKey(
            ...path,
            ...({ if: GUARDS, needs: NEEDS }[key] ?? [key]).filter((one) => one in raw).slice(0, 1),
          );
      }
    }
    const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(raw);
    for (const key of keys) walk([...path, key], scope, name ? [] : guards);
  };
  walk([], { id: '', guards: [], needs: [], env: {} }, []);
  return [...jobs.values()];
}

function emptyJob(document: Document, path: KeyPath, id: string): Job {
  const at = (): ReturnType<Job['at']> => document.atKey(...path);
  return { raw: {}, at, id, with: {}, env: {}, secrets: [], needs: [], runner: [], matrix: {}, steps: [] };
}

/** A pipeline runs on every push unless it says otherwise. A template does not run by itself. */
function triggersIn(document: Document): Trigger[] {
  const isTemplate =
    !['pr', 'pool', 'schedules', 'workflows'].some((key) => document.get(key)) && !ENTRY.test(document.source.path);
  return Object.entries(EVENTS).flatMap(([key, event]) => {
    const value = document.get(key) ?? (key === 'trigger' && !isTemplate ? {} : 'none');
    const lists = ['branches', 'tags'].flatMap((kind): [string, unknown][] => [
      [
        kind,
        Array.isArray(value) && kind === 'branches' && key !== 'schedules' ? value : valueAt(value, [kind, 'include']),
      ],
      [`${kind}-ignore`, valueAt(value, [kind, 'exclude'])],
    ]);
    const filters = Object.fromEntries(lists.flatMap(([kind, list]) => (list ? [[kind, textsOf(list)]] : [])));
    return value === 'none' ? [] : { raw: {}, at: (...below: KeyPath) => document.at(key, ...below), event, filters };
  });
}

/** Orbs, repositories of templates, and plugins, but for the service's own. */
function importsIn(document: Document, jobs: Job[]): Import[] {
  const at =
    (...path: KeyPath): Import['at'] =>
    () =>
      document.at(...path);
  const plugins = jobs.flatMap(({ steps }) =>
    steps.map((step) => ({
      name: /^.*(?=#)/.exec(Object.keys(step.raw)[0] ?? '')?.[0] ?? '',
      at: () => step.at('uses'),
    })),
  );
  return [
    ...entriesOf(document.get('orbs')).map(([key, orb]) => ({
      name: textOf(orb).replace(/@.*/, ''),
      at: at('orbs', key),
    })),
    ...itemsOf(document.get('resources', 'repositories')).map((one, index) => ({
      name: textIn(one, 'name') ?? '',
      at: at('resources', 'repositories', index),
    })),
    ...plugins,
  ].filter(({ name }) => /^(?!circleci\/|buildkite)[\w.:-]+\//.test(name));
}

export function otherPipeline(document: Document): Workflow {
  const { source, value } = document;
  const jobs = jobsIn(document);
  return {
    raw: recordOf(value),
    at: (...path) => document.at(...path),
    format: 'other',
    source,
    files: [source.path],
    triggers: isRecord(value) && jobs.length ? triggersIn(document) : [],
    jobs,
    imports: importsIn(document, jobs),
  };
}
