// The steps of a workflow that run railcheck's check, and what weakens each.

import { holdsOn, outlastsNeeds } from '../../ci/condition.js';
import { localActionOf } from '../../ci/read.js';
import { type Job, jobsNeededBy, type Step, type Unit, type Workflow } from '../../ci/workflow.js';
import type { Snapshot } from '../../git/snapshot.js';
import { flagsIn } from '../../parse/flags.js';
import { loadShell } from '../../parse/shell.js';
import { placeInScript } from '../../parse/shell-place.js';
import type { Locate } from '../../parse/source.js';
import { matchesOf } from '../../words.js';
import { runsThroughTasks } from './tasks.js';

/** Something that lets a check be skipped or pass, and where it is written. */
export type Weakness = [text: string, at: Locate];

/** A step, or a job that calls another workflow, that runs railcheck's check. */
export interface RailcheckStep {
  /** The Action without its version, or "the CLI". */
  name: string;
  at: Locate;
  /** What makes it check more than it does by default, such as "with test-reports". */
  strengths: string[];
  weaknesses: Weakness[];
  /** The conditions of the step, of its job and of the jobs that it waits for. */
  conditions: [condition: string, ...Weakness][];
}

interface Call {
  name: string;
  inputs: Map<string, string>;
  at(input?: string): ReturnType<Locate>;
  weaknesses: Weakness[];
}

/** Inputs and flags that make it check less or something else, or clear what it finds. */
const REDIRECTS = [
  'base',
  'head',
  'all',
  'staged',
  'path',
  'repo',
  'last',
  'policy',
  'approved-by',
  'only',
  'allow-waiting',
  'help',
  'version',
];
/** Inputs and flags that give it more to check. */
const EXTRAS = ['test-reports', 'description', 'agent'];
const CLI = /(^|[/\\])railcheck([@#]\S*)?$/;
const SHORT_FLAGS = new Map([
  ['h', 'help'],
  ['V', 'version'],
]);
/** PowerShell ends with the status of its last command, as a plain shell does. */
const OTHER_SHELL = { errexit: false, pipefail: true };
/** A git command that names another commit. One that makes a branch where it is, or restores files, does not. */
const MOVES_HEAD =
  /(?<!#.{0,200})\bgit +(?:(?:checkout|switch)(?: +(?:-[qfd]|--(?:quiet|force|detach)))*|reset +--hard) +(?![-.]|HEAD(?![~^@]))[^\n;&|]{1,200}/g;
const OF_THE_CHANGE =
  /pull_request\.(head|merge_commit)|head_(ref|sha|branch)|github[._](sha|ref)\b|refs\/pull\/|COMMIT_SHA/i;
const MAX_ACTION_DEPTH = 10;

/** The CLI's flags, as the inputs that the Action would have. Spaces inside an expression do not change it. */
function inputsIn(words: string[]): Map<string, string> {
  return new Map(
    flagsIn(words).map(({ name, values: [value = 'true'] }) => [
      SHORT_FLAGS.get(name) ?? name,
      value.replace(/\s+/g, ''),
    ]),
  );
}

/** A variable of the step may hold flags. */
function withFlagsFrom(env: Step['env'], words: string[]): string[] {
  return words.flatMap((word) => {
    const value = env[/^\$\{?(\w+)\}?$/.exec(word)?.[1] ?? ''];
    return typeof value === 'string' && value.startsWith('-') ? value.split(/\s+/) : word;
  });
}

async function taskCallsIn(step: Step, snapshot: Snapshot): Promise<Call[]> {
  const runs = step.run ? await runsThroughTasks(step, step.shell ?? OTHER_SHELL, snapshot) : [];
  return runs.map(({ args, mute, links }) => ({
    name: 'the CLI',
    inputs: inputsIn(args),
    at: links.at(-1) as Locate,
    weaknesses: mute ? [[mute.isOff ? 'never reached' : 'its failure is ignored', mute.at]] : [],
  }));
}

async function cliCallsIn({ run = '', shell = OTHER_SHELL, env, source, at }: Step): Promise<Call[]> {
  if (!run.includes('railcheck')) return [];
  const script = (await loadShell())(run);
  const commands = script.commands.filter(
    ({ words }) =>
      !/^(echo|printf|true|:)$/.test(words[0] ?? '') && words.some((word) => CLI.test(word)) && words.includes('check'),
  );
  return commands.map((command) => {
    const { ignored, skipped, unknown } = script.fateOf(command, shell, { CI: 'true' });
    const weaknesses: Weakness[] = unknown ? [['in a script that is too long to follow', () => at('run')]] : [];
    if (ignored) {
      const text = ignored.kind === 'unreached' ? 'never reached' : 'its failure is ignored';
      weaknesses.push([text, () => placeInScript(source, at('run'), run, ignored)]);
    }
    if (skipped) {
      const condition = run.slice(skipped.offset, skipped.offset + skipped.length).replace(/[\s;]+/g, ' ');
      weaknesses.push([`depends on ${condition}`, () => placeInScript(source, at('run'), run, skipped)]);
    }
    const place = (flag?: string): ReturnType<Locate> => {
      const offset = flag ? run.indexOf(`--${flag}`, command.offset) : -1;
      return placeInScript(source, at('run'), run, offset === -1 ? command : { offset, length: `--${flag}`.length });
    };
    return { name: 'the CLI', inputs: inputsIn(withFlagsFrom(env, command.words)), at: place, weaknesses };
  });
}

/** This is asked only of workflows that mention railcheck, where "./" is its own Action. */
function actionCallsIn({ uses, with: inputs, at }: Unit): Call[] {
  if (!uses || !(/railcheck/i.test(uses.name) || uses.name === './') || (inputs.command || 'check') !== 'check')
    return [];
  const place = (input?: string): ReturnType<Locate> => (input ? at('with', input) : at());
  return [{ name: uses.name.toLowerCase(), inputs: new Map(Object.entries(inputs)), at: place, weaknesses: [] }];
}

function conditionsOf({ condition, at }: Unit): RailcheckStep['conditions'] {
  return condition ? [[condition, `if: ${condition}`, () => at('if')]] : [];
}

/** A job is skipped with any job that it needs, and a skipped job counts as a success. */
function conditionsOfNeeds(job: Job, workflow: Workflow): RailcheckStep['conditions'] {
  if (outlastsNeeds(job.condition)) return [];
  const needed = jobsNeededBy(job, workflow);
  const missing = job.needs.filter((id) => !needed.some((one) => one.id === id));
  return [
    ...missing.map((id): RailcheckStep['conditions'][number] => [
      'false',
      `needs "${id}", which is no job`,
      () => job.at('needs'),
    ]),
    ...needed
      .flatMap(conditionsOf)
      .map(([condition, text, at]): RailcheckStep['conditions'][number] => [condition, `needs a job with ${text}`, at]),
  ];
}

/** Stricter than for other checks: the later step has to do nothing but fail, whenever this one did. */
function failsOnOutcome({ id }: Step, { steps }: Job): boolean {
  const later = steps.slice(steps.findIndex((step) => step.id === id) + 1);
  const outcome = { [`steps.${id?.toLowerCase()}.outcome`]: 'failure' };
  return later.some(
    ({ condition, run = '', mayFail }) =>
      condition && !mayFail && holdsOn(condition, 'pull_request', outcome) && /^(echo .*\n)*exit 1\s*$/.test(run),
  );
}

/** Without --head the CLI checks the work tree, so whatever puts another commit there redirects it. */
function movesOffChange(call: Call, job: Job, step: Step): Weakness[] {
  if (call.name !== 'the CLI' || call.inputs.has('head')) return [];
  return job.steps.slice(0, job.steps.indexOf(step) + 1).flatMap((one): Weakness[] => {
    const { uses, run = '', with: inputs, source, at } = one;
    const isCheckout = uses?.name === 'actions/checkout' && !inputs.path;
    if (isCheckout && inputs.ref && !OF_THE_CHANGE.test(inputs.ref))
      return [[`after a checkout of ${inputs.ref}`, () => at('with', 'ref')]];
    const before = one === step ? run.slice(0, run.search(/railcheck\S* +check\b|$/)) : run;
    return matchesOf(MOVES_HEAD, before)
      .filter(([text]) => !OF_THE_CHANGE.test(text))
      .map(({ 0: text, index }) => [
        `after ${text.trim()}`,
        () => placeInScript(source, at('run'), run, { offset: index, length: text.length }),
      ]);
  });
}

/** `units` are the job and the steps through which the call is reached. */
function describe(call: Call, units: Unit[], workflow: Workflow): RailcheckStep {
  const isSet = (input: string): boolean => !['', 'false'].includes(call.inputs.get(input) ?? '');
  const failOn = (call.inputs.get('fail-on') || 'error').toLowerCase();
  const weakening = [...(['error', 'warning'].includes(failOn) ? [] : ['fail-on']), ...REDIRECTS].filter(isSet);
  const [job, step] = units as [Job, Step?];
  const lenient = units.filter((unit) => unit.mayFail && !(unit === step && failsOnOutcome(step, job)));
  return {
    name: call.name,
    at: () => call.at(isSet('fail-on') ? 'fail-on' : undefined),
    strengths: [
      ...(failOn === 'warning' ? ['failing on warnings'] : []),
      ...(isSet('org-policy') ? [`with org-policy ${call.inputs.get('org-policy')}`] : []),
      ...EXTRAS.filter(isSet).map((input) => `with ${input === 'agent' ? '--agent' : input}`),
    ],
    weaknesses: [
      ...weakening.map((input): Weakness => [`${input}: ${call.inputs.get(input)}`, () => call.at(input)]),
      ...call.weaknesses,
      ...(step ? movesOffChange(call, job, step) : []),
      ...lenient.map(({ mayFail, at }): Weakness => [`continue-on-error: ${mayFail}`, () => at('continue-on-error')]),
    ],
    conditions: [...units.flatMap(conditionsOf), ...conditionsOfNeeds(job, workflow)],
  };
}

/** What weakens the step on one event. A condition that always holds there is nothing. */
export function weaknessesOn({ weaknesses, conditions }: RailcheckStep, event: string): Weakness[] {
  const doubtful = conditions.filter(([condition]) => holdsOn(condition, event) !== true);
  return [...weaknesses, ...doubtful.map(([, ...weakness]) => weakness)];
}

export async function railcheckStepsIn(workflow: Workflow, snapshot: Snapshot): Promise<RailcheckStep[]> {
  const found: RailcheckStep[] = [];
  const entered = new Set<Workflow>();
  const visit = async (steps: Step[], above: Unit[]): Promise<void> => {
    for (const step of steps) {
      const action = await localActionOf(snapshot, step);
      const inner = action?.jobs[0]?.steps;
      const calls = [...actionCallsIn(step), ...(await cliCallsIn(step)), ...(await taskCallsIn(step, snapshot))];
      found.push(...calls.map((call) => describe(call, [...above, step], workflow)));
      if (!inner || entered.has(action) || above.length > MAX_ACTION_DEPTH) continue;
      entered.add(action);
      await visit(inner, [...above, step]);
    }
  };
  for (const job of workflow.jobs) {
    found.push(...actionCallsIn(job).map((call) => describe(call, [job], workflow)));
    await visit(job.steps, [job]);
  }
  return found;
}
