// What lets code from outside into a job, privileged or not.
import type { Unit, Workflow } from '../../ci/workflow.js';
import { textIn } from '../../parse/document.js';
import type { Command } from '../../parse/shell.js';
import { oneOf } from '../../parse/shell-programs.js';
import { shorten } from '../../words.js';
import { addressOf } from '../manifests/address.js';
import { pipedDownload, runsSavedScript, savedDownload } from './commands.js';
import { placeOf, type RunJob, type RunStep, repositoryOf, type Trait, unitsOf } from './jobs.js';
import { hasMajorPower, powersOf } from './powers.js';

const GITHUB_OWNERS = ['actions', 'github', 'dependabot'];
/** The usual way to install a language or its standard tools, to report coverage, or to harden a job. */
const TOOLCHAIN = oneOf(`astral-sh/(setup-uv|ruff-action) oven-sh/setup-bun denoland/setup-deno pnpm/action-setup
  ruby/setup-ruby erlef/setup-beam shivammathur/setup-php dart-lang/setup-dart gradle/actions/[\\w-]+
  dtolnay/rust-toolchain swatinem/rust-cache golangci/golangci-lint-action pre-commit/action biomejs/setup-biome
  docker/setup-(buildx|qemu)-action codecov/[\\w-]+ coverallsapp/github-action subosito/flutter-action
  step-security/harden-runner android-actions/setup-android actions-rust-lang/setup-rust-toolchain homebrew/actions/setup-homebrew hashicorp/setup-terraform azure/setup-(helm|kubectl)`);
/** The makers of widely used tools. Their actions are no decision in a job that has no power. */
const TOOL_MAKER = oneOf(`docker hashicorp azure microsoft aws-actions google google-github-actions golang helm nrwl jdx
  taiki-e extractions cachix determinatesystems aquasecurity anchore ossf zizmorcore gitleaks trufflesecurity snyk
  step-security reviewdog hadolint crate-ci lycheeverse dorny cypress-io devcontainers bufbuild pypa psf j178
  snok browser-actions foundry-rs prefix-dev conda-incubator reactivecircus terraform-linters`);
const GITHUB_RUNNER = /^(ubuntu|windows|macos)\b|\$|^self-hosted$/i;
/** The parts of an address that only pick a release. */
const RELEASE = /v?\d+(\.\d+)+|\$\{\{.*?\}\}|\$\{?\w+\}?|(?<=\/)(HEAD|main|master|latest|[a-f\d]{40})(?=\/)/g;
const COMMIT = /^[a-f\d]{40}$/;
/** Text that a stranger writes, which GitHub pastes into the script before the shell reads it. */
const UNTRUSTED =
  /\$\{\{\s*(github\.(?:head_ref|event\.(?:(?:issue|pull_request|comment|review|discussion)\.(?:title|body)|pull_request\.head\.(?:ref|label)|head_commit\.message|workflow_run\.head_branch)))\s*\}\}/;
const PULL_REQUEST_CODE = /pull_request\.head|head_ref|refs\/pull\/|workflow_run\.head/;

function strangers(run: RunJob, isMajor: boolean): Trait[] {
  if (run.workflow.format === 'other') return [];
  return unitsOf(run).flatMap(({ uses, at }): Trait | [] => {
    if (!uses || uses.local !== undefined || TOOLCHAIN.test(uses.name)) return [];
    const image = /^docker:\/\/[^:@]+/.exec(uses.name)?.[0];
    const owner = image ?? (uses.name.split('/', 1)[0] as string);
    // Code that cannot change under a job with no power can do no more than fail it.
    const isHarmless = !powersOf(run).length && (COMMIT.test(uses.version ?? '') || TOOL_MAKER.test(owner));
    if (GITHUB_OWNERS.includes(owner) || (isHarmless && run.workflow.format !== 'action')) return [];
    const trait = { at: () => at('uses'), topics: [`owner ${owner}`] };
    // Where a job can change what ships, it matters whose code runs there, and which.
    if (isMajor && !image) {
      const words = `uses ${uses.name}, which is new to this repository`;
      return { ...trait, key: repositoryOf(uses.name), words, precedent: `uses: ${repositoryOf(uses.name)}` };
    }
    const words = `uses ${uses.name}, whose owner is new to this repository`;
    return { ...trait, key: `owner ${owner}`, words, precedent: image ?? `uses: ${owner}/` };
  });
}

/** A label that is not GitHub's names someone else's machine. A vendor's labels share their first word. */
function foreignRunners({ job, workflow }: RunJob): Trait[] {
  if (workflow.format !== 'github' || job.runner.includes('self-hosted') || textIn(job.raw['runs-on'], 'group'))
    return [];
  return job.runner.flatMap((label) => {
    const precedent = label.toLowerCase().replace(/(?<=\w-).*/, '');
    const words = `runs on ${shorten(label)}, a runner that is new to this repository`;
    const trait = { key: `runner ${precedent}`, words, at: () => job.at('runs-on'), topics: ['runner'], precedent };
    return GITHUB_RUNNER.test(label) ? [] : trait;
  });
}

function downloadHazard(run: RunStep, command: Command, isMajor: boolean): Trait[] {
  const [piped, saved] = [pipedDownload(command), savedDownload(command)];
  const isRun = Boolean(piped ?? (saved && runsSavedScript(command, run.commands())));
  // Where a job can change what ships, a tool that it fetches matters however it is started.
  const url = piped ?? (isRun || isMajor ? saved : undefined);
  if (!url) return [];
  const address = shorten(addressOf(url));
  const words = piped
    ? `pipes a download from ${address} to a shell`
    : `${isRun ? 'downloads and runs' : 'can change what ships, and downloads'} ${address}`;
  const precedent = url.includes('://') ? url.toLowerCase() : undefined;
  const key = `${isRun ? 'runs' : 'saves'} ${address.replace(RELEASE, '')}`;
  return [{ key, words, at: () => placeOf(run, command), topics: ['download'], precedent }];
}

function scriptHazards({ steps }: RunJob, isMajor: boolean): Trait[] {
  return steps.flatMap((run) => {
    const { step } = run;
    // Parsing every script of a large workflow takes time, and few of them download anything.
    const commands = /curl|wget|iwr|irm|iex|invoke-|git\+http/i.test(step.run ?? '') ? run.commands() : [];
    const downloads = commands.flatMap((command) => downloadHazard(run, command, isMajor));
    const pasted = UNTRUSTED.exec(step.run ?? '');
    if (!pasted) return downloads;
    const span = { words: [], env: {}, offset: pasted.index, length: pasted[0].length };
    const words = `pastes ${pasted[1]}, which anyone can write, into a script`;
    return [...downloads, { key: words, words, at: () => placeOf(run, span), topics: ['injection'] }];
  });
}

function foreignCheckouts({ workflow, steps }: RunJob): Trait[] {
  const trigger = workflow.triggers.find(({ event }) => event === 'pull_request_target' || event === 'workflow_run');
  return steps
    .filter(
      ({ step }) => trigger && step.uses?.name === 'actions/checkout' && PULL_REQUEST_CODE.test(step.with.ref ?? ''),
    )
    .map(({ step }) => ({
      key: 'checks out a pull request',
      words: `checks out a pull request's code under ${trigger?.event}`,
      at: () => step.at('with', 'ref'),
      topics: ['checkout'],
    }));
}

/** A new job with major power is reviewed as a whole, so of its actions only the new owners are told. */
export function hazardsOf(run: RunJob, isNew = false): Trait[] {
  const isMajor = hasMajorPower(run);
  return [
    ...foreignCheckouts(run),
    ...scriptHazards(run, isMajor),
    ...strangers(run, isMajor && !isNew),
    ...foreignRunners(run),
  ];
}

/** The actions that were pinned to a commit in `old`, and now follow a tag or a branch. */
export function unpinned(old: RunJob, now: RunJob): Trait[] {
  const isPinned = ({ uses }: Unit): boolean => COMMIT.test(uses?.version ?? '');
  const loose = new Set(unitsOf(old).map((unit) => (isPinned(unit) ? undefined : unit.uses?.name)));
  const pinned = new Set(unitsOf(old).map(({ uses }) => uses?.name));
  return unitsOf(now).flatMap((unit) => {
    const { name, version } = unit.uses ?? {};
    if (!name || !pinned.has(name) || loose.has(name) || isPinned(unit)) return [];
    if (GITHUB_OWNERS.includes(name.split('/', 1)[0] as string)) return [];
    return {
      key: name,
      words: `unpins ${name} from a commit, to follow ${version}`,
      at: () => unit.at('uses'),
      topics: ['pins'],
    };
  });
}

export function importsOf(workflow: Workflow | undefined): Trait[] {
  return (workflow?.imports ?? []).map(({ name, at }) => {
    const key = addressOf(name);
    return { key, words: `now takes code from ${shorten(key)}`, at };
  });
}
