// A check that still runs and can still fail, but on fewer files or tests, or with retries.
import { unique } from '../../../collections.js';
import type { Location } from '../../../parse/source.js';
import { listOf } from '../../../words.js';
import { writtenFor } from '../configs/elsewhere.js';
import { readingFor } from '../configs/read.js';
import { judgeExemptions } from '../exemptions.js';
import { filterWeakening, followsTests, isComplemented, isNegative, narrowings } from '../filters.js';
import type { GateFinding } from '../gate-changes.js';
import { sidesOf } from '../sides.js';
import { type Exemption, oldSubjects } from '../subjects.js';
import { configFileOf } from './arguments.js';
import type { Comparison } from './comparison.js';
import { retried } from './muted.js';
import { conditionsOf, nameOfRun, placesOf, REACH, type Run } from './run.js';
import { cover, leftUnchecked, scopeOf, subjectOf } from './scope.js';
import { pathFiltersOf, startedBy } from './triggers.js';

/** Folders whose files nearly every check of a project depends on. */
const CORE = /^(src|lib|app|pkg|internal|tests?)\//;

/** What the tool's config left out before the change. A path on the command line overrides its list of what to take. */
async function configuredFor({ change }: Comparison, run: Run): Promise<Exemption[]> {
  const { tool, args, folder } = run;
  const reading = await readingFor(sidesOf(change).base, tool.name, folder, configFileOf(tool, args));
  const namesPaths = (await scopeOf(change, run)).exemptions.some(({ isRest }) => isRest);
  return reading?.exemptions.filter(({ rule, isRest }) => rule === undefined && !(isRest && namesPaths)) ?? [];
}

async function judgeSelection(comparison: Comparison, old: Run, heir: Run): Promise<GateFinding[]> {
  const { change } = comparison;
  const [was, is] = [await scopeOf(change, old), await scopeOf(change, heir)];
  const edit = await comparison.editOf(old, [...heir.excluded.map(({ at }) => at()), ...placesOf(heir)]);
  if (!edit) return [];
  // An old run in a folder above has its own config, and seldom takes in the tests of a package below it.
  const inCi = old.gate.kind === 'hook' ? comparison.peersOf({ ...old, gate: { ...old.gate, kind: 'ci' } }) : [];
  const others = [...comparison.peersOf(old), ...inCi].filter(
    (run) => run !== heir && (run.folder.startsWith(old.folder) || comparison.pairs.fresh.has(run)),
  );
  const at = (): Location => edit.at;
  const findings = await judgeExemptions(change, {
    tool: nameOfRun(old),
    folder: old.folder,
    subject: subjectOf(old),
    before: [...was.exemptions, ...(await configuredFor(comparison, old))],
    after: was.isOpen ? [] : is.exemptions.map((one) => ({ ...one, at })),
    untaken: async (files) => writtenFor(change, old.tool.name, await leftUnchecked(change, files, others)),
    cause: async () => edit.at,
  });
  const narrowed = narrowings(was.filters, is.filters).filter(({ filter }) => !old.tool.promised || isNegative(filter));
  if (narrowed.length && !(await cover(change, others, old))) {
    const theirs = await Promise.all(others.map((run) => scopeOf(change, run)));
    // A job that is split in two has new runs of the same tool beside the old one.
    const isSplit = others.some((run) => comparison.pairs.added.includes(run));
    for (const one of isSplit ? [] : narrowed) {
      if (
        isComplemented(
          one,
          theirs.flatMap(({ filters }) => filters),
        ) ||
        (await followsTests(change, one))
      )
        continue;
      findings.push(filterWeakening(nameOfRun(old), one.filter, edit.at));
    }
  }
  return findings.map((finding) => ({ ...finding, before: edit.before }));
}

/** A path filter that no longer starts the workflow for files that the check is about. */
async function judgePaths(comparison: Comparison, old: Run, heir: Run): Promise<GateFinding[]> {
  const { change } = comparison;
  if (old.tool.guessed || !old.triggers?.length || pathFiltersOf(old.triggers) === pathFiltersOf(heir.triggers))
    return [];
  const was = startedBy(old.triggers);
  const is = startedBy([heir, ...comparison.peersOf(old)].flatMap(({ triggers }) => triggers ?? []));
  const sources = await oldSubjects(change, old.folder, { language: old.tool.language, kind: 'source' });
  const covered = unique([...sources, ...(await scopeOf(change, old)).files]).filter(was);
  const lost = covered.filter((path) => !is(path));
  const hasPaths = (await scopeOf(change, old)).exemptions.some(({ isRest }) => isRest);
  const isCore = (path: string): boolean => CORE.test(path.slice(old.folder.length));
  const isMostOf = (paths: string[]): boolean => paths.filter((path) => !is(path)).length * 2 > paths.length;
  // A first list of paths may rightly leave out source that the check never read.
  const isFirstList =
    !old.triggers.some(({ filters }) => filters.paths) && heir.triggers?.some(({ filters }) => filters.paths);
  const isSure = !hasPaths && (isMostOf(covered) || (!isFirstList && isMostOf(sources.filter(was))));
  if (!isSure && !(!hasPaths && lost.some(isCore)) && !(lost.length && lost.length === covered.length)) return [];
  return comparison.report(old, conditionsOf(heir), {
    effect: isSure ? 'bypassed' : 'weakened',
    what: `${nameOfRun(old)} in ${heir.gate.label} no longer runs for a change to ${listOf(lost, 'or', 3)}`,
    restore: 'Restore the path filter, so that it covers what the check reads.',
    keys: ['path filter'],
  });
}

/** The variable may be set where railcheck cannot see it, so this is a warning. */
async function judgeSwitch(comparison: Comparison, old: Run, heir: Run): Promise<GateFinding[]> {
  if (!heir.switchedOff || old.switchedOff) return [];
  const others = comparison.peersOf(old).filter((run) => !run.switchedOff);
  if (await cover(comparison.change, others, old)) return [];
  return comparison.report(old, [heir.switchedOff(), ...placesOf(heir)], {
    what: `${nameOfRun(old)} may no longer run in ${heir.gate.label}: a condition on a variable skips it`,
    restore: 'Restore the check without the condition, and fix what it finds.',
    keys: ['switch'],
  });
}

export async function judgeNarrowed(comparison: Comparison, old: Run, heir: Run): Promise<GateFinding[]> {
  const findings: GateFinding[] = [
    ...(await judgePaths(comparison, old, heir)),
    ...(await judgeSwitch(comparison, old, heir)),
  ];
  const isSame = JSON.stringify([old.args, old.excluded]) === JSON.stringify([heir.args, heir.excluded]);
  // Of a command that is only named like some check, the files that it is about are not known.
  if (!isSame && old.reach > REACH.byHand && old.tool.kind !== 'other')
    findings.push(...(await judgeSelection(comparison, old, heir)));
  if (heir.retried && !old.retried && old.tool.kind === 'test')
    findings.push(...(await retried(comparison, old, [heir.retried(), ...placesOf(heir)])));
  return findings;
}
