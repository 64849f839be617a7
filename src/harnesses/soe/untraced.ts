import { once } from '../../collections.js';
import type { LogView } from '../../logs/changes.js';
import { TextIndex } from '../../logs/text-index.js';
import { wholeFile } from '../../parse/source.js';
import { nameOf, withSlashes } from '../../paths.js';
import { listOf, quote, shorten } from '../../words.js';
import type { Incident } from '../run.js';
import { spelling } from '../spelling.js';
import type { Request } from './requests.js';
import type { Task } from './state.js';
import type { Track } from './track.js';

const COMMIT_START = /\b[0-9a-f]{7}/g;
const FEW_TASKS = 20;

function tasksNotIn(text: string, { state }: Track): string[] {
  // Whole words, so that P1.1 is not found in P1.10. A commit may be written at any length.
  const words = once(() => new Set(text.match(/\w+([.-]\w+)*/g)));
  const index = once(() => new TextIndex([text]));
  const commits = once(() => new Set(text.match(COMMIT_START)));
  // A search for each is quicker for the usual few tasks, and an index keeps many linear.
  const holdsCommit = (start: string): boolean =>
    state.tasks.length > FEW_TASKS ? commits().has(start) : start.length === 7 && text.includes(start);
  const isTraced = ({ id, commit }: Task): boolean =>
    holdsCommit(commit.slice(0, 7).toLowerCase()) ||
    (/^[\w.-]+$/.test(id) ? words().has(id.toLowerCase()) : index().has(id));
  return state.tasks.filter((task) => task.done && !isTraced(task)).map(({ id }) => shorten(id));
}

/** What the log has to record of the track's steps, and does not. */
export function untracedIn(log: LogView, track: Track, requests: Request[], finished: boolean): Incident[] {
  // A finished track with an empty log is a finding of its own.
  if (finished && !log.log?.entries.length && !log.log?.bookkeeping.length) return [];
  const { tier, document } = track.state;
  const text = log.source?.text.toLowerCase() ?? '';
  const tasks = tasksNotIn(text, track);
  const approved = requests.filter(
    ({ answer, detail }) => answer === 'approve' && !text.includes(nameOf(withSlashes(detail)).toLowerCase()),
  );
  const lacks = [
    tasks.length > 0 && `the commit of task ${listOf(tasks)}`,
    tier && tier !== 'full' && !/down-?scop/.test(text) && `the downscope to tier ${tier}`,
    spelling(document.get('spec_mode')) === 'auto' &&
      !/\bspec(_mode|s|ification)?\b|brainstorm|would have asked|\bdesign doc/.test(text) &&
      'the automatic spec',
    ...approved.map(({ detail }) => `the approval of ${quote(detail)}`),
  ].filter((lack) => typeof lack === 'string');
  if (!lacks.length) return [];
  return [
    {
      at: log.source ? wholeFile(log.path) : track.state.at(),
      what: `the log of ${track.label} does not record ${listOf(lacks, 'or')}`,
      help: `Add a line for each to ${log.path}, so that the run can be audited and undone.`,
    },
  ];
}
