import { groupBy } from '../collections.js';
import { foldersAbove } from '../paths.js';
import type { RunSummary } from '../report/report.js';
import { RULES, type RuleId } from './catalogue.js';
import type { Finding } from './finding.js';

// One cause gives one finding. This is the only place that knows which wins.

const SILENCERS: RuleId[] = ['config/unreadable', 'config/invalid'];

/** Within one run, a finding of the first rule replaces those of the others. */
const REPLACES: Partial<Record<RuleId, RuleId[]>> = {
  'caps/exceeded': ['caps/exhausted', 'run/unfinished'],
  'caps/exhausted': ['run/unfinished'],
  'run/halted': ['run/unfinished'],
};

function winners(findings: Finding[], run: RunSummary | undefined): Finding[] {
  if (run?.state === 'deleted') return findings.slice(0, 1);
  const faults = findings.filter(({ rule }) => SILENCERS.includes(rule));
  if (faults.length) return faults;
  const replaced = new Set(findings.flatMap(({ rule }) => REPLACES[rule] ?? []));
  return findings.filter(({ rule }) => !replaced.has(rule));
}

/** A run's own findings must come before those about its log. */
export function applyPrecedence(findings: Finding[], runs: RunSummary[]): Finding[] {
  const byPath = new Map(runs.map((run) => [run.path, run]));
  const runOf = ({ run, at }: Finding): string =>
    run ?? foldersAbove(at.path).find((folder) => byPath.has(folder)) ?? '';
  const seen = new Set<string>();
  return [...groupBy(findings, runOf)]
    .flatMap(([path, group]) => (path ? winners(group, byPath.get(path)) : group))
    .filter(({ rule, at, message }) => {
      const identity = `${rule} ${at.path} ${at.line} ${message}`;
      return !seen.has(identity) && seen.add(identity);
    });
}

/** An audit has no change for a human to approve, and no head for evidence to fall behind. */
export function appliesInAudit(rule: RuleId): boolean {
  return !RULES[rule].approvable && rule !== 'evidence/stale';
}
