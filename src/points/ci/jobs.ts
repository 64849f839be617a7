// A job with all that it runs: a local action counts as steps of the job that uses it.
import { localActionOf, readWorkflow } from '../../ci/read.js';
import { recordOf } from '../../ci/values.js';
import type { Job, Step, Unit, Workflow } from '../../ci/workflow.js';
import { once, unique } from '../../collections.js';
import type { Snapshot } from '../../git/snapshot.js';
import type { Command } from '../../parse/shell.js';
import { placeInScript } from '../../parse/shell-place.js';
import type { Location } from '../../parse/source.js';
import { calledSteps } from './calls.js';

/** Actions that use each other can multiply their steps without end. */
const MAX_STEPS = 1000;
/** A token that an earlier step made from an app's key, or fetched from a vault, is as good as a secret. */
const SECRET = /\bsecrets\.([\w-]+)|\b(steps\.[\w-]+)\.outputs(\.token\b)?|\binputs\.([\w-]+)/gi;
const VAULT_ACTION = /vault|(get|load|fetch)-secrets?|secrets?-?manager|aws-ssm|\/esc-action$/;
/** The default token is judged by its permissions. The others only upload coverage or errors, or open nothing. */
const HARMLESS_SECRET =
  /^(GITHUB_TOKEN|CODECOV_TOKEN|COVERALLS_REPO_TOKEN|(VITE|NEXT_PUBLIC)_\w+)$|(SENTRY_DSN|(PUBLIC|PUBLISHABLE|(CACHE|GRADLE)_ENCRYPTION)_KEY|(PROJECT|ORG|ORGANIZATION|TEAM|ACCOUNT|APP|(APP|GITHUB)_CLIENT|STORE|ZONE|CHANNEL|SITE|WORKSPACE)_ID(_(PROD|PRODUCTION|STAGING|DEV))?|_(PROJECT|REGION|MODEL|USERNAME))$/i;
/** Other services keep their secrets as variables, which a pipeline's file shows only by their names. */
const SECRET_VARIABLE =
  /\$\{?((?!CI_|BUILDKITE_AGENT|SYSTEM_|System_)(?:\w*(?:TOKEN|PASSWORD|SECRET|CREDENTIALS|_KEY|_PASS|_PAT)(?:_\w+)?\b|\w+(?:Token|Password|Secret|ApiKey)(?=\})))/g;

/** What begins a line of PowerShell that starts no program. */
const STATEMENT = /^([^\w.$]|\$\w+($|[.[])|(if|else|elseif|for|foreach|while|switch|function|param|throw|try|catch)$)/i;

export interface RunStep {
  step: Step;
  commands(): Command[];
  /** The secrets that are written in the step itself. */
  handed: string[];
  /** The variables that hold a secret, with those from the job and the workflow. */
  secretVariables: string[];
  /** It uses a local action, whose steps follow it and show where each of its secrets goes. */
  isSpelledOut?: boolean;
}

export interface RunJob {
  job: Job;
  workflow: Workflow;
  steps: RunStep[];
}

type Commands = (step: Step) => Command[];

export function unitsOf({ job, steps }: RunJob): Unit[] {
  return [job, ...steps.map(({ step }) => step)];
}

export function isGithubs({ format }: Workflow): boolean {
  return format === 'github' || format === 'action';
}

export function isRealSecret(name: string): boolean {
  return !HARMLESS_SECRET.test(name);
}

export function readsVault({ uses, id }: Step): boolean {
  return VAULT_ACTION.test(uses?.name ?? id ?? '');
}

/** Actions of one repository come from the same people: "owner/name" for "owner/name/folder". */
export function repositoryOf(action: string): string {
  return action.startsWith('./') ? action : action.split('/', 2).join('/');
}

/** What the secrets that a step fetches from a vault are called in messages. */
export function vaultSecretOf({ id }: Step): string {
  return `a secret from the step ${id}`;
}

/** `given` are the secrets in the inputs of the action that the text is in, and in the outputs of "steps.ID". */
function secretsIn(text: string, given: Map<string, string[]>): string[] {
  const names = [...text.matchAll(SECRET)].flatMap(([, secret, step = '', token, input]) => {
    if (secret) return secret.toUpperCase();
    return given.get((input ?? step).toLowerCase()) ?? (token ? `the token from the step ${step.slice(6)}` : []);
  });
  return unique(names.filter(isRealSecret));
}

function secretsByName({ run = '', env, with: inputs, secrets }: Step): string[] {
  const used = [...[run, ...Object.values(env), ...Object.values(inputs)].join('\n').matchAll(SECRET_VARIABLE)];
  const isSetHere = (name: string): boolean => (name in env && !env[name]?.includes(name)) || run.includes(`${name}=`);
  return unique([
    ...secrets,
    ...used.map(([, name = '']) => name).filter((name) => isRealSecret(name) && !isSetHere(name)),
  ]);
}

/** PowerShell and the like have no grammar here: each line is taken for a pipeline of plain words. */
function commandsByLine(script: string): Command[] {
  const lines = [...script.matchAll(/^[ \t]*(?:\$[\w:]+ *= *)?([^\s#](?:.*`\r?\n)*.*)/gm)];
  return lines.flatMap(({ 0: whole, 1: line = '', index }) => {
    const span = { offset: index + whole.length - line.length, length: line.length, env: {} };
    const commands: Command[] = [{ ...span, words: [] }];
    for (const [word, quoted] of line.matchAll(/"([^"]*)"|[^\s"'()`&|]+|\|/g)) {
      const last = commands.at(-1) as Command;
      if (word === '|') last.pipesInto = commands[commands.push({ ...span, words: [] }) - 1];
      else last.words.push(quoted ?? word);
    }
    return commands.filter(({ words: [first = ''] }) => !STATEMENT.test(first));
  });
}

async function loadCommands(): Promise<Commands> {
  const parse = await (await import('../../parse/shell.js')).loadShell();
  return ({ run, shell }) => (!run ? [] : shell ? parse(run).commands : commandsByLine(run));
}

export function placeOf({ step }: RunStep, command: Command): Location {
  return placeInScript(step.source, step.at('run'), step.run ?? '', command);
}

async function expand(job: Job, workflow: Workflow, snapshot: Snapshot, commandsOf: Commands): Promise<RunStep[]> {
  const steps: RunStep[] = [];
  const add = async (step: Step, given: Map<string, string[]>, outer: string[], callers: Workflow[]): Promise<void> => {
    const holding = Object.keys(step.env).filter((name) => secretsIn(step.env[name] as string, given).length);
    const variables = Object.keys(recordOf(step.raw.env)).map((name) => step.env[name]);
    const own = JSON.stringify([step.run, step.with, variables]);
    const unseen = isGithubs(workflow) ? undefined : secretsByName(step);
    const secretVariables = unseen ?? [...outer, ...holding];
    const handed = unseen?.filter((name) => own.includes(name) || name.includes(' ')) ?? secretsIn(own, given);
    const run: RunStep = { step, commands: once(() => commandsOf(step)), handed, secretVariables };
    const start = steps.push(run);
    const action = await localActionOf(snapshot, step);
    if (!action || callers.includes(action)) return;
    const inputs = new Map(Object.entries(step.with).map(([name, value]) => [name, secretsIn(value, given)]));
    for (const inner of calledSteps(step, action))
      if (steps.length < MAX_STEPS) await add(inner, inputs, secretVariables, [...callers, action]);
    const reached = steps.slice(start).flatMap((inner) => inner.handed);
    run.isSpelledOut = steps.length < MAX_STEPS && handed.every((name) => reached.includes(name));
  };
  const vaults = new Map(
    job.steps.filter(readsVault).map((one) => [`steps.${one.id}`.toLowerCase(), [vaultSecretOf(one)]]),
  );
  for (const step of job.steps) await add(step, vaults, [], [workflow]);
  return steps;
}

/** A job that passes all secrets to a workflow of this repository gives only those that are named there. */
async function withNamedSecrets(job: Job, snapshot: Snapshot): Promise<Job> {
  const path = job.raw.secrets === 'inherit' && job.uses?.local;
  const called = path ? (await readWorkflow(snapshot, path)).value : undefined;
  return called ? { ...job, secrets: unique(called.jobs.flatMap(({ secrets }) => secrets)) } : job;
}

export async function jobsOf(workflow: Workflow | undefined, snapshot: Snapshot): Promise<RunJob[]> {
  if (!workflow) return [];
  const commandsOf = await loadCommands();
  return Promise.all(
    workflow.jobs.map(async (job) => ({
      job: await withNamedSecrets(job, snapshot),
      workflow,
      steps: await expand(job, workflow, snapshot, commandsOf),
    })),
  );
}

/** One thing that a job has or does. Two versions of a job are compared by the keys of their traits. */
export interface Trait {
  key: string;
  /** Follows the job's label in a sentence, or "gains" for a power. */
  words: string;
  /** Why it matters in this job: "publishes or deploys". */
  why?: string;
  at(): Location;
  /** What the decision is about, such as a secret's name. What has none goes with the decision beside it. */
  topics?: string[];
  /** It is nothing new where one of the base's CI files has this text, in lower case. */
  precedent?: string;
}
