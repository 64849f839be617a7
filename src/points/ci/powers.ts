// What makes a job privileged.
import { holdsOn } from '../../ci/condition.js';
import type { Job, Workflow } from '../../ci/workflow.js';
import { oncePer, unique } from '../../collections.js';
import { textIn, valueAt } from '../../parse/document.js';
import type { Location } from '../../parse/source.js';
import { listOf } from '../../words.js';
import { type Cluster, isPublishingAction, launched, publishes, unwrapped } from './commands.js';
import { isGithubs, isRealSecret, type RunJob, type RunStep, type Trait } from './jobs.js';

/** These run the base's workflow, with its secrets, at the word of anyone who can open a pull request. */
export const OPEN_TRIGGERS = ['pull_request_target', 'workflow_run', 'issue_comment'];
/** With these a job can change the repository, or what ships. The others let it comment, label and report. */
const MAJOR_SCOPES = ['*', 'contents', 'packages', 'id-token', 'actions', 'deployments', 'pages'];
/** With these a check can only show its results, so they are no power. */
const REPORTING_SCOPES = ['checks', 'security-events', 'code-quality'];
/** The same secret for staging and for production is one decision. */
const STAGE = /(?<![A-Z])(PROD|PRODUCTION|STAGE|STAGING|DEV|PREVIEW)(?![A-Z])/g;
/** It only posts to a channel, so its first use in the repository was the decision. */
const CHAT_WEBHOOK = /(SLACK|DISCORD|TEAMS)\w*_WEBHOOK/;
const OWN_CLUSTER = /\b(kind[- ][a-z]|minikube|k3d|microk8s)/;

export interface Power extends Trait {
  /** It lets the job change what ships, or lets strangers start it. */
  isMajor: boolean;
  kind: 'trigger' | 'write' | 'environment' | 'runner' | 'secret';
  /** The event, the scope, or the name of the secret. */
  name: string;
  /** It is written for the whole workflow, and not for this job. */
  isInherited?: boolean;
}

const named = (kind: Power['kind'], name: string): Pick<Power, 'kind' | 'name' | 'key'> => ({
  kind,
  name,
  key: `${kind} ${name}`,
});

function writePowers(job: Job, workflow: Workflow): Power[] {
  const holder = job.raw.permissions === undefined ? workflow : job;
  return Object.entries(job.permissions ?? {})
    .filter(([scope, level]) => level === 'write' && !REPORTING_SCOPES.includes(scope))
    .map(([scope]) => ({
      ...named('write', scope),
      words: scope === '*' ? 'write-all permissions' : `${scope}: write`,
      at: () => holder.at('permissions', scope),
      isMajor: MAJOR_SCOPES.includes(scope),
      isInherited: holder === workflow,
    }));
}

/** The first line that names the secret, from the step or the job that has it on. */
function placeOfSecret(name: string, { job, workflow, steps }: RunJob): Location {
  const inWorkflow = Object.keys(job.env).find(
    (key) => valueAt(workflow.raw, ['env', key]) && job.env[key]?.includes(name),
  );
  if (inWorkflow) return workflow.at('env', inWorkflow);
  const holder = steps.find(({ handed }) => handed.includes(name))?.step;
  const { source } = holder ?? workflow;
  const start = (holder ?? job).at();
  const lines = start.path === source.path ? source.text.split('\n').slice(start.line - 1) : [];
  const word = name.slice(name.lastIndexOf(' ') + 1);
  const below = lines.findIndex((line) => line.toUpperCase().includes(word.toUpperCase()));
  return below === -1 ? job.at('secrets') : source.atLine(start.line + below, word);
}

/** A name with spaces says what it is already: "the token from the step app". */
export function describeSecret(name: string): string {
  return name === '*' ? 'every secret' : name.includes(' ') ? name : `the secret ${name}`;
}

function secretPowers(run: RunJob): Power[] {
  const unseen = isGithubs(run.workflow) ? [] : run.steps.flatMap(({ secretVariables }) => secretVariables);
  return unique([...run.job.secrets, ...unseen])
    .filter(isRealSecret)
    .map((secret) => ({
      ...named('secret', secret),
      words: describeSecret(secret),
      at: () => placeOfSecret(secret, run),
      isMajor: false,
    }));
}

function isSelfHosted({ job, workflow }: RunJob): boolean {
  if (workflow.format === 'gitlab') return job.runner.some((tag) => !/^(saas-|gitlab-org|docker$|linux$)/.test(tag));
  const fromMatrix = job.runner.some((label) => label.includes('matrix.')) ? Object.values(job.matrix).flat() : [];
  return [...job.runner, ...fromMatrix].some((label) => /self-hosted/i.test(label));
}

/** Whether its condition keeps the job from that event, whatever the branch and however other jobs end. */
export function isKeptFrom({ condition }: Job, event: string): boolean {
  if (/\b(failure|cancelled)\(/.test(condition ?? '')) return false;
  const isPull = event.startsWith('pull_request') && event !== 'pull_request_target';
  return holdsOn(condition, event, isPull ? {} : { 'github.ref': undefined, 'github.ref_name': undefined }) === false;
}

/** The weightiest come first. */
export const powersOf = oncePer((run: RunJob): Power[] => {
  const { job, workflow } = run;
  const power = (kind: Power['kind'], name: string, at: () => Location, words = `the ${kind} ${name}`): Power => ({
    ...named(kind, name),
    words,
    at,
    isMajor: kind !== 'runner',
    isInherited: kind === 'trigger',
  });
  const group = textIn(job.raw['runs-on'], 'group');
  const runner = group ? `the runner group ${group}` : isSelfHosted(run) && 'a self-hosted runner';
  const writes = writePowers(job, workflow);
  return [
    ...workflow.triggers
      .filter(({ event }) => OPEN_TRIGGERS.includes(event) && !isKeptFrom(job, event))
      .map(({ event, at }) => power('trigger', event, at)),
    ...writes.filter(({ isMajor }) => isMajor),
    ...(job.environment ? [power('environment', job.environment, () => job.at('environment'))] : []),
    ...(runner
      ? [power('runner', runner, () => job.at(workflow.format === 'gitlab' ? 'tags' : 'runs-on'), runner)]
      : []),
    ...secretPowers(run),
    ...writes.filter(({ isMajor }) => !isMajor),
  ];
});

/** "contents: write and the secrets A and B". */
function describePowers(powers: Power[]): string {
  const isNamed = ({ kind, name }: Power): boolean => kind === 'secret' && !/[ *]/.test(name);
  const names = unique(powers.filter(isNamed).map(({ name }) => name));
  const others = unique(powers.filter((power) => !isNamed(power)).map(({ words }) => words));
  const secrets = `the ${names.length > 1 ? 'secrets' : 'secret'} ${listOf(names, 'and', 4)}`;
  if (!names.length) return listOf(others);
  return others.length ? `${others.join(', ')} and ${secrets}` : secrets;
}

/** `powers` are at least one. Each secret is a topic of its own, and each other kind of power is one. */
export function powersTrait(verb: string, powers: Power[]): Trait {
  const words = `${verb} ${describePowers(powers)}`;
  const topics = powers.map(({ kind, key }) => (kind === 'secret' ? key.replace(STAGE, '') : kind));
  const [{ at, name }] = powers as [Power];
  const precedent = powers.length === 1 && CHAT_WEBHOOK.test(name) ? `secrets.${name.toLowerCase()}` : undefined;
  return { key: words, words, at, topics, precedent };
}

/** Those of `now` that `old` does not hold already, by themselves or within "all". */
export function gainedPowers(now: Power[], old: Power[]): Power[] {
  const held = new Set(old.map(({ key }) => key));
  return now.filter(({ key, kind }) => !held.has(key) && !held.has(`${kind} *`));
}

export function has(run: RunJob, kind: Power['kind']): boolean {
  return powersOf(run).some((power) => power.kind === kind);
}

export function hasMajorPower(run: RunJob): boolean {
  return powersOf(run).some(({ isMajor }) => isMajor);
}

export const clusterOf = oncePer((run: RunJob): Cluster => {
  const startsOne = run.steps.some(({ step }) => OWN_CLUSTER.test(`${step.uses?.name} ${step.run}`));
  // With an environment or a cloud's trust, a job may go on from its own cluster to a real one.
  if (startsOne) return run.job.environment || run.job.permissions?.['id-token'] === 'write' ? 'none' : 'own';
  return hasMajorPower(run) || has(run, 'secret') ? 'real' : 'none';
});

export const publishingSteps = oncePer((run: RunJob): RunStep[] =>
  run.steps.filter(
    ({ step, commands }) =>
      isPublishingAction(step) || commands().some(({ words }) => publishes(unwrapped(words), clusterOf(run))),
  ),
);

/** The actions and commands with which it sends out more than commits, without their arguments: "docker push". */
export const releasesOf = oncePer((run: RunJob): string[] =>
  publishingSteps(run).flatMap(({ step, commands }) => {
    if (isPublishingAction(step)) return step.uses?.name ?? [];
    return commands()
      .map(({ words }) => unwrapped(words))
      .filter((words) => !/^(git|gh pr)\b/.test(words.join(' ')) && publishes(words, clusterOf(run)))
      .map((words) =>
        launched(words)
          .join(' ')
          .replace(/ (?![a-z][\w:-]*( |$)).*/s, ''),
      );
  }),
);

export function doesRelease(run: RunJob): boolean {
  return releasesOf(run).length > 0;
}

export function doesPublish(run: RunJob): boolean {
  return publishingSteps(run).length > 0;
}
