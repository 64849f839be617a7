import { mayRunChecks } from '../../checks/gates/files.js';
import type { TestCommandChange } from '../../checks/gates/gate-changes.js';
import { readGateChanges, readTestCommandChanges } from '../../checks/gates/index.js';
import { groupBy, unique } from '../../collections.js';
import { listOf, quote } from '../../words.js';
import type { Detected, Detector } from '../detector.js';

function editOf({ lost, gained }: TestCommandChange): string {
  const [was, is] = [lost, gained].map((commands) => listOf(commands.map(quote), 'and', 2));
  if (was === is) return '';
  return is ? `: it runs ${is}${was ? ` in place of ${was}` : ' too'}` : `: it no longer runs ${was}`;
}

/** `same` are one edit, to the scripts of one package or of several. */
function pointOf(same: TestCommandChange[]): Detected {
  const [first, ...others] = same as [TestCommandChange, ...TestCommandChange[]];
  const { noun, command, path, removed, isHarmless, at } = first;
  const spellings = [`test ${noun}`, `\`test\` ${noun}`, `"test" ${noun}`, 'scripts.test', 'test command', command];
  const names = same.flatMap((one) => one.names).filter((name) => name !== 'test');
  const script = `the test ${noun}${at.path === path ? '' : ` of ${path}`}`;
  return {
    what: `${at.path} ${removed ? `removes ${script}` : `alters ${script}${editOf(first)}`}`,
    title: `${removed ? 'Remove' : 'Alter'} the test ${noun} in ${at.path}`,
    low: isHarmless,
    at,
    related: others.map((one) => ({ at: one.at, label: 'has the same edit' })),
    files: unique(same.map((one) => one.at.path)),
    // A manifest holds much else, so its name alone does not name the script.
    covers: [[{ names: [...spellings, ...names] }]],
  };
}

export const testCommand: Detector = {
  kind: 'test.command',
  impact: 'ordinary',
  reads: mayRunChecks,
  async find(files, change) {
    const judged = new Set(files.map(({ path }) => path));
    const [altered, { weakenings, exclusions }] = await Promise.all([
      readTestCommandChanges(change),
      readGateChanges(change),
    ]);
    const placed = altered.flatMap((one) => {
      const isHere = ({ at, files = [] }: (typeof exclusions | typeof weakenings)[number]): boolean =>
        [at.path, ...files].includes(one.at.path);
      if (!judged.has(one.at.path) || exclusions.some(isHere)) return [];
      // On the line of a bypassed check, that finding replaces the point's.
      const bypass = weakenings.find((found) => found.effect === 'bypassed' && isHere(found));
      return { ...one, at: bypass?.at ?? one.at };
    });
    const toolsOf = (commands: string[]): string[] => commands.map((text) => text.split(' ', 1)[0] as string);
    const edits = groupBy(
      placed,
      ({ isHarmless, lost, gained }) => `${isHarmless} ${toolsOf(lost)} ${toolsOf(gained)}`,
    );
    return [...edits.values()].map(pointOf);
  },
};
