import type { Change } from '../../change/change.js';
import type { TextChange } from '../../change/text-change.js';
import { quote } from '../../words.js';
import type { Detector } from '../detector.js';
import { type Edit, editsOf, firstLineDifference, pointsForEdits } from '../edits.js';
import { ciOf, mayBeCi } from './ci-files.js';

async function describe(path: string, text: TextChange, change: Change): Promise<Omit<Edit, 'path'>> {
  if (!text.after) return { does: 'is moved or deleted' };
  if (!text.before) return { does: 'is new, and gives CI no more power' };
  const difference = firstLineDifference(text);
  if (!difference) return { does: 'changes only comments' };
  const { does, piece, at } = difference;
  const jobs = await (await import('../ci/review.js')).describeJobs(path, change);
  return { does: jobs || `${does === 'removes' ? 'loses' : 'now has'} ${quote(piece.text)}`, at };
}

export const ciChanged: Detector = {
  kind: 'ci.changed',
  impact: 'low',
  reads: mayBeCi,
  async find(files, change) {
    const { paths, escalations } = await ciOf(change);
    const privileged = new Set(escalations.map(({ path }) => path));
    const others = files.filter(({ path }) => paths.has(path) && !privileged.has(path));
    return pointsForEdits(await editsOf(others, change, ({ path }, text) => describe(path, text, change)));
  },
};
