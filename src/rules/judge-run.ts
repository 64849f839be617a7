import { judgeEntry, judgePoints } from '../decisions/judge.js';
import type { Point } from '../decisions/point.js';
import type { Territory } from '../harnesses/harness.js';
import { NEEDS } from '../policy/modes.js';
import type { RunSummary } from '../report/report.js';
import { compare, showValue } from '../settings/scale.js';
import { isExceeded, judgeCap } from './caps.js';
import { judgeEvidence } from './evidence.js';
import type { Finding, Outcome } from './finding.js';
import type { Cap, Run } from './run.js';

/** What is kept of a run once it is judged: an audit holds thousands. */
export interface JudgedRun extends Outcome, Pick<Run, 'approvals'> {
  summary: RunSummary;
  label: string;
  logPath?: string;
}

function drift(run: Run, { settings }: Territory): Finding[] {
  return run.recorded.flatMap((noted) => {
    const given = settings.get(noted.key);
    const isLooser = (than = given): boolean => compare(given.scale, than, noted) === 'looser';
    // A run that copies a config loosened in the same change has one cause, and config/loosened names it.
    if (!isLooser() || !isLooser(settings.proposed(noted.key))) return [];
    return {
      rule: 'config/drift',
      at: noted.at(),
      message: `${run.label} ran with ${noted.key} ${showValue(noted.value)}; the config gives it ${showValue(given.value)}`,
      help: "Run it under the config's value.",
      related: given.at && [{ at: given.at(), label: 'sets it' }],
    };
  });
}

/** Where no human has to be asked, a cap reached is a decision to log. */
function capPoints(run: Run): Point[] {
  if (NEEDS[run.mode].high !== 'entry') return [];
  const isNews = (cap: Cap): boolean => !isExceeded(cap) && cap.used !== cap.counter?.before;
  return run.caps
    .filter((cap) => cap.reached && isNews(cap))
    .map((cap) => ({
      impact: 'high',
      what: `${run.label} ${cap.reached}`,
      title: `Finish at the cap on ${cap.name}`,
      at: cap.at(),
      files: [],
      covers: [[{ topic: /\b(caps?|capped|limits?|bounds?)\b/i }]],
    }));
}

function unfinished({ unfinished: lack, label }: Run, { products }: Territory): Finding[] {
  if (!lack || !products.length) return [];
  return [
    {
      rule: 'run/unfinished',
      at: lack.at(),
      message: `the change has product files, but ${label} ${lack.why}`,
      help: 'Let the run finish its checks before the work is merged.',
      files: products.map(({ path }) => path),
    },
  ];
}

export function judgeRun(run: Run, territory: Territory): JudgedRun {
  const evidence = run.evidence.map((one) => judgeEvidence(one, run.label, run.implementers));
  const entries = run.log?.added ?? [];
  const ledger = { mode: run.mode, entries, logPath: () => run.log?.path ?? '', asked: true };
  const findings = [
    ...run.findings,
    ...evidence.flat(),
    ...run.caps.flatMap((cap) => judgeCap(cap, run.label, run.mode)),
    ...drift(run, territory),
    ...unfinished(run, territory),
    ...judgePoints([...run.points, ...capPoints(run)], ledger).findings,
    ...entries.flatMap((entry) => (run.log ? judgeEntry(entry, run.log, true) : [])),
  ];
  for (const finding of findings) finding.run = run.path;
  const { harness, name, path, state, setup, steps, label, approvals, unchecked } = run;
  const summary: RunSummary = {
    harness,
    name,
    path,
    state,
    steps,
    mode: setup,
    caps: run.caps.map((cap) => ({ name: cap.name, used: cap.used, limit: cap.limit })),
    evidence: run.evidence.map((one, index) => ({
      name: one.name,
      state: evidence[index]?.[0]?.rule.replace('evidence/', '') ?? 'ok',
    })),
    guardrails: run.guardrails.map((rail) => ({
      name: rail.name,
      state: findings.some(({ rule }) => rail.rules.includes(rule))
        ? 'failed'
        : rail.checkable
          ? 'passed'
          : 'not checkable',
    })),
  };
  return { summary, findings, unchecked, label, approvals, logPath: run.log?.path };
}
