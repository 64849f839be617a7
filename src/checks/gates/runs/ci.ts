// The checks that a workflow runs: on which events, and whether they can fail it.
import { isHeeded, outlastsNeeds } from '../../../ci/condition.js';
import { readWorkflow } from '../../../ci/read.js';
import { type Job, jobsNeededBy, type Step, type Unit, type Workflow } from '../../../ci/workflow.js';
import { asFolder } from '../../../paths.js';
import { quote } from '../../../words.js';
import type { Side } from '../sides.js';
import { leniencyOf, lostInBackground, type Place, type Values, within } from './conditions.js';
import type { Expander } from './expand.js';
import { asPromised } from './names.js';
import { type Gate, REACH, type Route, type Run, startAt, surest } from './run.js';
import { ACTIONS } from './tools.js';
import { reachOf } from './triggers.js';

/** Values that differ between the copies of a job, and not in what those check. */
const PLATFORM =
  /version|^(os|node|python|go|ruby|php|java|rust|toolchain|arch|target|platform|runner)$|shard|index|total/i;
const SET_UP_ACTION =
  /^(actions|docker|codecov)\/|setup|install|cache|checkout|upload|download|toolchain|comment|report|publish/;
const WRITES_RESULT = /GITHUB_(ENV|OUTPUT)/;
const MAX_COPIES = 16;
const MAX_DEPTH = 6;

async function read(side: Side, path: string): Promise<Workflow | undefined> {
  return side.accept(path, await readWorkflow(side.ownerOf(path).snapshot, path));
}

function fill(text: string, values: Values): string {
  return text.replace(/\$\{\{ *([\w.-]+) *\}\}/g, (whole, name) =>
    Object.hasOwn(values, name) ? (values[name] as string) : whole,
  );
}

function prefixed(prefix: string, record: Values, values: Values): Values {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [`${prefix}.${name}`, fill(value, values)]));
}

/** The step's script, or the command that its action is known to run. */
function commandOf({ uses, run, with: inputs }: Step): string | undefined {
  const [command, input = ''] = ACTIONS.get(uses?.name ?? '') ?? [];
  if (command === undefined) return run;
  const more = input === 'command' ? inputs.args : inputs['only-new-issues'] === 'true' ? '--new' : '';
  return `${command} ${inputs[input] ?? ''} ${more ?? ''}`;
}

function copiesOf(step: Step, { matrix }: Job, values: Values): Values[] {
  const written = [step.run, step.folder, ...Object.values(step.with)].join('\n');
  let copies = [values];
  for (const [key, options] of Object.entries(matrix)) {
    if (PLATFORM.test(key) || !written.includes(`matrix.${key}`)) continue;
    copies = copies
      .flatMap((copy) => options.map((option) => ({ ...copy, [`matrix.${key}`]: option })))
      .slice(0, MAX_COPIES);
  }
  return copies;
}

/** A step that is named like a check may only call curl or docker. It then goes by its own name. */
function namedByStep(runs: Run[], name: string): Run[] {
  return asPromised(runs, name, true).map((run, index) =>
    run === runs[index] || /\.\w+$|^\.\/| /.test(run.tool.name)
      ? run
      : { ...run, tool: { ...run.tool, name: `the step ${quote(name)}`, isStep: true } },
  );
}

class WorkflowReader {
  constructor(private readonly expander: Expander) {}

  async job(job: Job, workflow: Workflow, outer: Place): Promise<Run[]> {
    const waited = outlastsNeeds(job.condition) ? [] : jobsNeededBy(job, workflow);
    const place = [...waited, job].reduce((around, one) => within(around, one, one), outer);
    const heeded = job.mayFail && isHeeded(job, workflow.jobs);
    const mute = surest(place.route.mute, heeded ? undefined : leniencyOf(job, job, workflow));
    const retried = job.raw.retry ? () => job.at('retry') : place.route.retried;
    const inside = { ...place, route: { ...place.route, mute, retried } };
    if (job.uses) return this.called(job, inside);
    const runs: Run[] = [];
    for (const step of job.steps) {
      for (const values of copiesOf(step, job, inside.values)) {
        runs.push(...(await this.step(step, job, workflow, { ...inside, values })));
      }
    }
    return runs;
  }

  private async step(step: Step, job: Job, workflow: Workflow, outer: Place): Promise<Run[]> {
    const place = within(outer, step, job);
    const values = { ...place.values, ...prefixed('env', step.env, place.values) };
    const heeded = (step.mayFail || WRITES_RESULT.test(step.run ?? '')) && isHeeded(step, job.steps);
    const mute = surest(
      place.route.mute,
      heeded ? undefined : leniencyOf(step, job, workflow),
      lostInBackground(step, job, workflow),
    );
    const route = { ...routeAt(place), mute, env: { ...place.route.env, ...step.env } };
    const text = commandOf(step);
    if (text === undefined) return this.called(step, { ...place, route, values });
    const script = {
      text: fill(text, values),
      source: step.source,
      at: () => (step.uses ? step.at('uses') : step.at('run')),
      // What is not a POSIX shell is read for its commands, and passes a failure on unless it ends with "exit 0".
      shell: step.shell ?? { errexit: !/\bexit 0\s*$/.test(text) || /LASTEXITCODE|\$\?/i.test(text), pipefail: true },
      folder: fill(step.with['working-directory'] ?? step.folder, values),
    };
    const retried = /retry/.test(step.uses?.name ?? '') ? script.at : route.retried;
    const runs = namedByStep(await this.expander.script(script, { ...route, retried }), step.name ?? '');
    // The step may write its failure down for a later one to act on.
    return heeded && WRITES_RESULT.test(text) ? runs.map((run) => ({ ...run, mute })) : runs;
  }

  /** A local action or workflow is followed. Any other may be a check. */
  private async called(unit: Unit, place: Place): Promise<Run[]> {
    const { uses } = unit;
    if (!uses || (uses.local === undefined && SET_UP_ACTION.test(uses.name))) return [];
    const route = { ...routeAt(place), links: [...place.route.links, () => unit.at('uses')] };
    const paths = /\.ya?ml$/.test(uses.local ?? '')
      ? [uses.local as string]
      : ['action.yml', 'action.yaml'].map((name) => asFolder(uses.local ?? '') + name);
    let called: Workflow | undefined;
    for (const path of uses.local === undefined || place.depth > MAX_DEPTH ? [] : paths)
      called ??= await read(this.expander.side, path);
    if (!called?.jobs.length)
      return namedByStep(asPromised([this.expander.opaque(uses.name, route)], uses.name, true), unit.name ?? '');
    const inner = { ...place, route, values: prefixed('inputs', unit.with, place.values), depth: place.depth + 1 };
    const runs: Run[] = [];
    for (const job of called.jobs) runs.push(...(await this.job(job, called, inner)));
    return runs;
  }
}

function routeAt({ route, triggers }: Place): Route {
  const reach = Math.max(REACH.byHand, ...triggers.map(reachOf));
  return { ...route, reach, triggers: triggers.filter((trigger) => reachOf(trigger) === REACH.beforeMerge) };
}

/** With `alone`, a workflow or an action that only others call is read as if a pull request did. */
export async function runsInWorkflow(expander: Expander, path: string, alone: boolean): Promise<Run[]> {
  const workflow = await read(expander.side, path);
  if (!workflow) return [];
  const own = workflow.triggers.filter(({ event }) => event !== 'workflow_call');
  const isCalled = workflow.format === 'action' || own.length < workflow.triggers.length;
  if (isCalled && !alone && !own.some((trigger) => reachOf(trigger) > REACH.byHand)) return [];
  const triggers =
    isCalled && alone ? [...workflow.triggers, { ...workflow, event: 'pull_request', filters: {} }] : own;
  const conditions = [
    ...own.flatMap(({ at, filters }) => [...Object.keys(filters).map((key) => () => at(key)), () => at()]),
    () => workflow.at('on'),
  ];
  const reader = new WorkflowReader(expander);
  const runs: Run[] = [];
  for (const job of workflow.jobs) {
    const systems = ['windows', 'macos']
      .filter((name) => JSON.stringify([job.runner, job.matrix]).includes(name))
      .join();
    const gate: Gate = { kind: 'ci', id: `${path} ${job.id}`, label: `the job "${job.id}"`, path, systems };
    runs.push(
      ...(await reader.job(job, workflow, {
        route: { ...startAt(gate, ''), conditions },
        triggers,
        values: {},
        depth: 0,
      })),
    );
  }
  return runs;
}
