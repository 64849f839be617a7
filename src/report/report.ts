import type { Run, Step } from '../harnesses/run.js';
import type { EntrySummary } from '../logs/reader/entry.js';
import type { Point } from '../points/point.js';
import type { Shift } from '../settings/shifts.js';
import type { Judged } from '../verdict/judged.js';
import type { TestsSummary } from './tests.js';

export { countOpen, FAIL_ON, type FailOn, type Judged } from '../verdict/judged.js';

export const FORMATS = ['text', 'json', 'markdown', 'sarif', 'github', 'gitlab'] as const;
export type Format = (typeof FORMATS)[number];

/** A decision point, beside what the agent said of it. */
export interface PointSummary extends Pick<Point, 'kind' | 'impact' | 'at' | 'files' | 'what'> {
  /** `noted` needs nothing. */
  status: Judged['status'] | 'logged' | 'noted';
  entry?: EntrySummary;
}

export interface RunSummary extends Pick<Run, 'harness' | 'name' | 'path' | 'state' | 'tasks'> {
  mode: string;
  caps: { name: string; used: number; limit: number | null }[];
  /** `state` is "ok", or the end of the rule's id: "missing", "failed", "stale" or "self-review". */
  evidence: { name: string; state: string }[];
  steps: Step[];
  guardrails: { name: string; state: 'passed' | 'failed' | 'not checkable' }[];
}

/** Everything that the renderers show. All of its text may come from checked files. */
export interface Report {
  verdict: 'pass' | 'fail';
  /** The change brings railcheck in, so its findings do not fail it. */
  adoption: boolean;
  /** No base means an audit; no head, the work tree. */
  base?: string;
  head?: string;
  /** Of the work tree, only what is staged was read. */
  staged?: boolean;
  /** Only some rules ran, so the points are those that they judged. */
  partial?: boolean;
  /** Why this is an agent's change. Absent for a person's, and in an audit. */
  mark?: string;
  /** The policy file that applied. */
  policy?: string;
  /** The organisation's policy under it. */
  orgPolicy?: string;
  checked: { files: number; points: number; configs: string[]; logs: string[] };
  /** Worst first. */
  findings: Judged[];
  points: PointSummary[];
  runs: RunSummary[];
  /** Absent where no test reports were read. */
  tests?: TestsSummary;
  authority: Shift[];
  decisions: EntrySummary[];
  unchecked: string[];
}
