import { groupBy, mapConcurrently, unique } from '../../collections.js';
import { readSource } from '../../parse/read.js';
import type { Locate } from '../../parse/source.js';
import { asFolder, folderBelow, resolveInside } from '../../paths.js';
import { listOf, shorten } from '../../words.js';
import { readArtifact } from '../artifact.js';
import type { Project } from '../harness.js';
import type { Evidence } from '../run.js';
import { profileKey } from './contracts.js';
import type { Block } from './loop-state.js';
import { HIDDEN_HELP, REPORTS, UNIGNORE } from './names.js';
import type { Progress } from './progress.js';
import type { ReportKind } from './reports.js';
import { SKILLS } from './skills.js';
import { holds, type Reports, stalenessChecker, verify } from './verification.js';

const TITLES: Record<ReportKind, string> = { 'check-report': 'Task check', 'validation-report': 'Feature validation' };
const UNPLACED = new Set([...SKILLS.values()].flatMap(({ unplaced = [] }) => unplaced));
const MAY_BE_HIDDEN = { help: `Run the skill that writes it. ${HIDDEN_HELP}`, paste: UNIGNORE.join('\n') };

/** The feature folders that the new blocks may be about, since a block does not name its own. */
export interface Features {
  root: string;
  /** The ones that the change's reports name. */
  named: string[];
  /** Those, and the ones that the change touches. */
  all: string[];
}

export function featuresOf({ change, scope, settings }: Project, { own }: Reports): Features {
  const root = asFolder(scope + settings.head.get('saf.specs.root').value);
  const named = unique(own.flatMap(({ feature }) => (feature && resolveInside(root, asFolder(feature))) || []));
  const touched = [...groupBy(change.paths, (path) => folderBelow(root, path)).keys()].map((name) => `${root}${name}/`);
  return { root, named, all: unique([...named, ...touched]) };
}

async function isSmallFix(feature: string, { change }: Project): Promise<boolean> {
  const { value } = await readSource(change.head, `${feature}context.md`);
  return /feature profile\W{1,8}small\\?[_ -]fix/i.test(value?.text ?? '');
}

/** Says why `file` is missing, if it is. `times` blocks claim it, so that many features must have it. */
async function whyMissing(
  file: string,
  times: number,
  features: Features,
  project: Project,
): Promise<string | undefined> {
  // A report may spell its feature in a way that names no folder.
  const named = await mapConcurrently(features.named, async (folder) =>
    (await project.change.head.entry(folder.slice(0, -1))) ? folder : [],
  );
  const candidates = named.flat().length >= times ? named.flat() : features.all;
  if (!candidates.length) return `is absent: the change has no feature under ${features.root}`;
  const lacks = await mapConcurrently(candidates, async (feature) => {
    const { absent } = await readArtifact(project.change.head, feature + file);
    return absent && !(file === 'design.md' && (await isSmallFix(feature, project)))
      ? [`${feature}${file} ${absent}`]
      : [];
  });
  const faults = lacks.flat();
  return candidates.length - faults.length >= Math.min(times, candidates.length)
    ? undefined
    : `is absent: ${faults.at(-1)}`;
}

/** Guardrails 2 and 3, for the satisfied blocks. */
export async function evidenceOf(
  progress: Progress,
  reports: Reports,
  features: Features,
  project: Project,
): Promise<{ evidence: Evidence[]; unchecked: string[] }> {
  const { change, scope, settings } = project;
  const staleness = stalenessChecker(project);
  const unplaced = new Set<string>();

  const reportsFor = async (kind: ReportKind, at: Locate, isFinal: boolean): Promise<Evidence[]> => {
    const name = `the ${TITLES[kind].toLowerCase()} report`;
    const current = reports.own.filter((report) => report.kind === kind && !reports.isSuperseded(report));
    const absent = `is absent: ${change.audit ? 'there is' : 'the change brings'} none under ${scope}${REPORTS} with the title "${TITLES[kind]} — …"`;
    if (!current.length) return [{ name, at, absent, advice: reports.own.length ? undefined : MAY_BE_HIDDEN }];
    // If a later block of the skill failed, its report may admit that, and the earlier report may be out of date.
    const claiming = isFinal ? current : current.filter(({ admitsFailure }) => !admitsFailure);
    if (!claiming.length) return [{ name, at }];
    const subjects = await verify(claiming, at, isFinal ? staleness : async () => undefined);
    // An audit cannot tell which reports are the latest run's.
    return change.audit ? (subjects.find((group) => group.every(holds)) ?? subjects.flat()) : subjects.flat();
  };

  const artifact = async (item: string, at: Locate, times: number): Promise<Evidence[]> => {
    const file = item === 'spec-ready-brief' ? 'brief.md' : item;
    if (UNPLACED.has(file) || /\s/.test(file) || !/[./]/.test(file)) {
      unplaced.add(shorten(item));
      return [];
    }
    const absent = file.includes('/')
      ? (await readArtifact(change.head, resolveInside(scope, file))).absent
      : await whyMissing(file, change.audit ? 1 : times, features, project);
    return [{ name: shorten(file), at, absent, advice: absent?.endsWith('empty') ? undefined : MAY_BE_HIDDEN }];
  };

  const bySkill = groupBy(progress.fresh, ({ skill }) => (SKILLS.has(skill) ? skill : undefined));
  const evidence = await Promise.all(
    [...bySkill].flatMap(([skill, blocks]) => {
      const satisfied = blocks.filter((block) => block.class === 'satisfied');
      const claim = satisfied.at(-1) as Block | undefined;
      if (!claim) return [];
      const profile = settings.get(profileKey(skill, 'evidence_required'));
      const items = [...(profile.value as string[]), ...(profile.at ? [] : (SKILLS.get(skill)?.unplaced ?? []))];
      const at = progress.at(claim.fields.get('status'));
      return items.map((item) =>
        item === 'check-report' || item === 'validation-report'
          ? reportsFor(item, at, claim === blocks.at(-1))
          : artifact(item, at, satisfied.length),
      );
    }),
  );
  return {
    evidence: evidence.flat(),
    unchecked: unplaced.size ? [`SAF: evidence that is not a file (${listOf([...unplaced])}).`] : [],
  };
}
