import type { Change } from '../change/change.js';
import type { FileChange } from '../git/snapshot.js';
import type { Logs } from '../logs/changes.js';
import type { RunLogs } from '../logs/files.js';
import type { Point } from '../points/point.js';
import type { Mode } from '../policy/modes.js';
import type { Policies, Policy } from '../policy/policy.js';
import type { Section } from '../policy/sections.js';
import type { Setting, Settings } from '../settings/layers.js';
import type { InForce } from '../settings/review.js';
import type { SettingsSource } from '../settings/source.js';
import type { Advice, Run } from './run.js';

/** What a harness is given to find its runs with. */
export interface HarnessInput {
  change: Change;
  policy: Policy;
  policies: Policies;
  logs: Logs;
  /** The decision points in a part of the change. */
  pointsIn(files: FileChange[]): Promise<Point[]>;
}

/** A folder that holds a harness's own, with the part of the change that it governs. */
export interface Project extends HarnessInput {
  scope: string;
  /** The nearest such folder at or above `scope` that the base has too. */
  baseScope?: string;
  settings: InForce;
  /** The judged paths inside the harness's own folder. */
  paths: string[];
  /** The changed files to which this harness folder is the nearest. */
  files: FileChange[];
  /** Those of them that are product files. */
  products: string[];
}

/** For a harness whose folder governs all the work beside and below it. */
export interface HarnessFolder {
  /** Such as ".soe/". */
  marker: string;
  settings: SettingsSource;
  /** What a change has to bring to show a run: "track". */
  unit: string;
  /** The setting that lets it run with no human, if one does. */
  unattended(settings: Pick<Settings, 'get'>): Setting | undefined;
  /** How to bring a run. */
  adviceOnNoRun(scope: string, change: Change): Promise<Advice>;
  /** For a harness whose mode decides what decision points need. */
  mode?(project: Project): Mode;
  /** Lines that the scope's .gitignore needs for CI to see the runs. */
  unignore?: string[];
}

/** Reads one run. An audit lets each go before it has opened the rest, so it never holds them all. */
export type OpenRun = () => Run | undefined | Promise<Run | undefined>;

export interface Harness {
  /** These are compared, explained and bounded with no more code. */
  settings: SettingsSource[];
  /** Tells its own records and config, which are no product files. */
  owns?(path: string): boolean;
  /** Its own key in the policy. */
  section?: Section;
  /** Its settings as they resolve on this machine, for `explain --live`. */
  liveSettings?(): Promise<Settings>;
  folder?: HarnessFolder;
  runLogs?: RunLogs;
  /** The runs that the change touches, or in an audit all. `projects` are those of its `folder`. */
  findRuns?(input: HarnessInput, projects: Project[]): Promise<OpenRun[]>;
}
