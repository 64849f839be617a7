import type { Change } from '../../change/change.js';
import { inFolder } from '../../change/file-kinds.js';
import type { TextChange } from '../../change/text-change.js';
import { groupBy, mapConcurrently } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import type { Source } from '../../parse/source.js';
import { folderOf, nameOf } from '../../paths.js';
import { quote } from '../../words.js';
import type { Detected } from '../detector.js';
import { type Edit, editsOf, firstLineDifference, movedPaths, pointsForEdits } from '../edits.js';
import { isGenerated } from '../generated.js';
import { isRoutine, shiftsBetween } from './compare.js';
import { dockerfileEdit } from './dockerfile.js';
import { documentSettings } from './documents.js';
import type { Setting } from './setting.js';
import { tellShifts } from './tell.js';
import { templateSettings } from './templates.js';
import { hclSettings } from './terraform.js';

type Judged = Omit<Edit, 'path'>;

/** Their values may be secret, so no line of them is shown. */
const HOLDS_VALUES = /\.(tfvars|tfstate|bicepparam)$/i;
const TRIALS = inFolder('experiment(s|al)', 'wip', 'scratch', 'bench(marks?)?', '[^/]+-(template|starters?|repro)');
/** A Compose file that mounts this is there for tests. */
const TEST_DATA = /^[ \t]*- ["']?\.\/(testdata|tests?|fixtures)[/:]/m;
/** A larger file is generated, and is compared by line. */
const MOST_PARSED = 2 ** 19;
const ROUTINE: Judged = { does: 'changes only descriptions, versions, tuning or build steps', low: true };

/** Undefined for a format that is not read as structure. */
async function settingsIn(source: Source | undefined): Promise<Setting[] | undefined> {
  if (!source) return [];
  if (source.text.length > MOST_PARSED) return undefined;
  const ending = /\.(\w+)$/.exec(source.path)?.[1]?.toLowerCase() ?? '';
  if (/^(tf|hcl|nomad)$/.test(ending)) return hclSettings(source);
  if (/^jsonc?$/.test(ending)) return documentSettings(source, 'jsonc');
  if (ending === 'toml') return documentSettings(source, 'toml');
  if (!/^ya?ml$/.test(ending)) return undefined;
  const isTemplate = source.path.includes('templates/') && source.text.includes('{{');
  return (isTemplate ? undefined : await documentSettings(source, 'yaml')) ?? templateSettings(source);
}

function lineEdit(path: string, text: TextChange): Judged {
  const difference = firstLineDifference(text, (line) =>
    path.endsWith('.bicep') && line.startsWith('@description(') ? undefined : line,
  );
  if (!difference) return ROUTINE;
  if (HOLDS_VALUES.test(path)) return { does: "changes the infrastructure's values" };
  if (!text.before || !text.after) return wholeFileEdit(text);
  return {
    does: `${difference.does === 'removes' ? 'loses' : 'now has'} ${quote(difference.piece.text)}`,
    at: difference.at,
  };
}

function wholeFileEdit({ after }: TextChange): Judged {
  return { does: after ? 'is new infrastructure config' : 'is deleted from the infrastructure config', weight: 2 };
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
  const judge = async ({ path }: FileChange, text: TextChange): Promise<Judged> => {
    const isTerraform = path.endsWith('.tf');
    if (movedPaths(change).has(path) && !isTerraform) return { does: 'only moves', low: true };
    if (await isGenerated(path, text, change)) return { does: 'is generated config', low: true };
    const isForTests = /compose/i.test(nameOf(path)) && TEST_DATA.test(text.before?.text ?? '') && !/prod/i.test(path);
    if (isForTests || (TRIALS.test(path) && !isTerraform))
      return { does: 'is a set-up for tests or trials', low: true };
    if (/dockerfile|containerfile/i.test(nameOf(path)))
      return text.before && text.after ? (dockerfileEdit(text.before, text.after) ?? ROUTINE) : wholeFileEdit(text);
    const [before, after] = [await settingsIn(text.before), await settingsIn(text.after)];
    if (!before || !after) return lineEdit(path, text);
    const module = isTerraform ? modules.get(folderOf(path)) : undefined;
    const shifts = shiftsBetween(before, after, module).filter((shift) => !isRoutine(shift, path));
    if (!shifts.length) return ROUTINE;
    const isWhole = (!text.before || !text.after) && ![...before, ...after].some(({ owner }) => owner);
    return isWhole ? wholeFileEdit(text) : tellShifts(shifts, module?.gone ?? before, module?.come ?? after);
  };
  return pointsForEdits(await editsOf(files, change, judge));
}
