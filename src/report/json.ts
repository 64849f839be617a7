import type { EntrySummary } from '../logs/reader/entry.js';
import type { Location } from '../parse/source.js';
import { redact } from '../secrets.js';
import type { Value } from '../settings/scale.js';
import { safeJson } from './escape.js';
import { nextSteps, stepText } from './groups.js';
import { wayOut } from './phrases.js';
import { countOpen, type Judged, type PointSummary, type Report } from './report.js';

export const JSON_VERSION = 1;

function placeJson({ path, line, column, base }: Location): object {
  return { path, line, column, base };
}

export function valueJson(value: Value): Value {
  return Array.isArray(value) ? value.map(redact) : value;
}

export function entryJson({ path, line, title, rationale, alternatives, actor }: EntrySummary): object {
  return {
    path,
    line,
    title: redact(title),
    rationale: rationale && redact(rationale),
    alternatives: alternatives && redact(alternatives),
    actor,
  };
}

export function findingJson(finding: Judged): object {
  const { rule, severity, status, needs, at, message, paste, related = [], clearedBy, reason, files, point } = finding;
  return {
    rule,
    severity,
    status,
    needs,
    ...placeJson(at),
    message: redact(message),
    help: redact(wayOut(finding)),
    kind: point?.kind,
    files,
    paste: paste && redact(paste),
    clearedBy,
    reason: reason && redact(reason),
    related: related.map((one) => ({ ...placeJson(one.at), label: one.label })),
  };
}

export function pointJson({ kind, impact, at, files, what, status, entry }: PointSummary): object {
  return { kind, impact, ...placeJson(at), files, what: redact(what), status, entry: entry ? entryJson(entry) : null };
}

export function renderJson(report: Report): string {
  const { verdict, adoption, base = null, head = null, mark = null, policy = null, checked, runs, unchecked } = report;
  return safeJson({
    version: JSON_VERSION,
    verdict,
    errors: countOpen(report, 'error'),
    warnings: countOpen(report, 'warning'),
    next: nextSteps(report).map(stepText).map(redact),
    findings: report.findings.map(findingJson),
    points: report.points.map(pointJson),
    runs,
    tests: report.tests,
    authority: report.authority.map((shift) => ({
      ...shift,
      before: valueJson(shift.before),
      after: valueJson(shift.after),
    })),
    decisions: report.decisions.map(entryJson),
    unchecked: unchecked.map(redact),
    adoption,
    base,
    head,
    mark,
    policy,
    orgPolicy: report.orgPolicy,
    checked,
  });
}
