// Reads each CI file of a change in the way that its format allows.
import type { Change } from '../../change/change.js';
import { formatOfCi } from '../../change/ci-paths.js';
import type { TextChange } from '../../change/text-change.js';
import { readPipeline, readWorkflow } from '../../ci/read.js';
import { joined, mapConcurrently } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import type { Problem } from '../../parse/problem.js';
import { nameOf } from '../../paths.js';
import { matchesOf, quote } from '../../words.js';
import { firstLineDifference, placeOfFile } from '../edits.js';
import { roleOf } from '../roles.js';
import { ADVISORY } from './advisories.js';
import { type Changed, type Escalation, findEscalations } from './review.js';

const LIKE_GITHUB = /(^|\/)\.(gitea|forgejo)\/workflows\/.*\.ya?ml$/;
const OTHER_SERVICE = /circleci|buildkite|azure|azdo|vsts|(^|[/.])pipelines\//i;
const SILENCERS: [RegExp, does: string][] = [
  [/(?<=#\s{0,9})(zizmor: *ignore\S*|nosemgrep|checkov:skip\S*)/g, 'silences a security linter with'],
  [
    new RegExp(`${ADVISORY.source}(?<=^[^#\\n]{0,200}(?:ignor|allow|skip|exclu)[^#\\n]{0,400})`, 'gim'),
    'tells a scanner to ignore the advisory',
  ],
];

/** A comment that turns a security linter off for a line, or an advisory that a scanner is told to pass over. */
function silencedScanners(path: string, { before, after }: TextChange): Escalation[] {
  // A compiler writes such comments of its own.
  if (!before || !after || path.endsWith('.lock.yml')) return [];
  return SILENCERS.flatMap(([pattern, does]) => {
    // The first of its kind in a file was the decision.
    const fresh = matchesOf(pattern, after.text).find(([mark]) => !before.text.includes(mark));
    if (!fresh) return [];
    const at = after.atOffset(fresh.index, fresh[0].length);
    return { path, subject: nameOf(path), words: `${does} ${quote(fresh[0])}`, at };
  });
}

/** Without its structure, only an edit to comments is known to be harmless. */
function inUnparsedFormat(file: FileChange, text: TextChange | undefined): Escalation[] {
  const difference = text && firstLineDifference(text);
  if (text && (text.before ?? text.after) && !difference) return [];
  const edit = file.before && file.after ? difference : undefined;
  const whole = file.before ? (file.after ? 'changes' : 'is deleted') : 'is new';
  const does = edit ? `${edit.does === 'removes' ? 'loses' : 'now has'} ${quote(edit.piece.text)}` : whole;
  const words = `${does}, in a CI format whose jobs railcheck cannot judge`;
  return [{ path: file.path, subject: file.path, words, at: edit?.at ?? placeOfFile(file), topics: ['unparsed'] }];
}

async function kindOf(path: string, included: string[], { base, head }: Change): Promise<keyof Changed | undefined> {
  if (formatOfCi(path) || LIKE_GITHUB.test(path)) return 'workflows';
  if (included.includes(path) || path.startsWith('.github/actions/')) return 'parts';
  if (roleOf(path) === 'ci' && !OTHER_SERVICE.test(path)) return undefined;
  // These services take more than YAML allows, such as a key that is given twice.
  const versions = await Promise.all([readPipeline(base, path), readPipeline(head, path)]);
  return versions.some(({ problem }) => problem) ? undefined : 'pipelines';
}

function unparsable(path: string, { problem }: { problem?: Problem }): Escalation[] {
  return problem
    ? [{ path, subject: nameOf(path), words: problem.message.replace(`${path} `, ''), at: problem.at }]
    : [];
}

async function brokenPipeline({ path, before }: FileChange, { base, head }: Change): Promise<Escalation[] | undefined> {
  if (!before || !/\.ya?ml$/.test(path) || (await readPipeline(base, path)).problem) return undefined;
  const read = await readPipeline(head, path);
  return read.problem && unparsable(path, read);
}

/** `included` are the files of GitLab's pipeline. */
export async function escalationsIn(files: FileChange[], included: string[], change: Change): Promise<Escalation[]> {
  const kinds = await mapConcurrently(files, ({ path }) => kindOf(path, included, change));
  const pathsOf = (kind: keyof Changed): string[] =>
    files.flatMap(({ path }, index) => (kinds[index] === kind ? path : []));
  const changed = { workflows: pathsOf('workflows'), parts: pathsOf('parts'), pipelines: pathsOf('pipelines') };
  const own = await mapConcurrently(files, async (file) => {
    const [text, kind] = [await change.text(file), kinds[files.indexOf(file)]];
    if (!kind) return (await brokenPipeline(file, change)) ?? inUnparsedFormat(file, text);
    const problems = kind === 'workflows' ? unparsable(file.path, await readWorkflow(change.head, file.path)) : [];
    return [...problems, ...(text ? silencedScanners(file.path, text) : [])];
  });
  return [...(kinds.some(Boolean) ? await findEscalations(change, changed) : []), ...joined(own)];
}
