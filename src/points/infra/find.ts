import { type Change, withoutMoved } from '../../change/change.js';
import { inFolder } from '../../change/path-patterns.js';
import type { TextChange } from '../../change/text-change.js';
import { groupBy, mapConcurrently } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import type { Source } from '../../parse/source.js';
import { folderOf, nameOf } from '../../paths.js';
import { quote } from '../../words.js';
import type { Detected } from '../detector.js';
import { type Edit, editsOf, firstLineDifference, pointsForEdits } from '../edits.js';
import { isGenerated } from '../generated.js';
import { renamesAmong } from '../renames.js';
import { shiftsBetween } from './compare.js';
import { isLocalCompose, reachesTheHost } from './compose.js';
import { decisiveShifts, isProduction, onlyWatches } from './decisive.js';
import { dockerfileEdit, isWorkbench } from './dockerfile.js';
import { documentSettings } from './documents.js';
import type { Setting, Settings } from './setting.js';
import { tellShifts } from './tell.js';
import { templateSettings } from './templates.js';
import { hclSettings } from './terraform.js';

type Judged = Omit<Edit, 'path'>;

/** Their values may be secret, so no line of them is shown. */
const HOLDS_VALUES = /\.(tfvars|tfstate|bicepparam)$/i;
const TRIALS = inFolder(
  'experiment(s|al)',
  'wip',
  'scratch',
  'bench(marks?)?',
  'hack',
  '[^/]+-(template|starters?|repro)',
);
const DASHBOARD = /(dashboards?|grafana)\/.*\.json$/i;
/** In a script, only these reach a machine, a cluster or an account. */
const OPERATES =
  /\b(kubectl|oc|helm|terraform|tofu|aws|gcloud|gsutil|az|fly(ctl)?|wrangler|docker (run|push|compose|stack)|ssh|scp|rsync|systemctl|iptables|ufw|sudo|chmod|psql|mysql|curl|wget|rm -\w*r\w*)\s/;
/** A larger file is generated, and is compared by line. */
const MOST_PARSED = 2 ** 19;
const FOR_DEVELOPMENT: Judged = { does: 'is a set-up for development', low: true };
const ROUTINE: Judged = { does: 'changes nothing about access, exposure, data or capacity', low: true };

async function settingsIn(source: Source | undefined, isTemplate: boolean): Promise<Settings> {
  if (!source) return { settings: [] };
  if (source.text.length > MOST_PARSED) return {};
  const ending = /\.(\w+)$/.exec(source.path)?.[1]?.toLowerCase() ?? '';
  if (/^(tf|hcl|nomad)$/.test(ending)) return { settings: hclSettings(source) };
  if (ending === 'tfvars') return { settings: hclSettings(source)?.map((one) => ({ ...one, isPrivate: true })) };
  if (/^jsonc?$/.test(ending)) return documentSettings(source, 'jsonc');
  if (ending === 'toml') return documentSettings(source, 'toml');
  if (!/^ya?ml$/.test(ending)) return {};
  const { settings, problem } = isTemplate ? ({} as Settings) : await documentSettings(source, 'yaml');
  // Other tools fill in templates too, which are no YAML until then.
  return {
    settings: settings ?? templateSettings(source),
    problem: /[{<][{%]/.test(source.text) ? undefined : problem,
  };
}

function lineEdit(path: string, text: TextChange): Judged {
  const isScript = path.endsWith('.sh');
  const isIdle = (line: string): boolean =>
    /^(@description\(|echo [^>|]*$|import )/.test(line) ||
    (isScript && !OPERATES.test(line) && !/^--[^)]*$/.test(line));
  const difference = firstLineDifference(text, (line) => (isIdle(line) ? undefined : line));
  if (!difference) return ROUTINE;
  if (HOLDS_VALUES.test(path)) return { does: "changes the infrastructure's values" };
  if (!text.before || !text.after) return wholeFileEdit(text);
  return {
    does: `${difference.does === 'removes' ? 'loses' : 'now has'} ${quote(difference.piece.text)}`,
    at: difference.at,
  };
}

function wholeFileEdit({ before, after }: TextChange): Judged {
  // A kustomization mostly lists other files, which say more.
  const weight = (after ?? before)?.path.includes('kustomization') ? 0 : 2;
  return { does: after ? 'is new infrastructure config' : 'is deleted from the infrastructure config', weight };
}

/** Terraform reads a folder as one module, so a block may move between its files. */
async function terraformModules(
  files: FileChange[],
  change: Change,
): Promise<Map<string, { gone: Setting[]; come: Setting[] }>> {
  const folders = groupBy(files, ({ path }) => (path.endsWith('.tf') ? folderOf(path) : undefined));
  const modules = await mapConcurrently([...folders], async ([folder, same]) => {
    const texts = await mapConcurrently(same, (file) => change.text(file));
    const all = (side: 'before' | 'after'): Setting[] =>
      texts.flatMap((text) => (text?.[side] && hclSettings(text[side])) ?? []);
    return [folder, { gone: all('before'), come: all('after') }] as const;
  });
  return new Map(modules);
}

export async function findInfrastructure(files: FileChange[], change: Change): Promise<Detected[]> {
  const modules = await terraformModules(files, change);
  // What moves into or out of production is new or gone there, and Terraform's blocks are followed by themselves.
  const movable = groupBy(files, ({ path }) => (path.endsWith('.tf') ? undefined : isProduction(path)));
  const staying = new Set([...movable.values()].flatMap((same) => withoutMoved(same).map(({ path }) => path)));
  const judge = async ({ path }: FileChange, text: TextChange): Promise<Judged> => {
    const isTerraform = path.endsWith('.tf');
    if (!staying.has(path) && !isTerraform) return { does: 'only moves', low: true };
    if (await isGenerated(path, text, change)) return { does: 'is generated config', low: true };
    if (DASHBOARD.test(path)) return { does: 'is a dashboard', low: true };
    if (TRIALS.test(path) && !isTerraform) return { does: 'is a set-up for trials', low: true };
    if (/dockerfile|containerfile/i.test(nameOf(path))) {
      if ([text.before, text.after].every((one) => !one || isWorkbench(one))) return FOR_DEVELOPMENT;
      return text.before && text.after ? (dockerfileEdit(text.before, text.after) ?? ROUTINE) : wholeFileEdit(text);
    }
    const isTemplate = path.includes('templates/') && [text.before, text.after].some((one) => one?.text.includes('{{'));
    const { settings: before, problem: oldProblem } = await settingsIn(text.before, isTemplate);
    const { settings: after, problem } = await settingsIn(text.after, isTemplate);
    if (problem && text.before && !oldProblem) return { does: problem.message.replace(`${path} `, ''), at: problem.at };
    if (!before || !after) return lineEdit(path, text);
    const module = isTerraform ? modules.get(folderOf(path)) : undefined;
    const isWhole = (!text.before || !text.after) && ![...before, ...after].some(({ owner }) => owner);
    if (isWhole && !isTemplate && !isTerraform && !onlyWatches([...before, ...after])) return wholeFileEdit(text);
    const isLocal = isLocalCompose(path, text.before ? before : after);
    const shifts = decisiveShifts(shiftsBetween(before, after, module), path, before, after).filter(
      ({ to }) => !isLocal || (to && reachesTheHost(to)),
    );
    if (!shifts.length) return isLocal ? FOR_DEVELOPMENT : ROUTINE;
    return isWhole ? wholeFileEdit(text) : tellShifts(shifts, module?.gone ?? before, module?.come ?? after);
  };
  // Of equal edits, production's is told.
  const ordered = files.toSorted((one, other) => Number(isProduction(other.path)) - Number(isProduction(one.path)));
  const renames = await Promise.all([...movable.values()].map((same) => renamesAmong(same, change)));
  return pointsForEdits(await editsOf(ordered, change, judge, new Map(renames.flatMap((one) => [...one]))));
}
