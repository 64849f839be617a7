import { resolveInside } from '../../paths.js';
import { readArtifact } from '../../rules/evidence.js';
import type { Finding } from '../../rules/finding.js';
import type { Evidence } from '../../rules/run.js';
import { listOf, quote, shorten } from '../../words.js';
import { EVALUATION, type Floor, provenanceOf, reportPath } from './provenance.js';
import type { State } from './state.js';
import type { Track } from './track.js';

const COMMIT_ID = /^[0-9a-f]{7,64}$/i;

async function designDoc({ state: { document }, territory }: Track): Promise<Evidence[]> {
  const written = document.text('design_doc');
  if (!written) return [];
  const { absent } = await readArtifact(territory.change.head, resolveInside(territory.scope, written));
  return [
    {
      name: 'the design',
      at: () => document.at('design_doc'),
      absent: absent && `is named, but ${shorten(written)} ${absent}`,
    },
  ];
}

function tasks({ document, tasks: all, complete }: State): Evidence[] {
  if (!all.length) return [];
  const open = complete ? all.filter(({ done }) => !done) : [];
  const list: Evidence = {
    name: 'the task list',
    at: () => document.at('tasks'),
    failures: open.slice(0, 1).map(({ index }) => ({
      says: `has not finished ${listOf(open.map(({ id }) => shorten(id)))}`,
      at: () => document.at('tasks', index, 'status'),
    })),
  };
  // Only the form is checked: a squash may have removed the commit.
  const commits = all
    .filter(({ done, commit }) => done && !COMMIT_ID.test(commit))
    .map(({ id, index, commit }) => ({
      name: `the commit for task ${shorten(id)}`,
      at: () => document.at('tasks', index, 'commitSha'),
      absent: commit ? `is ${quote(commit)}, which is no commit id` : 'is not recorded',
      mend: { help: 'Record the id of the commit that completed it: 7 or more hex digits.' },
    }));
  return [list, ...commits];
}

/** Product files ride on a track that was complete already, with no new evaluation. */
function staleness(track: Track): Evidence['stale'] {
  const { change, products } = track.territory;
  const written = track.state.document.text('provenance', 'evaluator', 'report');
  const report = written && reportPath(written, track);
  if (!track.before?.complete || !products.length || !report || change.file(report)) return undefined;
  return { why: `is older than the changes to ${listOf(products, 'and', 3)}`, at: track.state.at, files: products };
}

/** `alone`: no other track in the change could account for its product files. */
export async function evidenceOf(
  track: Track,
  floor: Floor | undefined,
  alone: boolean,
): Promise<{ evidence: Evidence[]; problems: Finding[] }> {
  const problems: Finding[] = [];
  const [design, provenance] = await Promise.all([
    designDoc(track),
    track.state.complete ? provenanceOf(track, floor, problems) : [],
  ]);
  const evaluation = alone ? provenance.find(({ name }) => name === EVALUATION) : undefined;
  if (evaluation) evaluation.stale = staleness(track);
  return { evidence: [...design, ...tasks(track.state), ...provenance], problems };
}
