import type { Facts } from '../facts/facts.js';
import type { AssessedPoint } from '../facts/points.js';
import { type Evidence, type Run, selfReviewer } from '../harnesses/run.js';
import type { Finding } from '../rules/finding.js';
import type { Judged } from '../verdict/judged.js';
import type { PointSummary, RunSummary } from './report.js';

// What the report keeps of runs and of decision points.

function stateOf(evidence: Evidence, run: Run): string {
  if (evidence.absent) return 'missing';
  if (evidence.failures?.length) return 'failed';
  return selfReviewer(evidence, run) ? 'self-review' : 'ok';
}

/** With `partial`, only some rules ran, and nothing is read just to be shown. */
export async function summariseRun(
  run: Run,
  findings: Finding[],
  { change }: Facts,
  partial: boolean,
): Promise<RunSummary> {
  const { harness, name, path, state, tasks, setup = '' } = run;
  const read = partial ? run.readIfAsked : run.read;
  const [caps, evidence, steps, guardrails, unchecked] = await Promise.all([
    read('caps'),
    read('evidence'),
    read('steps'),
    read('guardrails'),
    read('unchecked'),
  ]);
  const hasFired = (rules: string[]): boolean => findings.some(({ rule }) => rules.includes(rule));
  for (const note of unchecked) change.unchecked.add(note);
  if (state === 'unreadable' && !findings.length)
    change.unchecked.add(`The records of ${run.label}: they cannot be read.`);
  return {
    harness,
    name,
    path,
    state,
    tasks,
    steps,
    mode: setup,
    caps: caps.map((cap) => ({ name: cap.name, used: cap.used, limit: cap.limit })),
    evidence: evidence.map((one) => {
      const own = stateOf(one, run);
      return { name: one.name, state: own === 'ok' && one.stale && hasFired(['evidence/stale']) ? 'stale' : own };
    }),
    guardrails: guardrails.map((rail) => {
      const unfailed = rail.checkable ? 'passed' : 'not checkable';
      return { name: rail.name, state: hasFired(rail.rules) ? 'failed' : unfailed };
    }),
  };
}

/** With `partial`, a point that needs something and has no finding was judged by no rule, and is left out. */
export function summarisePoints(points: AssessedPoint[], findings: Judged[], partial = false): PointSummary[] {
  const byPoint = new Map(
    findings
      .filter(({ rule }) => /^(approval|decisions)\//.test(rule))
      .flatMap((one) => [one.point, ...(one.otherPoints ?? [])].map((point) => [point, one] as const)),
  );
  const byLine = new Map(findings.toReversed().map((one) => [`${one.at.line} ${one.at.path}`, one]));
  return points.flatMap(({ point, needs, entries: [entry] }) => {
    const { kind, impact, at, files, what } = point;
    const isMet = needs === 'nothing' || (needs === 'entry' && entry);
    // Where another finding on its line replaced its own, the point stands and falls with that one.
    const finding = isMet ? undefined : (byPoint.get(point) ?? byLine.get(`${at.line} ${at.path}`));
    if (partial && !isMet && !finding) return [];
    return {
      kind,
      impact,
      at,
      files,
      what,
      entry: entry?.summary,
      status: finding?.status ?? (needs === 'entry' && entry ? 'logged' : 'noted'),
    };
  });
}
