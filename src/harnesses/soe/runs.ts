import { groupBy, mapConcurrently, once } from '../../collections.js';
import { REWRITTEN_HELP } from '../../decisions/rewritten.js';
import { wholeFile } from '../../parse/source.js';
import { folderBelow } from '../../paths.js';
import type { Finding } from '../../rules/finding.js';
import { bareRun, type Run } from '../../rules/run.js';
import { quote } from '../../words.js';
import type { Territory } from '../harness.js';
import { MARKER } from './config.js';
import { evidenceOf } from './evidence.js';
import { modeOf } from './in-force.js';
import { judgeLog } from './log-rules.js';
import { capsOf, pointsOf } from './loops.js';
import type { Floor } from './provenance.js';
import { judgeRequests, readRequests } from './requests.js';
import { readState, type State, TIERS } from './state.js';
import { floorOf, understated } from './tiers.js';
import type { Track } from './track.js';

const NOT_CHECKABLE = [
  'soe: whether a human was consulted up front.',
  "soe: whether a choice was architecturally load-bearing, unless one of the policy's triggers names its paths.",
];

/** What a track's judgement needs to know of the others in the change. */
interface Company {
  /** Set for the one track that has to meet it. */
  floor?: Floor;
  alone: boolean;
  anyComplete: boolean;
}

type Identity = Parameters<typeof bareRun>[0];

/** A track that only plans can share a change with the one that did the work. */
function isPlanning({ step, tasks }: State): boolean {
  return /^(brainstorm|plan|evaluate-plan)$/.test(step) && tasks.every(({ status }) => status === 'pending');
}

async function runOf(track: Track, { floor, alone, anyComplete }: Company): Promise<Run> {
  const { state, folder, territory, mode } = track;
  const [log, loops, evidence, asked, tierFindings] = await Promise.all([
    territory.logs.view(`${folder}decision-log.md`),
    capsOf(track),
    evidenceOf(track, floor, alone),
    readRequests(track),
    floor ? understated(track, floor) : [],
  ]);
  const problems = [...(log.problem ? [log.problem] : []), ...loops.problems, ...evidence.problems, ...asked.problems];
  const { findings, approvals } = await judgeRequests(asked.requests, track);
  const halted = !state.complete && loops.caps.some(({ reached }) => reached);
  const finished = state.complete || halted;
  const why = state.warned
    ? 'ended with warnings before it reached any cap'
    : `is not complete${state.step ? `: it stands at ${quote(state.step.toUpperCase())}` : ''}`;
  return Object.assign(
    bareRun(
      { harness: 'soe', name: track.id, label: track.label, path: folder },
      state.complete ? 'finished' : halted ? 'halted' : 'unfinished',
      [...problems, ...findings, ...tierFindings, ...judgeLog(track, log, asked.requests, finished)],
    ),
    {
      setup: mode,
      mode,
      log,
      approvals,
      caps: loops.caps,
      evidence: evidence.evidence,
      implementers: state.implementers,
      recorded: state.recorded,
      unfinished: finished || (anyComplete && isPlanning(state)) ? undefined : { why, at: state.at },
      points: pointsOf(track),
      unchecked: NOT_CHECKABLE,
    } satisfies Partial<Run>,
  );
}

/** A touched track with no state at the head: deleted, moved whole, or never given one. */
function statelessRun(
  identity: Identity,
  [left]: string[],
  { change }: Territory,
  addedIds: () => Set<string>,
): Run | undefined {
  const folder = identity.path;
  if (left) {
    const mend = { help: `Commit ${folder}state.json.` };
    const evidence = [
      {
        name: 'the state',
        at: () => wholeFile(left),
        absent: 'is not committed: its folder has no state.json',
        mend,
      },
    ];
    return { ...bareRun(identity, 'unreadable', []), evidence };
  }
  const old = change.file(`${folder}state.json`)?.before;
  if (!old || addedIds().has(old.id)) return undefined;
  const message = `the change deletes ${identity.label}, and with it the record of what it did`;
  const deletion: Finding = { rule: 'decisions/rewritten', at: wholeFile(old.path), message, help: REWRITTEN_HELP };
  return bareRun(identity, 'deleted', [deletion]);
}

export async function readTracks<T>(territory: Territory, judge: (run: Run) => T): Promise<T[]> {
  const { change, scope, paths } = territory;
  const root = `${scope}${MARKER}tracks/`;
  const addedIds = once(() => new Set(change.files.flatMap(({ before, after }) => (!before && after?.id) || [])));
  const open = async (id: string): Promise<Track | Run | undefined> => {
    const folder = `${root}${id}/`;
    const { state, problems } = await readState(change.head, folder);
    const before = change.audit ? undefined : (await readState(change.base, folder)).state;
    const own = (await change.head.list(folder)).map(({ path }) => path);
    const label = `track ${quote(id)}`;
    if (state) return { territory, id, label, folder, paths: own, state, before, mode: modeOf(territory, state) };
    const identity = { harness: 'soe', name: id, label, path: folder };
    return problems.length
      ? bareRun(identity, 'unreadable', problems)
      : statelessRun(identity, own, territory, addedIds);
  };
  const isTrack = (one: Track | Run | undefined): one is Track => one !== undefined && 'folder' in one;
  const finish = async (one: Track | Run | undefined, company: Company): Promise<T[]> =>
    one ? [judge(isTrack(one) ? await runOf(one, company) : one)] : [];

  const ids = [...groupBy(paths, (path) => folderBelow(root, path)).keys()];
  // In an audit no track bears on another, so each is let go as soon as it is judged.
  if (change.audit)
    return (
      await mapConcurrently(ids, async (id) => finish(await open(id), { alone: false, anyComplete: false }))
    ).flat();
  const opened = await mapConcurrently(ids, open);
  const tracks = opened.filter(isTrack);
  const complete = tracks.filter(({ state }) => state.complete);
  // A track that was complete before the change reviewed none of it, so it leads only if no other can.
  const rank = ({ state, before }: Track): number =>
    TIERS.indexOf(state.tier ?? 'trivial') - (before?.complete ? TIERS.length : 0);
  const lead = complete.toSorted((one, other) => rank(other) - rank(one))[0];
  const floor = lead && (await floorOf(territory));
  const company = { alone: tracks.length === 1, anyComplete: complete.length > 0 };
  return (
    await mapConcurrently(opened, (one) => finish(one, { ...company, floor: one === lead ? floor : undefined }))
  ).flat();
}
