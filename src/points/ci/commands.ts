// What a step's commands and actions are for, as their words tell.
import type { Step } from '../../ci/workflow.js';
import type { Command } from '../../parse/shell.js';
import { isLauncher, isPlumbing, oneOf } from '../../parse/shell-programs.js';
import { nameOf } from '../../paths.js';

/** Like shell plumbing, these send nothing anywhere: they print, work on the local clone, or look something up. */
const IDLE = [
  /^(write-\w+|command -v|stat|du|df|sha\d+sum|trap|diff|buildkite-agent (meta-data|annotate|artifact))( |$)/i,
  /^((new|copy|move|remove|get)-(child)?item|(get|set|add)-(content|location)|(join|split|test|resolve)-path|(out|convert(to|from)|format)-\w+|\w+-object|start-sleep)( |$)/i,
  /^git (config|rev-\w+|fetch|log|diff|status|show|describe|add|checkout|switch|branch|commit|tag|merge-base|ls-\w+)( |$)/,
  /^(gh (pr|issue|release|run|label) (view|list|diff|checks)|docker (ps|logs|images)|\S+ --version$)( |$)/,
  // A package manager asks its registry, or a cluster is waited for.
  /^(p?npm|yarn|pod|gem|cargo|conan|helm|brew) (\w+ )?(view|info|show|search|list|ls|cat|whoami)( |$)|^(pod|helm) repo update|^kubectl (wait|rollout (status|history)) /,
  /^curl .*\/\/(localhost|127\.0\.0\.1)[:/]\S*$|^nc -z /,
];
/** A package manager's linter sends nothing anywhere either, but it is a check. */
const LINTS = /^(p?npm|yarn|pod|helm) (\w+ )?lint( |$)/;
const PUBLISHING_WORD =
  /(^|[:._-])(publish|deploy|release)($|[:._-])|^(goreleaser|vercel)$|(^|:)publish(?!ToMavenLocal)[A-Z]/;
const PUBLISHING_COMMAND =
  /^((docker|podman|helm|gem|git|(dotnet )?nuget|oras|pod trunk) push|docker .* --push|docker (buildx imagetools create|manifest push)|crane (push|copy|cp|tag)|twine upload|gh (release (create|upload|delete|edit .*--(draft|latest|prerelease|tag|target)\S*)|pr merge)|(terraform|tofu|terragrunt) (\S+ )?(apply|destroy)|pulumi (up|destroy)|aws (s3 (sync|rm)|(lambda|ecs|apprunner) (update|create|delete)-\S+)|az (web|container|function)app (up|update|create)|cosign (sign|attest))( |$)/;
/** Tests run these too, against a cluster or a database of their own. */
const CLUSTER_COMMAND =
  /^(kubectl (apply|set|rollout|delete|patch)|helm (upgrade|install)|(\S+ ){0,3}prisma migrate deploy)( |$)/;
/** A build, a look at releases, or a rehearsal. */
const PUBLISHES_NOTHING =
  /^(dotnet publish|gh |git |curl |wget )|--dry-?run\b|--snapshot\b|release[-_:.]notes|os-release|local[-_:]|pkg-pr-new|yalc|(check|verify|validate|test|build)[-_:]|[-_:](check|gate)\b/;
const PUBLISHING_ACTION =
  /publish|deploy|release\.ya?ml|(gh-|github|esrp)release|azure(rm)?(web|function)app|create-release|release-action|upload-release|goreleaser|release-please|semantic-release|changesets\/action|gh-pages|wrangler-action/;
const CHECK_WORD = /^(\w+:)?(tests?|lint|e2e|pytest|vitest|jest|rspec|playwright|typecheck)([:_-][\w:-]+)?$/;
const BUILD_TOOL = oneOf(`make just task turbo nx cargo dotnet mvn gradle mix rake composer pip3? tox docker git
  apt(-get)? brew (ba|z)?sh source \\.`);
const CHANGES_DATA = /(^|[/:_-])(migrat\w+|reset|drop|destroy|purge|seed)($|[:._-])/;
const WRAPPER = /^(sudo|env|timeout|time|nice|xvfb-run|retry)$/;
const DOWNLOADER = /^(curl|wget|iwr|irm|invoke-(webrequest|restmethod))$/i;

function onlyLooks(words: string[]): boolean {
  return !words.length || isPlumbing(words[0] as string) || IDLE.some((pattern) => pattern.test(words.join(' ')));
}

export function isIdle(words: string[]): boolean {
  return onlyLooks(words) || LINTS.test(words.join(' '));
}

/** What a job can deploy to: a real cluster, one that it starts for its tests, or none that its file shows. */
export type Cluster = 'real' | 'own' | 'none';

export function publishes(words: string[], cluster: Cluster): boolean {
  const line = words.join(' ');
  const isTrial = cluster !== 'real' && !/\bprod(uction)?\b/.test(line);
  if (isIdle(words) || (isTrial && CLUSTER_COMMAND.test(line))) return false;
  if (PUBLISHING_COMMAND.test(line) || CLUSTER_COMMAND.test(line)) return !/--dry-?run\b/.test(line);
  const leading = launched(words)
    .filter((word) => !word.startsWith('-') && !/[\s=]/.test(word))
    .slice(0, 4);
  // A later word is an argument unless it begins with the verb, and in "cargo build --profile release" the first decides.
  const verbs = leading
    .map(nameOf)
    .filter((word, index) => index < 2 || /^(publish|deploy|release)|:publish|-deploy$/.test(word));
  const verb = verbs.find((word) => PUBLISHING_WORD.test(word) || /^(build|test)$/.test(word));
  if (isTrial && cluster === 'own' && verb?.includes('deploy')) return false;
  return PUBLISHING_WORD.test(verb ?? '') && !PUBLISHES_NOTHING.test(line);
}

export function namesPublishing(action: string): boolean {
  return PUBLISHING_ACTION.test(action) && !/test-?(result|report)|artifact|coverage|logs/.test(action);
}

export function isPublishingAction({ uses, with: inputs }: Step): boolean {
  if (!uses || uses.local !== undefined) return false;
  if (/--(snapshot|dry-?run)( |$)/.test(inputs.args ?? '') && !inputs.args?.includes('${{')) return false;
  if (uses.name === 'docker/build-push-action') return (inputs.push ?? 'false') !== 'false';
  return namesPublishing(uses.name) || /^(push|publish|buildAndPush)$/.test(inputs.command ?? '');
}

/** The command that wrappers such as `sudo -E` and `timeout 20m` run, with a system program's folder left out. */
export function unwrapped(words: string[]): string[] {
  const start = WRAPPER.test(words[0] ?? '')
    ? words.findIndex((word) => !WRAPPER.test(word) && !/^([-\d]|\w+=)/.test(word))
    : 0;
  return words.slice(start).map((word, index) => (index ? word : word.replace(/^(\/usr(\/local)?)?\/bin\//, '')));
}

/** Without `npx`, `uv run` and the like, which only say how the rest is started. */
export function launched(words: string[]): string[] {
  const start = words.findIndex((word) => !isLauncher(word) && word !== 'dlx');
  return words.slice(Math.max(start, 0));
}

/** Which tests run, and how, is for the rules about checks to judge. */
export function isCheck(words: string[]): boolean {
  if (onlyLooks(words) || /^(curl|wget|gh|git)$/.test(words[0] ?? '')) return false;
  return words.slice(0, 5).some((word) => CHECK_WORD.test(word));
}

/** It builds or runs the project's own code, to which a step's secrets are open in any case. */
export function runsOwnCode(words: string[]): boolean {
  const [program = '', verb] = words;
  if (/^(npx|bunx|uvx|pipx)$/.test(program) || verb === 'dlx' || words.some((word) => CHANGES_DATA.test(word)))
    return false;
  return isLauncher(program) || BUILD_TOOL.test(program) || /^\$|[/\\]/.test(program);
}

/** The address from which a command saves a file, unpacks one, or installs a package. An API's answer is only data. */
export function savedDownload({ words, pipesInto }: Command): string | undefined {
  const saves = words.some((word) => /^(-[a-zA-Z]*[oO]|--output)$/.test(word)) && !words.includes('/dev/null');
  const isKept = words[0] === 'curl' && (saves || pipesInto?.words.includes('tar'));
  if (!isKept && (words[0] !== 'wget' || pipesInto))
    return /git\+https?:\/\/([^\s/]*@)?[^\s@]+/.exec(words.join(' '))?.[0];
  return words.find((word) => /:\/\/(?!api\.|localhost|127\.)/.test(word));
}

/** Whether one of `commands` runs the shell script that `download` saves. */
export function runsSavedScript(download: Command, commands: Command[]): boolean {
  const scripts = download.words.filter((word) => /\.(ba)?sh$/.test(word)).map(nameOf);
  const scriptOf = ({ words }: Command): string =>
    unwrapped(words).find((word) => !/^((ba|z)?sh|source|\.|-\w+)$/.test(word)) ?? '';
  return scripts.length > 0 && commands.some((command) => scripts.includes(nameOf(scriptOf(command))));
}

/** Whether a command runs what it reads. With a script of its own, an interpreter takes that as data. */
function runsItsInput(command: Command): boolean {
  const [program = '', argument = '-'] = unwrapped(command.words);
  const isShell = /^((ba|z|da)?sh|eval|source|\.|iex|invoke-expression|pwsh)$/i.test(program);
  return isShell || (/^(python3?|node|ruby|perl|php)$/.test(program) && argument === '-');
}

/** The address from which a command takes a script and hands it to an interpreter. */
export function pipedDownload(command: Command): string | undefined {
  const words = unwrapped(command.words);
  const address = words.find((word) => word.includes('://')) ?? words.at(-1);
  // PowerShell is read without a grammar, so `iex (iwr URL)` is one command.
  if (/^(iex|invoke-expression)$/i.test(words[0] ?? '')) return address?.includes('://') ? address : undefined;
  if (!DOWNLOADER.test(words[0] ?? '')) return undefined;
  let reader = command.pipesInto ?? command.substitutedInto;
  while (reader && /^(tee|cat|gunzip|base64|sed|tr)$/.test(reader.words[0] ?? '')) reader = reader.pipesInto;
  return reader && runsItsInput(reader) ? address : undefined;
}
