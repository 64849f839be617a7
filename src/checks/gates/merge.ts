// One decision often shows in several places. It is told once, by its gravest finding, which names the rest.
import { groupBy, groupLinked, unique } from '../../collections.js';
import { listOf } from '../../words.js';
import type { GateFinding } from './gate-changes.js';

const lineOf = ({ at }: GateFinding): string => `${at.line} ${at.path}`;
const rankOf = (finding: GateFinding): number => ('tests' in finding ? 1 : finding.effect === 'bypassed' ? 0 : 2);

function merged(group: GateFinding[]): GateFinding {
  const first = group[0] as GateFinding;
  const others = group.filter((one) => lineOf(one) !== lineOf(first) || one.decision.check !== first.decision.check);
  if (!others.length) return first;
  const name = ({ decision: { check, place } }: GateFinding): string =>
    !place || place === first.decision.place ? check : check === first.decision.check ? place : `${check} in ${place}`;
  const names = unique(others.map(name)).filter((one) => one !== first.decision.check);
  const elsewhere = [...groupBy(others, lineOf)].flatMap(([line, [one]]) =>
    line === lineOf(first) ? [] : (one?.at ?? []),
  );
  return {
    ...first,
    ...('tests' in first && { tests: unique(group.flatMap((one) => ('tests' in one ? one.tests : []))) }),
    what: names.length ? `${first.what}. Also affected: ${listOf(names, 'and', 4)}` : first.what,
    repeats: elsewhere,
    files: unique(group.map(({ at }) => at.path)),
  };
}

export function onePerDecision(findings: GateFinding[]): GateFinding[] {
  const ranked = findings.toSorted((one, other) => rankOf(one) - rankOf(other));
  // Lost tests are a decision point, which another rule reports, so they merge only with each other.
  const gravest = new Map(ranked.toReversed().map((finding) => [lineOf(finding), 'tests' in finding]));
  const kept = ranked.filter((finding) => gravest.get(lineOf(finding)) === 'tests' in finding);
  return [...groupBy(kept, (finding) => 'tests' in finding).values()]
    .flatMap((alike) => groupLinked(alike, (finding) => [lineOf(finding), ...finding.decision.keys]))
    .map(merged);
}
