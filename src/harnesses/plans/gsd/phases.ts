import type { Change } from '../../../change/change.js';
import { groupBy, mapConcurrently, once, unique } from '../../../collections.js';
import type { Snapshot, TreeEntry } from '../../../git/snapshot.js';
import { wordingOf } from '../../../logs/text-index.js';
import { wholeFile } from '../../../parse/source.js';
import { nameOf } from '../../../paths.js';
import type { Item, Listing, Pair } from '../../loops/loop.js';
import { isDeleted, Pages } from '../../loops/pages.js';
import { comparePhases, type Listed, NUMBER, phaseId, readRoadmap } from './roadmap.js';

export interface Phase extends Item {
  /** `.planning/`, or a workstream's folder in it. */
  root: string;
  archived: boolean;
  /** Empty when it has no folder. */
  files: TreeEntry[];
  /** Whether a phase with a higher number has a summary. */
  isOvertaken(): Promise<boolean>;
  /** Whether it or any live phase has a committed plan. Some teams commit only the summaries. */
  hasPlans(): Promise<boolean>;
}

const IN_PHASE = new RegExp(`^((?:phases|milestones/[^/]+(?:-phases|/phases))/(?:phase-)?${NUMBER}(?:[-_][^/]*)?/)`);
const RECORD = /(SUMMARY|VERIFICATION)[^/]*\.md$/;

export const isPlan = (path: string): boolean => /[/-]PLAN\.md$|\/plans\/([^/]*-)?PLAN-\d[^/]*\.md$/.test(path);
export const isSummary = (path: string): boolean => /(^|-)SUMMARY(-\d+.*)?\.md$/.test(nameOf(path));

const summariesOf = ({ files }: Phase): number => files.filter(({ path }) => isSummary(path)).length;

function phaseFolderOf(root: string, path: string): { id: string; folder: string } | undefined {
  const [, folder, number] = (path.startsWith(root) && IN_PHASE.exec(path.slice(root.length))) || [];
  return number ? { id: phaseId(number), folder: root + folder } : undefined;
}

/** The folders of each phase: those in archives, oldest first, and then the live ones. */
function foldersAmong(root: string, paths: string[]): Map<string, string[]> {
  const found = paths.flatMap((path) => phaseFolderOf(root, path) ?? []);
  return new Map(
    [...groupBy(found, ({ id }) => id)].map(([id, same]) => [
      id,
      unique(same.map(({ folder }) => folder)).sort(comparePhases),
    ]),
  );
}

/** A number may be used twice. Then the folder that is named like the phase is its own, or else the latest. */
function folderNamed(title: string, folders: string[] = []): string | undefined {
  const slugOf = (folder: string): string => wordingOf(nameOf(folder.slice(0, -1))).replace(/^[\d. ]+/, '');
  return folders.findLast((folder) => wordingOf(title).includes(slugOf(folder))) ?? folders.at(-1);
}

/** The phases of one side. Old phases are listed only when the change's own paths do not lead to the wanted one. */
class Phases {
  private readonly touched: Map<string, string[]>;
  private readonly live = once(() => this.pathsIn('phases/'));
  private readonly liveFolders = once(async () => foldersAmong(this.root, await this.live()));
  private readonly archivedFolders = once(async () => foldersAmong(this.root, await this.pathsIn('milestones/')));
  private readonly lastRun = once(async () =>
    [...foldersAmong(this.root, (await this.live()).filter(isSummary)).keys()].sort(comparePhases).at(-1),
  );

  constructor(
    private readonly snapshot: Snapshot,
    private readonly root: string,
    readonly roadmap: Map<string, Listed>,
    touched: string[],
  ) {
    this.touched = foldersAmong(root, touched);
  }

  /** `likely` is where the other side has it. */
  async phase(id: string, likely?: string): Promise<Phase> {
    const { root, snapshot } = this;
    const isThere = likely && (await snapshot.entry(likely.slice(0, -1)));
    const listed = this.roadmap.get(id);
    const folders = isThere ? [likely] : (this.touched.get(id) ?? (likely ? [] : await this.search(id)));
    const folder = folderNamed(listed?.title ?? '', folders);
    const path = folder ?? `${root}ROADMAP.md`;
    const files = folder ? await snapshot.list(folder) : [];
    const paths = files.map(({ path }) => path);
    return {
      id,
      root,
      path,
      label: `phase ${id}`,
      stage: listed?.complete ? 'done' : 'open',
      at: listed?.at ?? (() => wholeFile(`${root}ROADMAP.md`)),
      archived: path.startsWith(`${root}milestones/`),
      files,
      hasPlans: async () => paths.some(isPlan) || (await this.live()).some(isPlan),
      isOvertaken: async () => comparePhases((await this.lastRun()) ?? id, id) > 0,
    };
  }

  private async search(id: string): Promise<string[] | undefined> {
    return (await this.liveFolders()).get(id) ?? (await this.archivedFolders()).get(id);
  }

  private async pathsIn(folder: string): Promise<string[]> {
    return (await this.snapshot.list(this.root + folder)).map(({ path }) => path);
  }
}

/** The phases under one root that the change completes, or whose summaries or reports it edits. */
export async function readPhases(change: Change, root: string, paths: string[]): Promise<Listing<Phase>> {
  const roadmap = `${root}ROADMAP.md`;
  const pages = new Pages(change.head);
  const [old, now] = await Promise.all([new Pages(change.base).lines(roadmap), pages.lines(roadmap)]);
  const atHead = paths.filter((path) => !isDeleted(change, path));
  const base = new Phases(
    change.base,
    root,
    readRoadmap(old),
    paths.filter((path) => change.file(path)?.before),
  );
  const head = new Phases(change.head, root, readRoadmap(now), atHead);

  const completed = [...head.roadmap].filter(
    ([id, { complete, inRange }]) => complete && !inRange && !base.roadmap.get(id)?.complete,
  );
  const recorded = foldersAmong(
    root,
    atHead.filter((path) => RECORD.test(path)),
  );
  const ids = unique([...completed.map(([id]) => id), ...recorded.keys()]).sort(comparePhases);
  const pairs = await mapConcurrently(ids, async (id): Promise<Pair<Phase>[]> => {
    const after = await head.phase(id);
    const before = await base.phase(id, after.files.length ? after.path : undefined);
    // A roadmap may list again what was archived long ago.
    if (before.archived && !base.roadmap.has(id)) before.stage = 'done';
    // A range mostly sums up old work. It claims only a phase that gains a summary.
    if (head.roadmap.get(id)?.inRange && summariesOf(after) <= summariesOf(before)) before.stage = 'done';
    // Folders are deleted with their milestone, and some teams commit none of them, or only stray files.
    const wasListed = base.roadmap.has(id);
    const isCommitted = after.files.some(({ path }) => wasListed || isPlan(path) || RECORD.test(path));
    const isNeverPlanned = !isCommitted && wasListed && !before.files.length && (await after.hasPlans());
    if (isCommitted || isNeverPlanned) return [{ before, after }];
    change.unchecked.add(`The phases that ${roadmap} calls complete, and whose plans are not committed.`);
    return [];
  });
  const problem = change.audit || change.file(roadmap) ? pages.problems[0] : undefined;
  return { pairs: pairs.flat(), lists: [{ path: roadmap, kept: [], vanished: [], problem }] };
}
