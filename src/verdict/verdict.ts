import type { Policy } from '../policy/policy.js';
import { countOpen, type FailOn, type Judged, type Report } from '../report/report.js';
import { RULES, type RuleId, SEVERITIES, type Severity } from '../rules/catalogue.js';
import type { Finding } from '../rules/finding.js';
import { quote, today } from '../words.js';
import type { Approver } from './approver.js';

export function severityOf(rule: RuleId, policy: Policy): Severity | 'off' {
  return policy.file.rules?.[rule] ?? RULES[rule].severity;
}

function clearingOf({ rule, severity, needs, record }: Judged, policy: Policy, advice: string | undefined): string {
  if (severity !== 'error' && needs === 'fix') return '';
  const solo = policy.accept.includes('author');
  const ways = [
    needs === 'fix' && `An approver can waive it with the review line "/railcheck waive ${rule} <reason>".`,
    needs === 'approval' &&
      solo &&
      'An approving review clears it, as does the review comment "/railcheck approve" from the author.',
    needs === 'approval' &&
      !solo &&
      'An approving review clears it. If you work alone, add "author" to approvals.accept in the policy.',
    record && 'The run\'s own record of approval counts only if approvals.accept has "record".',
    advice,
  ];
  return ways.filter(Boolean).join(' ');
}

function grade(finding: Finding, policy: Policy): Judged[] {
  const severity = severityOf(finding.rule, policy);
  const needs = RULES[finding.rule].approvable ? 'approval' : 'fix';
  return severity === 'off' ? [] : [{ ...finding, severity, needs, status: 'open', clearing: '' }];
}

/** Clears what the policy itself clears, and returns a finding for each waiver that is too late to. */
function applyPolicy(findings: Judged[], policy: Policy): Finding[] {
  const expired = new Set<Policy['waivers'][number]>();
  const date = today();
  for (const finding of findings) {
    const own = policy.waivers.filter(({ rule }) => rule === finding.rule);
    // A finding that is placed on one of several files is about them all.
    const paths = finding.files?.includes(finding.at.path) ? finding.files : [finding.at.path];
    const matching = own.filter(({ matches }) => paths.some((path) => matches(path)));
    const current = matching.filter(({ expires }) => expires >= date);
    const live = paths.every((path) => current.some(({ matches }) => matches(path))) ? current[0] : undefined;
    if (live)
      Object.assign(finding, { status: 'waived', clearedBy: `the policy, until ${live.expires}`, reason: live.reason });
    else if (finding.record && policy.accept.includes('record'))
      Object.assign(finding, { status: 'approved', clearedBy: `the record in ${finding.record}` });
    else for (const waiver of matching) if (waiver.expires < date) expired.add(waiver);
  }
  return [...expired].map(({ rule, reason, expires, at }) => ({
    rule: 'config/expired-waiver',
    at: at(),
    message: `the waiver of ${rule} (${quote(reason)}) expired on ${expires}`,
    help: 'Mend the finding and remove the waiver, or renew it in a change of its own.',
  }));
}

function worstFirst(one: Judged, other: Judged): number {
  const rank = ({ status, severity }: Judged): number =>
    (status === 'open' ? 0 : SEVERITIES.length) + SEVERITIES.indexOf(severity);
  const byPath = Number(one.at.path > other.at.path) - Number(one.at.path < other.at.path);
  return rank(one) - rank(other) || byPath || one.at.line - other.at.line;
}

export interface Terms {
  policy: Policy;
  failOn: FailOn;
  adoption: boolean;
  approver?: Approver;
}

export async function decide(
  raw: Finding[],
  { policy, failOn, adoption, approver }: Terms,
): Promise<Pick<Report, 'verdict' | 'findings' | 'unchecked'>> {
  const graded = raw.flatMap((finding) => grade(finding, policy));
  const findings = [...graded, ...applyPolicy(graded, policy).flatMap((finding) => grade(finding, policy))];
  const open = findings.filter(({ status, severity }) => status === 'open' && severity !== 'notice');
  const answer = open.length ? await approver?.(open, policy) : undefined;
  for (const finding of open) {
    const clearance = answer?.cleared.get(finding);
    Object.assign(finding, clearance ?? { clearing: approver ? clearingOf(finding, policy, answer?.advice) : '' });
  }
  findings.sort(worstFirst);
  const failing = { error: ['error'], warning: ['error', 'warning'], never: [] } as const;
  const fails = !adoption && failing[failOn].some((severity) => countOpen({ findings }, severity));
  return { verdict: fails ? 'fail' : 'pass', findings, unchecked: answer?.unchecked ?? [] };
}
