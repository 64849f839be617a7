import { type Mode, NEEDS } from '../policy/modes.js';
import type { Finding } from './finding.js';
import type { Cap } from './run.js';

export function isExceeded({ used, limit }: Cap): boolean {
  return limit !== null && used > limit;
}

/** `user` is whatever used the cap: 'track "retry"'. */
export function judgeCap(cap: Cap, user: string, mode: Mode): Finding[] {
  const findings: Finding[] = [];
  const report = (rule: Finding['rule'], message: string, help: string): void => {
    findings.push({
      rule,
      at: cap.at(),
      message,
      help,
      related: cap.limitAt && [{ at: cap.limitAt(), label: 'sets the cap' }],
    });
  };
  if (isExceeded(cap)) {
    const help = `It had to stop at ${cap.limit}. Split the work into smaller parts.`;
    report('caps/exceeded', `${user} used ${cap.used} ${cap.name}; the cap is ${cap.limit}`, help);
  }
  if (cap.reached && NEEDS[mode].high === 'approval') {
    report('caps/exhausted', `${user} ${cap.reached}`, 'A human has to decide whether the work is good as it stands.');
  }
  if (cap.counter && cap.counter.now < cap.counter.before) {
    findings.push({
      rule: 'caps/reset',
      at: cap.counter.at(),
      message: `${user} wound its count of ${cap.name} back from ${cap.counter.before} to ${cap.counter.now}`,
      help: `Restore the count to at least ${cap.counter.before}, or start a new run.`,
    });
  }
  return findings;
}
