import type { Change } from '../../../change/change.js';
import { groupBy, mapConcurrently } from '../../../collections.js';
import type { Snapshot } from '../../../git/snapshot.js';
import { TextIndex } from '../../../logs/text-index.js';
import { wholeFile } from '../../../parse/source.js';
import { nameOf } from '../../../paths.js';
import { plural } from '../../../words.js';
import { looseFrontMatter, spelled } from '../../loops/fields.js';
import type { Item, Loop, Observed, Pair, Stage, Work } from '../../loops/loop.js';
import { isDeleted, locate, Pages, sectionsOf } from '../../loops/pages.js';
import { textsOf } from '../../loops/quoting.js';
import { TASKS } from './tasks.js';

// The specs of `bmad-build` and `bmad-build-auto`, which carry their own state.

const IS_SPEC = /^(review_loop_iteration:|<frozen-after-approval|<intent-contract>)/m;
const STAGES = new Map<string, Stage>([
  ['draft', 'draft'],
  ['blocked', 'halted'],
  ['done', 'done'],
]);
const LOGS = /^(spec change log|review triage log)/i;

async function lostLogEntries({ before, after, base, head, label }: Work): Promise<Observed[]> {
  if (!before || before.stage === 'draft') return [];
  const entries = sectionsOf(await base.lines(before.page), LOGS).filter(
    ({ text, level = 0 }) => level > 2 || (/^([-*]|\d+\.) /.test(text) && !/^\W*(none|empty|no)\b/i.test(text)),
  );
  const index = new TextIndex(entries.length ? (await head.lines(after.page)).map(({ text }) => text) : []);
  const lost = entries.filter(({ text }) => !index.hasSimilar(text));
  if (!lost[0]) return [];
  const what = `the change removes ${plural(lost.length, 'old entry', 'old entries')} from the logs of ${label}: ${textsOf(lost)}`;
  return [{ lostRecords: [{ at: wholeFile(after.path), what, related: [{ at: locate(lost[0]), label: 'held it' }] }] }];
}

export const SPECS: Loop = {
  harness: 'bmad',
  unit: 'spec',
  tasks: TASKS,
  criteria: [
    {
      text: ['frozen-after-approval', 'intent-contract'].map((tag) => ({
        name: 'the frozen intent',
        excerpt: { tag },
      })),
      exact: true,
      when: 'always',
      forbidden: true,
    },
  ],
  counters: [{ field: 'review_loop_iteration', name: 'review loops', cap: 5, countsAhead: true }],
  notes: [{ heading: LOGS }],
  inspect: lostLogEntries,
};

/** `known` takes the file for a spec even where its marks are gone. */
async function specAt(snapshot: Snapshot, path: string, known = false): Promise<Item | undefined> {
  const source = await new Pages(snapshot).source(path);
  if (!source || !(known || IS_SPEC.test(source.text))) return undefined;
  const fields = looseFrontMatter(source);
  const { value, at } = fields.get('status');
  if (!known && value === undefined) return undefined;
  const id = nameOf(path).replace(/^spec-|\.md$/g, '');
  return { id, path, page: path, fields, at, stage: STAGES.get(spelled(value)) ?? 'open' };
}

export async function readSpecs(change: Change, paths: string[]): Promise<Pair[]> {
  const deleted = groupBy(paths, (path) => (isDeleted(change, path) ? nameOf(path) : undefined));
  const pairs = await mapConcurrently(paths, async (path) => {
    const origin = change.file(path)?.before ? path : (deleted.get(nameOf(path))?.[0] ?? path);
    const before = await specAt(change.base, origin);
    const after = await specAt(change.head, path, Boolean(before));
    return after ? [{ before, after }] : [];
  });
  return pairs.flat();
}
