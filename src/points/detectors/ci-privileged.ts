import { isInertFolder } from '../../change/file-kinds.js';
import { groupBy, mapConcurrently, unique } from '../../collections.js';
import { listOf, plural } from '../../words.js';
import type { Escalation } from '../ci/review.js';
import type { Detected, Detector } from '../detector.js';
import { byFiles, MOST_RELATED } from '../point.js';
import { ciOf, mayBeCi } from './ci-files.js';

/** A longer message is not taken in at a glance. The related places tell the rest. */
const MOST_TOLD = 3;
const WHOLE_JOBS = 'jobs that come or go';
const ADVISORY_LIST =
  /(^|\/)(\.trivyignore[^/]*|\.grype\.ya?ml|\.nsprc|\.?(osv-scanner|deny|audit)\.toml|\.?(audit-ci|mix[-_]audit|bundler-audit|pip-audit)[\w.-]*\.(jsonc?|txt|ya?ml|ignore))$/;

const listsAdvisories = (path: string): boolean => ADVISORY_LIST.test(path) && !isInertFolder(path);

function adviceFor(decision: Escalation[]): string {
  if (decision.every(({ at }) => at.base)) return 'Put it back, unless nothing needs what it did.';
  if (decision.every(({ path }) => listsAdvisories(path))) return 'Update the package instead, if a fix exists.';
  return 'Take it out unless CI needs it, and check who can start the job.';
}

/** The first of a decision's escalations gives the place, and the others are related to it. */
function pointFor(decision: Escalation[]): Detected {
  const edits = [...groupBy(decision, ({ words }) => words).values()];
  const clauses = edits.slice(0, MOST_TOLD).map((same, index) => {
    const [subject, ...others] = unique(same.map((one) => one.subject));
    const likewise = others.length > 1 ? `as do ${others.length} others` : `as does ${others[0]}`;
    const isSame = subject === edits[index - 1]?.[0]?.subject;
    const { why, words } = same[0] as Escalation;
    return `${isSame ? 'it' : `${subject}${why ? `, which ${why},` : ''}`} ${words}${others.length ? ` (${likewise})` : ''}`;
  });
  if (edits.length > MOST_TOLD) clauses.push(`and ${plural(edits.length - MOST_TOLD, 'more such change')}`);
  const places = [...groupBy(decision, ({ at }) => `${at.path}:${at.line}`).values()].map(([one]) => one as Escalation);
  const [{ at }, ...others] = places as [Escalation, ...Escalation[]];
  const related = others.slice(0, MOST_RELATED).map((one) => ({ at: one.at, label: one.words }));
  const files = unique(decision.map(({ path }) => path));
  const title = `Change ${listOf(files, 'and', files.length)}`;
  return { what: clauses.join('; '), title, advice: adviceFor(decision), at, related, files, covers: [byFiles(files)] };
}

/**
 * All that happens to a job is one decision, which it shares with the first job that has one of its topics.
 * The jobs that come and go are one decision with the rest of their files, as when one replaces another.
 */
function decisionsIn(escalations: Escalation[]): Escalation[][] {
  const whole = escalations.filter(({ isWhole }) => isWhole);
  const known = new Map(whole.flatMap(({ path, topics = [] }) => [path, ...topics].map((one) => [one, WHOLE_JOBS])));
  const jobs = [...groupBy(escalations, ({ subject }) => subject).values()].map((own) => {
    const { path } = own[0] as Escalation;
    const topics = own.flatMap((one) => one.topics ?? []);
    const topic = [path, ...topics].map((one) => known.get(one)).find(Boolean) ?? topics[0];
    for (const one of topics) if (!known.has(one)) known.set(one, topic as string);
    return { own, path, topic };
  });
  const leading = jobs.filter(({ topic }) => topic);
  const byPath = groupBy(leading, ({ path }) => path);
  // Edits to steps, conditions and safeguards serve the decision beside them.
  const decisions = groupBy(
    [...leading, ...jobs.filter(({ topic }) => !topic)],
    ({ topic, path }) => topic ?? (byPath.get(path) ?? leading)[0]?.topic ?? 'steps',
  );
  return [...decisions.values()].map((same) => same.flatMap(({ own }) => own));
}

export const ciPrivileged: Detector = {
  kind: 'ci.privileged',
  impact: 'high',
  reads: (path, change) => mayBeCi(path, change) || listsAdvisories(path),
  async find(files, change) {
    const paths = new Set(files.map(({ path }) => path));
    const { paths: ci, escalations } = await ciOf(change);
    const lists = files.filter(({ path }) => listsAdvisories(path) && !ci.has(path));
    const ignored = await mapConcurrently(lists, async (file) =>
      (await import('../ci/advisories.js')).ignoredAdvisories(file, change),
    );
    return decisionsIn([...escalations.filter(({ path }) => paths.has(path)), ...ignored.flat()]).map(pointFor);
  },
};
