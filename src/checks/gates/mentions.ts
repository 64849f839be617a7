// What the rest of a change says of a tool, in files that are not read as gates.
import type { Change } from '../../change/change.js';
import { isTestFile } from '../../change/file-kinds.js';
import { mapConcurrently } from '../../collections.js';
import type { Source } from '../../parse/source.js';
import { matchesOf } from '../../words.js';
import { mayRunChecks } from './files.js';
import { sidesOf } from './sides.js';

/** These can run a check, and are not followed: containers, Nix, other CI systems, and scripts in other languages. */
const UNFOLLOWED =
  /(^|\/)(Dockerfile[^/]*|Earthfile|Jenkinsfile|(azure|bitbucket)-pipelines[^/]*|hk\.pkl|prek\.toml|magefile\.go)$|\.(nix|nu|ps1|bazel)$|(^|\/)(\.circleci|\.buildkite|\.dagger|\.?mise[/-]tasks|xtask|scripts?|ci)\//;
const COMMENT = /^\s*(#|\/\/|\/?\*)/;
const PINS_TOOLS = /(^|\/)(Gemfile\.lock|uv\.lock|poetry\.lock|go\.mod|\.tool-versions|[^/]*requirements[^/]*\.txt)$/;

/** Whether the change writes the tool's name in a file that may run it from now on. */
export async function isNamedElsewhere(change: Change, tool: string): Promise<boolean> {
  const files = change.files.filter(
    ({ path }) => UNFOLLOWED.test(path) && !mayRunChecks(path) && !isTestFile(path) && !path.endsWith('.md'),
  );
  const words = tool.toLowerCase().split(' ');
  const runsIt = (line: string): boolean =>
    !COMMENT.test(line) && words.every((word) => line.toLowerCase().includes(word));
  const texts = await mapConcurrently(files, change.text);
  return texts.some((text) => [...(text?.addedLines() ?? [])].some((line) => runsIt(line.text)));
}

/** Whether a plugin of Nx runs the tool in every project that is set up for it, with no script. */
export async function isRunByNx(change: Change, tool: string): Promise<boolean> {
  const config = await sidesOf(change).head.source('nx.json');
  return Boolean(config?.text.includes(`"@nx/${tool === 'tsc' ? 'js/typescript' : tool}`));
}

/** The versions that stand beside the tool's name, or under a `version` key just below it. */
function versionsIn(source: Source | undefined, tool: string): string[] {
  const named = new RegExp(`${tool}.{0,200}(?:(?:\\n.{0,200}){0,3}?\\n[ \\t]*(?:version|rev)\\b.{0,40})?`, 'gi');
  return matchesOf(named, source?.text ?? '').flatMap(([text]) => text.match(/\d+\.\d+[\d.]*/g) ?? []);
}

/** Whether the change takes another version of the tool, which brings rules that the code was never held to. */
export async function isUpgraded(change: Change, tool: string): Promise<boolean> {
  const files = change.files.filter(({ path }) => mayRunChecks(path) || PINS_TOOLS.test(path));
  return (await mapConcurrently(files, change.text)).some((text) => {
    const [before, after] = [versionsIn(text?.before, tool), versionsIn(text?.after, tool)];
    return before.some((one) => !after.includes(one)) && after.some((one) => !before.includes(one));
  });
}
