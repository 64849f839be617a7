// Compares what a check leaves out, before and after a change, on the files that were there all along.

import type { Change } from '../../change/change.js';
import { mapConcurrently, unique } from '../../collections.js';
import type { Location } from '../../parse/source.js';
import { listOf, plural, shorten } from '../../words.js';
import { type GateFinding, lenient } from './gate-changes.js';
import { isAboutBugs, isAboutStyle, isCosmetic, listOfRules } from './rule-kinds.js';
import { firstAdded, sidesOf } from './sides.js';
import { type Exemption, isExempt, isGenerated, isSubject, oldSubjects, type Subject } from './subjects.js';

export interface Exempting {
  tool: string;
  folder: string;
  subject: Subject;
  before: Exemption[];
  after: Exemption[];
  /** It also checks what its files import, so a shorter list of files says little. */
  followsImports?: boolean;
  /** Those of the files that nothing else checks in its stead. */
  untaken(files: string[]): Promise<string[]>;
  /** The edit, for when the exemption's own line did not change. */
  cause(): Promise<Location | undefined>;
}

const keyOf = ({ rule, pattern, isRest }: Exemption): string => JSON.stringify([rule, pattern, isRest]);
const some = (paths: string[]): string => listOf(paths, 'and', 3);

function filesFinding({ tool, subject }: Exempting, lost: string[], isAll: boolean, at: Location): GateFinding {
  if (subject.kind === 'tests') {
    const what = `${tool} no longer runs ${lost.length > 1 ? `${plural(lost.length, 'test file')}: ` : ''}${some(lost)}`;
    const decision = { keys: lost.map((path) => `excluded ${path}`), check: tool, place: at.path };
    return { what, at, tests: lost, decision, restore: 'Restore those tests to the run, and fix the ones that fail.' };
  }
  return {
    effect: isAll ? 'bypassed' : 'weakened',
    what: `${tool} no longer checks ${isAll ? 'any of the files that it did, such as ' : ''}${some(isAll ? lost.slice(0, 1) : lost)}`,
    at,
    restore: 'Restore the check of those files, and fix what it finds.',
    decision: {
      keys: [subject.kind === 'coverage' ? 'coverage' : lenient(tool), ...lost.map((path) => `unchecked ${path}`)],
      check: `${tool} on ${lost[0]}`,
    },
  };
}

/** A longer list is not read, since a generator seldom writes so many files that are not told by their path. */
const MOST_READ = 200;
/** A rule that is off for no more files than this is a narrow suppression, unless it finds bugs. */
const FEW_FILES = 3;

async function handWritten(change: Change, paths: string[]): Promise<string[]> {
  const sources = await mapConcurrently(paths.slice(0, MOST_READ), (path) => sidesOf(change).base.source(path));
  return paths.filter((_, index) => !isGenerated(sources[index]));
}

/** Whether a rule that is off for some of the `checked` files is off for enough of them to matter. */
function isBroad({ rule = '', pattern, matches }: Exemption, checked: string[], before: Exemption[]): boolean {
  if (isCosmetic(rule)) return false;
  if (pattern === undefined) return true;
  const count = checked.filter((path) => matches(path) && !isExempt(path, before, rule)).length;
  if (!count) return false;
  const isMost = count * 2 > checked.length && pattern.includes('*');
  return isMost || (count > FEW_FILES ? !isAboutStyle(rule) : isAboutBugs(rule));
}

export async function judgeExemptions(change: Change, exempting: Exempting): Promise<GateFinding[]> {
  const { tool, folder, subject, before, after, untaken, cause } = exempting;
  const old = new Set(before.map(keyOf));
  const added = after.filter((one) => !old.has(keyOf(one)));
  if (!added.length) return [];
  const checked = (await oldSubjects(change, folder, subject)).filter((path) => !isExempt(path, before));
  const placeOf = async ({ at }: Exemption): Promise<Location | undefined> =>
    (await firstAdded(change, [at()])) ?? cause();
  const findings: GateFinding[] = [];

  const whole = added.filter(({ rule }) => rule === undefined);
  const left = checked.filter((path) => isExempt(path, whole));
  const lost = await untaken(subject.kind === 'tests' ? left : await handWritten(change, left));
  const first = whole.find(({ matches }) => lost.some(matches));
  const at = first && (await placeOf(first));
  const checksNewFiles = change.files.some(
    ({ path, before: old }) => !old && path.startsWith(folder) && isSubject(path, subject) && !isExempt(path, after),
  );
  const isAll = lost.length === checked.length && subject.kind !== 'coverage' && !checksNewFiles;
  const isReached = exempting.followsImports && first?.isRest && lost.length < checked.length;
  if (at && !isReached) findings.push(filesFinding(exempting, lost, isAll, at));

  const off = added.filter((one) => one.rule !== undefined && isBroad(one, checked, before));
  const offAt = off[0] && (await placeOf(off[0]));
  if (!offAt) return findings;
  const rules = listOfRules(unique(off.map(({ rule }) => rule as string)));
  const where = off.every(({ pattern }) => pattern === undefined)
    ? 'the project'
    : shorten(some(unique(off.map(({ pattern }) => pattern ?? 'the project'))));
  const what = `${tool} turns ${rules} off for ${where}`;
  return [
    ...findings,
    {
      effect: 'weakened',
      what,
      at: offAt,
      restore: 'Restore the rule and fix what it finds, or suppress only the lines that need it.',
      decision: { keys: [lenient(tool), ...off.map(({ rule }) => `rule ${rule}`)], check: rules, place: offAt.path },
    },
  ];
}
