// What a change does to the gates: the commands that run the checks, and the settings that make them strict.
import type { Change } from '../../change/change.js';
import { mapConcurrently, oncePer } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import { mayHoldGates } from './files.js';
import type { GateChanges, TestCommandChange } from './gate-changes.js';

export { mayHoldGates };

const LINTED = /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|rb|cs|java|php)$/;
const MAY_SUPPRESS =
  /@ts-nocheck|lint-disable|\* *eslint |-ignore-all|^# *(\w+:|pragma w|nullable)|nolint|^#!\[|^@Supp|phpcs:/m;

/** The edited source files in which a comment may turn a check off. */
async function filesThatMaySuppress(change: Change): Promise<FileChange[]> {
  const edited = change.files.filter(({ path, before, after }) => before && after && LINTED.test(path));
  const found = await mapConcurrently(edited, async (file) => {
    const { before, after } = (await change.text(file)) ?? {};
    return MAY_SUPPRESS.test(after?.text ?? '') || (file.path.endsWith('.rs') && before?.text.includes('#!['))
      ? file
      : [];
  });
  return found.flat();
}

/** Most changes touch no gate, and load none of the readers. */
export const readGateChanges = oncePer(async (change: Change): Promise<GateChanges> => {
  const suppressing = await filesThatMaySuppress(change);
  if (!suppressing.length && !change.paths.some(mayHoldGates)) return { weakenings: [], exclusions: [] };
  return (await import('./review.js')).reviewGates(change, suppressing);
});

export const readTestCommandChanges = oncePer(async (change: Change): Promise<TestCommandChange[]> => {
  return (await import('./runs/test-command.js')).testCommandChanges(change);
});
