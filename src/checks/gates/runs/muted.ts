// A check that is still written down, and can no longer fail or no longer runs on pull requests.
import type { Location } from '../../../parse/source.js';
import type { GateFinding } from '../gate-changes.js';
import type { Comparison } from './comparison.js';
import { commandKey, conditionsOf, effectOn, type Mute, nameOfRun, placesOf, REACH, type Run } from './run.js';
import { cover } from './scope.js';

export async function judgeMuted(comparison: Comparison, old: Run, heir: Run, mute: Mute): Promise<GateFinding[]> {
  // "|| true" after an auto-fixer is routine. A hook's fixer with a never-fail flag lets through what it cannot fix.
  if (old.fixes && !mute.isOff && !(mute.isFlag && old.gate.kind === 'hook')) return [];
  const { change, pairs, after } = comparison;
  // A name stands for the last command below it. The old one may only have had another put after it.
  const isKept = (run: Run): boolean => run.gate.id === old.gate.id && !run.mute && run.args.join() === old.args.join();
  if (old.tool.isStep && after.runs.some(isKept)) return [];
  if (old.tool.promised && old.tool.guessed && mute.unsure && !mute.isOff) return [];
  const peers = comparison
    .peersOf(old)
    .filter(({ gate }) => gate.kind === old.gate.kind && (gate.kind !== 'task' || gate.id === old.gate.id));
  const near = peers.filter(
    (run) => mute.isOff || run.gate.id === heir.gate.id || pairs.fresh.has(run) || run.reach > old.reach,
  );
  const written = [mute.at(), ...placesOf(heir)];
  const isSameRun = heir.gate.id === old.gate.id || commandKey(heir) === commandKey(old);
  if (await cover(change, near, old)) {
    const isFallback =
      mute.why.includes('||') && near.some((run) => pairs.fresh.has(run) && run.gate.id === heir.gate.id);
    return isFallback && old.tool.kind === 'test' ? retried(comparison, old, written) : [];
  }
  const onSameSystems = peers.filter(({ gate }) => gate.systems === old.gate.systems);
  return comparison.report(old, written, {
    effect: effectOn(old, !mute.unsure && isSameRun && !(await cover(change, onSameSystems, old))),
    what: `${nameOfRun(old)} ${mute.unsure ? 'may' : 'can'} no longer fail ${heir.gate.label}: ${mute.why}`,
    restore: `Restore the check, so that a failure of ${nameOfRun(old)} fails ${heir.gate.label}, and fix what it finds.`,
    keys: [`muted ${mute.why}`, `muted ${nameOfRun(old)}`],
  });
}

export function retried(comparison: Comparison, run: Run, written: Location[]): Promise<GateFinding[]> {
  return comparison.report(run, written, {
    what: `${nameOfRun(run)} is now run again when it fails`,
    restore: 'Restore the single run, and fix the test that fails now and then.',
    keys: ['retries'],
  });
}

export async function judgeUnreached(comparison: Comparison, old: Run, heir: Run): Promise<GateFinding[]> {
  if (old.fixes || old.tool.kind === 'other') return [];
  if (await cover(comparison.change, comparison.peersOf(old), old)) return [];
  const wasGate = old.reach === REACH.beforeMerge;
  return comparison.report(old, conditionsOf(heir), {
    effect: effectOn(old, wasGate),
    what: `${nameOfRun(old)} in ${heir.gate.label} ${wasGate ? 'no longer runs on pull requests' : 'now runs only by hand'}`,
    restore: 'Restore the trigger or the condition, and fix what the check finds.',
    keys: ['unreached'],
  });
}
