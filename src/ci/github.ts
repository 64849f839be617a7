// GitHub's workflows and composite actions.
import { unique } from '../collections.js';
import { type Document, entriesOf, isRecord, itemsOf, type KeyPath, textIn, valueAt } from '../parse/document.js';
import { isShell, type ShellOptions, shellOptions } from '../parse/shell.js';
import { resolveInside } from '../paths.js';
import { environmentOf, recordOf, textOf, textsByKey, textsOf } from './values.js';
import type { Job, Part, Step, Trigger, Unit, Uses, Workflow } from './workflow.js';

const SECRET =
  /(?<![\w.-])secrets\s*(?:\.\s*([\w-]+)|\[\s*'([\w-]+)'\s*\])|\b(github\.token)\b|(?<![\w.-])secrets\s*[[)]/gi;

function partAt(document: Document, path: KeyPath): Part {
  return { raw: recordOf(document.get(...path)), at: (...below) => document.at(...path, ...below) };
}

function secretsIn(...values: unknown[]): string[] {
  const expressions = JSON.stringify(values).split('${{').slice(1);
  const names = expressions.flatMap((rest) => [...(rest.split('}}', 1)[0] as string).matchAll(SECRET)]);
  return unique(
    names.map(([, name, quoted, token]) => (token ? 'GITHUB_TOKEN' : (name ?? quoted ?? '*').toUpperCase())),
  );
}

function expressionOf(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  const text = textOf(value).replace(/\s+/g, ' ').trim();
  return text.lastIndexOf('${{') === 0 && text.endsWith('}}') ? text.slice(3, -2).trim() : text;
}

function usesOf(raw: unknown): Uses | undefined {
  const written = textIn(raw, 'uses');
  if (!written) return undefined;
  if (written.startsWith('./')) return { name: written, local: resolveInside('', written)?.replace(/\/$/, '') };
  const [name = '', version] = written.split('@', 2);
  return { name: name.toLowerCase(), version };
}

function unitOf(part: Part, inherited: Record<string, string>): Unit {
  const { raw } = part;
  const env = { ...inherited, ...textsByKey(raw.env) };
  const mayFail = expressionOf(raw['continue-on-error']);
  return {
    ...part,
    name: textIn(raw, 'name'),
    condition: expressionOf(raw.if) || undefined,
    mayFail: mayFail === 'false' ? undefined : mayFail || undefined,
    uses: usesOf(raw),
    with: Object.fromEntries(entriesOf(raw.with).map(([name, value]) => [name.toLowerCase(), textOf(value)])),
    env,
    secrets: raw.secrets === 'inherit' ? ['*'] : secretsIn(raw, env),
  };
}

/** With no `shell`, GitHub runs `bash -e`, or PowerShell on Windows. Naming bash adds pipefail. */
function shellOf(shell: string | undefined, runner: string[]): ShellOptions | undefined {
  if (!shell) return runner.some((label) => /^windows/i.test(label)) ? undefined : shellOptions(['-e']);
  if (shell === 'bash' || shell === 'sh') return { errexit: true, pipefail: shell === 'bash' };
  const words = shell.split(/\s+/);
  return words.some(isShell) ? shellOptions(words) : undefined;
}

function matrixOf(matrix: unknown): Record<string, string[]> {
  const rows = [recordOf(matrix), ...itemsOf(valueAt(matrix, ['include']))];
  const values = new Map<string, string[]>();
  for (const [key, value] of rows.flatMap(entriesOf)) {
    if (key !== 'include' && key !== 'exclude')
      values.set(key, unique([...(values.get(key) ?? []), ...textsOf(value)]));
  }
  return Object.fromEntries(values);
}

function permissionsOf(value: unknown): Record<string, string> | undefined {
  if (typeof value === 'string') return { '*': value.replace('-all', '') };
  return isRecord(value) ? textsByKey(value) : undefined;
}

/** A `parallel` group stands for the steps in it. */
function stepPaths(document: Document, list: KeyPath): KeyPath[] {
  return itemsOf(document.get(...list)).flatMap((step, index) =>
    Array.isArray(valueAt(step, ['parallel'])) ? stepPaths(document, [...list, index, 'parallel']) : [[...list, index]],
  );
}

function jobAt(document: Document, path: KeyPath, id: string): Job {
  const job = unitOf(partAt(document, path), textsByKey(document.get('env')));
  const { raw } = job;
  const runsOn = raw['runs-on'];
  const runner = isRecord(runsOn) ? [...textsOf(runsOn.group), ...textsOf(runsOn.labels)] : textsOf(runsOn);
  const steps = stepPaths(document, [...path, 'steps']).map((place): Step => {
    const step = unitOf(partAt(document, place), job.env);
    const setting = (key: string): string | undefined =>
      textIn(step.raw, key) ?? document.text(...path, 'defaults', 'run', key) ?? document.text('defaults', 'run', key);
    return {
      ...step,
      id: textIn(step.raw, 'id'),
      run: step.raw.run === undefined ? undefined : textOf(step.raw.run),
      shell: shellOf(setting('shell'), runner),
      folder: setting('working-directory') ?? '',
      source: document.source,
    };
  });
  return {
    ...job,
    id,
    needs: textsOf(raw.needs),
    permissions: permissionsOf(raw.permissions ?? document.get('permissions')),
    environment: environmentOf(raw.environment),
    runner,
    matrix: matrixOf(valueAt(raw, ['strategy', 'matrix'])),
    steps,
  };
}

function triggersIn(document: Document): Trigger[] {
  const on = document.get('on');
  return (isRecord(on) ? Object.keys(on) : textsOf(on)).map((event, index) => {
    const part = partAt(document, ['on', Array.isArray(on) ? index : event]);
    const filters = Object.entries(part.raw).filter(([, value]) => !isRecord(value));
    return { ...part, event, filters: Object.fromEntries(filters.map(([key, value]) => [key, textsOf(value)])) };
  });
}

export function githubWorkflow(document: Document): Workflow {
  const jobs = entriesOf(document.get('jobs')).map(([id]) => jobAt(document, ['jobs', id], id));
  return {
    ...partAt(document, []),
    format: 'github',
    source: document.source,
    files: [document.source.path],
    triggers: triggersIn(document),
    jobs,
  };
}

export function githubAction(document: Document): Workflow {
  const jobs = document.text('runs', 'using') === 'composite' ? [jobAt(document, ['runs'], 'action')] : [];
  return {
    ...partAt(document, []),
    format: 'action',
    source: document.source,
    files: [document.source.path],
    triggers: [],
    jobs,
  };
}
