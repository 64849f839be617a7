import type { Exclusion } from '../../checks/gates/gate-changes.js';
import { mayHoldGates, readGateChanges } from '../../checks/gates/index.js';
import { type MarkedTest, mayHoldTests, readTestChanges } from '../../checks/tests/index.js';
import { groupBy } from '../../collections.js';
import { listOf, quote } from '../../words.js';
import type { Detected, Detector } from '../detector.js';
import { byFiles } from '../point.js';

const RESTORE = 'Restore the tests, and fix the code if they then fail.';

/** Each holds "…" where the tests are named. */
const WORDING: Record<MarkedTest['effect'], { does: string; title: string }> = {
  skip: { does: 'skips …', title: 'Skip …' },
  'skip-in-ci': { does: 'skips … whenever CI runs', title: 'Skip … on CI' },
  'expect-failure': { does: 'lets … fail', title: 'Let … fail' },
  hidden: { does: 'hides … from the test runner', title: 'Turn off …' },
  focus: { does: 'runs only …', title: 'Run only …' },
};

function deedOf(marked: MarkedTest[], wording: string): string {
  const names = marked.map(({ name }) => (name ? quote(name) : 'all its tests'));
  return wording.replace('…', () => listOf(names, 'and', 3));
}

/** `marked` have one effect. Those in the first file are named, and the other files are shown beside it. */
function pointFor(marked: MarkedTest[]): Detected {
  const byFile = groupBy(marked, ({ at }) => at.path);
  const files = [...byFile.keys()];
  const [first, ...others] = [...byFile.values()] as [MarkedTest[], ...MarkedTest[][]];
  const { at, effect } = first[0] as MarkedTest;
  const { does, title } = WORDING[effect];
  const elsewhere = others.length ? ` (with tests in ${listOf(files.slice(1), 'and', 3)})` : '';
  return {
    what: `${at.path} ${deedOf(first, does)}${elsewhere}`,
    title: `${deedOf(marked, title)} in ${listOf(files, 'and', files.length)}`,
    advice: effect === 'focus' ? 'Restore the other tests by taking out the focus.' : RESTORE,
    at,
    related: others.map((same) => ({ at: (same[0] as MarkedTest).at, label: deedOf(same, does) })),
    files,
    covers: [files.map((file) => ({ file }))],
  };
}

function exclusionPoint({ what, at, tests }: Exclusion): Detected {
  return {
    what,
    title: `Exclude ${listOf(tests, 'and', 3)} in ${at.path}`,
    advice: RESTORE,
    at,
    files: [at.path],
    covers: [[{ file: at.path }], byFiles(tests)],
  };
}

export const testSkipped: Detector = {
  kind: 'test.skipped',
  impact: 'ordinary',
  reads: (path) => mayHoldTests(path) || mayHoldGates(path),

  async find(files, change) {
    const judged = new Set(files.map(({ path }) => path));
    const marked = (await readTestChanges(change)).marked.filter(({ at }) => judged.has(at.path));
    const excluded = (await readGateChanges(change)).exclusions.filter(({ at }) => judged.has(at.path));
    const groups = groupBy(marked, ({ effect }) => effect);
    return [...[...groups.values()].map(pointFor), ...excluded.map(exclusionPoint)];
  },
};
