// What the steps that hold a secret, publish or deploy do, in a form that hardening and tidying leave alone.
import { recordOf } from '../../ci/values.js';
import type { Step, Unit } from '../../ci/workflow.js';
import { groupBy } from '../../collections.js';
import type { Command } from '../../parse/shell.js';
import { matchesOf, quote } from '../../words.js';
import { isCheck, isIdle, isPublishingAction, namesPublishing, publishes, runsOwnCode, unwrapped } from './commands.js';
import { isRealSecret, placeOf, type RunJob, type RunStep, readsVault, repositoryOf, type Trait } from './jobs.js';
import { clusterOf, describeSecret, doesPublish, has, hasMajorPower } from './powers.js';
import { commandEssence, inputsThatMatter, isTuning, limitsOf, type Which } from './settings.js';

const ADDRESS = /(^|_)(URL|URI|HOST|ENDPOINT|REGISTRY|PROXY)$/i;
/** These can send off a secret that the whole job has, without naming it. */
const SENDS = /^(env|printenv|nc|ncat|scp|rsync)$/;
const SECRET_USE = /\bsecrets\.([\w-]+)|(?:\$\{?|\benv[.:])(\w+)/g;
/** Code on a command line that reads its variables. */
const INLINE_REACH = /process\.env|os\.(environ|getenv)/;
/** Tokens for a build cache, a scanner or a dashboard. It matters where they go, and not how their own tool is run. */
const SERVICE_TOKEN =
  /^(TURBO|NX_CLOUD|DEVELOCITY|BENCHER|CODSPEED|CHROMATIC|PERCY|SONAR|SNYK|SEMGREP|CYPRESS_RECORD)_/;
/** The inputs of other steps that decide what a job publishes, and where. */
const STEERING = new Map([
  ['actions/checkout', ['repository', 'ref']],
  ['actions/setup-node', ['registry-url']],
  ['docker/login-action', ['registry']],
  ['docker/metadata-action', ['images', 'tags']],
]);
const CLOUD_LOGIN = /^(aws-actions\/configure-aws-credentials|google-github-actions\/auth|azure\/login)$/;
const COMMITS = /\/(add-and-commit|git-auto-commit-action|github-push-action)$/;
const PUBLISHES = 'publishes or deploys';

function secretOf({ handed: [name] }: RunStep): string {
  return name ? describeSecret(name) : "the job's secrets";
}

function hasOnlyServiceTokens({ handed }: RunStep): boolean {
  return handed.length > 0 && handed.every((name) => SERVICE_TOKEN.test(name));
}

/** The variables to which a step or a job gives a value of its own, other than for tuning. */
function fixedVariables({ raw, env }: Unit): string[] {
  return Object.keys(recordOf(raw.env)).filter((key) => !env[key]?.includes('$') && !isTuning(key));
}

/** A job's variable and a script's have one key, so it may move between them. An action's is its own. */
function settingKey(setting: string, action = ''): string {
  return `${action} ${setting}`;
}

/** A job's variables reach the script with which it deploys to its environment. */
function deploymentTraits({ job }: RunJob): Trait[] {
  return (job.environment ? fixedVariables(job) : []).map((key) => ({
    key: settingKey(`${key}=${job.env[key]}`),
    words: `now deploys to ${job.environment} with another ${key}`,
    at: () => job.at('env', key),
  }));
}

/** It does what `git push` does, so one may take the other's place. */
function commitTraits(run: RunStep): Trait[] {
  const { uses, at } = run.step;
  if (!uses || !COMMITS.test(uses.name)) return [];
  return [
    { key: 'git push', words: `now pushes commits with ${uses.name}`, at: () => at('uses') },
    ...settingsOf(run, ''),
  ];
}

/** What steers a step that publishes, besides its command. */
function settingsOf({ step, secretVariables, handed }: RunStep, owner = step.uses?.name): Trait[] {
  const trait = (key: string, words: string, ...path: string[]): Trait => ({
    key: settingKey(key, owner),
    words: `now ${PUBLISHES} ${words}`,
    at: () => step.at(...path),
  });
  const { folder, env } = step;
  const hasSecret = handed.length + secretVariables.length > 0;
  return [
    trait(`with secrets ${hasSecret}`, hasSecret ? 'with a secret' : 'without the secret that it had'),
    trait(`in ${folder}`, `from the folder ${quote(folder || '.')}`, 'working-directory'),
    ...fixedVariables(step).map((key) => trait(`${key}=${env[key]}`, `with another ${key}`, 'env', key)),
  ];
}

/** Where a step may send the secret that it is handed. */
function addressTraits(run: RunStep): Trait[] {
  const { step, handed } = run;
  const names = handed.length ? Object.keys(recordOf(step.raw.env)).filter((name) => ADDRESS.test(name)) : [];
  return names.map((name) => ({
    // An address that becomes a plain variable keeps its value.
    key: `${name}=${step.env[name]?.replace(/\bsecrets\./, 'vars.')}`,
    words: `changes ${name} for a step that has ${secretOf(run)}`,
    at: () => step.at('env', name),
  }));
}

/** `why` follows the name of what `unit` uses. */
function inputTraits(unit: Unit, why: string, which: Which): Trait[] {
  const name = unit.uses?.name ?? '';
  return inputsThatMatter(unit, which).map(({ input, key, value }) => {
    const isShown = value.length <= 60 && !/\n|\benv\./.test(value);
    return {
      key: `${repositoryOf(name)} ${key}`,
      words: `${isShown ? `sets ${input} to ${quote(value)} for` : `changes the input ${input} of`} ${name}, ${why}`,
      at: () => unit.at('with', input),
    };
  });
}

function inputsToWatch(step: Step): Which {
  return STEERING.get(step.uses?.name ?? '') ?? (isPublishingAction(step) ? 'all' : 'steering');
}

/** Why an action's inputs matter, if they do. */
function whySensitive(run: RunStep): string | undefined {
  if (isPublishingAction(run.step)) return `which ${PUBLISHES}`;
  if (CLOUD_LOGIN.test(run.step.uses?.name ?? '')) return 'which signs in to a cloud';
  if (readsVault(run.step)) return 'which fetches secrets';
  return run.handed.length && !hasOnlyServiceTokens(run) ? `which has ${secretOf(run)}` : undefined;
}

function actionTraits(run: RunStep): Trait[] {
  const { step, handed } = run;
  const why = whySensitive(run);
  if (!step.uses || !(why || handed.length)) return [];
  const { name } = step.uses;
  const at = (): ReturnType<Trait['at']> => step.at('uses');
  return [
    ...handed.map((secret) => ({
      key: `${repositoryOf(name)} is handed ${secret}`,
      words: `hands ${describeSecret(secret)} to ${name}`,
      at,
    })),
    ...(isPublishingAction(step) ? [{ key: name, words: `now uses ${name}, ${why}`, at }, ...settingsOf(run)] : []),
    ...(why ? inputTraits(step, why, inputsToWatch(step)) : []),
  ];
}

/** What a function of the script does is judged in its body. One with such a name comes from a file that it sources. */
function callsOwnFunction([program = '', ...rest]: string[], script = ''): boolean {
  if (!/^\w+$/.test(program) || rest.some((word) => word.includes('://'))) return false;
  const isDefined = script.includes(`${program}()`) || script.includes(`function ${program} `);
  return isDefined || (/^(?!pg_)[a-z]+_/.test(program) && /^[ \t]*(source|\.) /m.test(script));
}

function commandTraits(run: RunStep, job: RunJob): Trait[] {
  const { step, handed, secretVariables } = run;
  const isSecret = (word: string): boolean =>
    matchesOf(SECRET_USE, word).some(([, secret, name = '']) =>
      secret ? isRealSecret(secret) : secretVariables.includes(name),
    );
  return run.commands().flatMap((command: Command): Trait[] => {
    const words = unwrapped(command.words);
    const [program = ''] = words;
    const isPublishing = publishes(words, clusterOf(job));
    const sends = SENDS.test(program) && secretVariables.length > 0;
    // A test such as [ -z "$TOKEN" ] gives nothing away.
    const usesSecret = command.words.some(isSecret) && !/^(\[\[?|test)$/.test(program);
    if (
      !isPublishing &&
      !sends &&
      !usesSecret &&
      (!handed.length || isIdle(words) || callsOwnFunction(words, step.run))
    )
      return [];
    const mayLeak = sends || (usesSecret && isIdle(words)) || /^(curl|wget)$/.test(program);
    if (!isPublishing && hasOnlyServiceTokens(run) && !mayLeak) return [];
    const isWhole = isPublishing || sends || usesSecret || words.some((word) => INLINE_REACH.test(word));
    // A secret that is handed to a single command is meant for that one.
    const isRoutine =
      isCheck(words) ||
      (runsOwnCode(words) && (run.commands().length > 1 || words.some((word) => /^build\b/.test(word))));
    const line = quote(words.join(' '));
    const trait = {
      key: !isWhole && isRoutine ? 'its own code' : commandEssence(words, step.env, isWhole, isSecret),
      words: isPublishing
        ? `now ${words[1] === 'pr' ? 'merges pull requests' : PUBLISHES} with ${line}`
        : `now runs ${line} with ${secretOf(run)}`,
      at: () => placeOf(run, command),
    };
    return [trait, ...(isPublishing ? settingsOf(run) : [])];
  });
}

function steeringTraits(step: Step, job: RunJob): Trait[] {
  const inputs = STEERING.get(step.uses?.name ?? '');
  const traits = inputs ? inputTraits(step, `and then ${PUBLISHES}`, inputs) : [];
  return traits.length && doesPublish(job) ? traits : [];
}

/**
 * Each list is one step's, judged with the power of `holder`, so that two versions of a job are judged alike.
 * A job that calls another workflow is one step, which is handed all of the job's power.
 */
export function sensitiveSteps(run: RunJob, holder: RunJob): Trait[][] {
  const { job, steps } = run;
  if (job.uses && (hasMajorPower(holder) || has(holder, 'secret'))) {
    // A check of this repository's own is judged in its file.
    const isOwnCheck = job.uses.local !== undefined && !job.secrets.length && !namesPublishing(job.uses.name);
    const call = isOwnCheck
      ? []
      : [{ key: job.uses.name, words: `now calls ${job.uses.name}`, at: () => job.at('uses') }];
    return [
      [...call, ...inputTraits(job, 'a privileged workflow', namesPublishing(job.uses.name) ? 'all' : 'steering')],
    ];
  }
  const ofSteps = steps.map((one) => [
    ...actionTraits(one),
    ...commitTraits(one),
    ...commandTraits(one, holder),
    ...addressTraits(one),
    ...steeringTraits(one.step, run),
  ]);
  return [...ofSteps, doesPublish(run) ? deploymentTraits(run) : []];
}

/** Other services may give a job secrets that its file does not show, so it matters when a step becomes another. */
export function swappedCommands(old: RunJob, now: RunJob): Trait[] {
  if (now.workflow.format !== 'other' || old.steps.length !== now.steps.length) return [];
  const essenceOf = ({ commands, step }: RunStep): string | undefined => {
    const words = commands().length === 1 ? unwrapped(commands()[0]?.words ?? []) : [];
    return isIdle(words)
      ? step.raw.task
        ? step.uses?.name
        : undefined
      : commandEssence(words, step.env, false, () => false);
  };
  const known = new Set(old.steps.map(essenceOf));
  return now.steps.flatMap((run, index) => {
    const former = old.steps[index] as RunStep;
    const [before, key] = [essenceOf(former), essenceOf(run)];
    if (!before || !key || known.has(key)) return [];
    const words = `runs ${quote(run.step.run ?? key)} in place of ${quote(former.step.run ?? before)}, with any secret that the service gives it`;
    return { key, words, at: () => run.step.at(run.step.run ? 'run' : 'uses') };
  });
}

/** What a sensitive action is no longer held to: a limit that goes or widens, or an input for publishing that goes. */
export function liftedLimits(old: RunJob, now: RunJob): Trait[] {
  const stepsOf = ({ steps }: RunJob): Map<string, RunStep[]> =>
    groupBy(steps.filter(whySensitive), ({ step }) => step.uses?.name);
  const before = stepsOf(old);
  return [...stepsOf(now)].flatMap(([name, runs]) => {
    const [formers = [], run] = [before.get(name)?.map(({ step }) => step), runs[0] as RunStep];
    const [had, limits] = [formers.flatMap(limitsOf), runs.flatMap(({ step }) => limitsOf(step))];
    const wider = limits.find(
      ({ kind, input, value }) =>
        !/^(read|block|true)$/.test(value) &&
        had.some((one) => one.kind === kind) &&
        !had.some((one) => one.input === input && one.value === value),
    );
    const kept = new Set(runs.flatMap(({ step }) => Object.entries(step.with).flat()));
    const dropped =
      had.find(({ kind, value }) => !/^(false|audit)$/.test(value) && !limits.some((one) => one.kind === kind)) ??
      formers
        .flatMap((step) => (isPublishingAction(step) ? inputsThatMatter(step, 'all') : []))
        .find(({ input, value }) => !kept.has(input) && !(value.includes('$') && kept.has(value)));
    const edit = wider
      ? `widens ${wider.input} to ${quote(wider.value)}`
      : dropped && `no longer sets ${dropped.input}`;
    const at = (): ReturnType<Trait['at']> => (wider ? run.step.at('with', wider.input) : run.step.at('uses'));
    return edit ? { key: name, words: `${edit} for ${name}, ${whySensitive(run)}`, at } : [];
  });
}
