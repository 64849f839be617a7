import { itemsOf, type KeyPath, valueAt } from '../../parse/document.js';
import { resolveInside, withSlashes } from '../../paths.js';
import { readArtifact } from '../../rules/evidence.js';
import type { Finding } from '../../rules/finding.js';
import type { Evidence } from '../../rules/run.js';
import { quote } from '../../words.js';
import { MARKER, spelling } from './config.js';
import { isPass, readReport } from './reports.js';
import { type State, TIERS, type Tier } from './state.js';
import type { Track } from './track.js';

const LENSES: Record<Tier, string[]> = { trivial: [], standard: ['code'], full: ['code', 'security'] };
const FLAGGED_LENSES = { touchesSql: 'database', touchesLogging: 'logging' };

/** The tier that the diff calls for, and why. */
export interface Floor {
  tier: Tier;
  because: string;
}

export function implementersOf({ document }: State): string[] {
  const listed = [document.get('provenance', 'implementers'), document.get('provenance', 'implementer')].flat();
  return listed
    .map((one) => valueAt(one, ['agent']) ?? one)
    .flatMap((name) => (typeof name === 'string' && name.trim()) || []);
}

/** A path in the state is usually absolute, on the machine where the track ran. Undefined when it is not the track's own. */
export function reportPath(written: string, { folder, territory }: Track): string | undefined {
  const path = withSlashes(written);
  const marker = path.lastIndexOf(MARKER);
  const resolved = marker === -1 ? resolveInside(folder, path) : resolveInside(territory.scope, path.slice(marker));
  const name = resolved?.startsWith(folder) ? resolved.slice(folder.length) : undefined;
  return name && !/^(state\.json|decision-log\.md)$/.test(name) ? resolved : undefined;
}

/** The evaluator's or a reviewer's record in the state, held against its report. */
async function judgedReport(
  track: Track,
  name: string,
  record: KeyPath,
  required: boolean,
  problems: Finding[],
): Promise<Evidence> {
  const { document } = track.state;
  const at = (key: string) => () => document.at(...record, key);
  const [agent, verdict, written] = ['agent', 'verdict', 'report'].map((key) => document.text(...record, key));
  const kind = record[1] === 'evaluator' ? 'evaluation' : 'review';
  const path = written && reportPath(written, track);
  const artifact = path ? await readArtifact(track.territory.change.head, path) : undefined;
  if (artifact?.problem) problems.push(artifact.problem);
  const report = artifact?.source ? readReport(artifact.source, kind) : { results: [], authors: [] };
  const stated = verdict
    ? [{ passed: isPass(verdict), says: `has the verdict ${quote(verdict)}`, at: at('verdict') }]
    : [];
  const results = [...stated, ...report.results];
  if (!required) return { name, at: at('verdict'), results };
  const authors = [...(agent ? [{ name: agent, at: at('agent') }] : []), ...report.authors];
  if (!written) return { name, at: at('report'), absent: 'names no report' };
  if (!artifact)
    return {
      name,
      at: at('report'),
      absent: `names the report ${quote(written)}, which is not one in ${track.folder}`,
    };
  if (artifact.absent) return { name, at: at('report'), absent: `has no report: ${path} ${artifact.absent}` };
  if (!agent && kind === 'evaluation') return { name, at: at('agent'), absent: 'names no evaluator' };
  if (!results.length) return { name, at: at('verdict'), absent: 'has no verdict' };
  return { name, at: at('verdict'), results, authors };
}

/** A review that the state leaves out still counts against the track if it failed. */
async function unlistedReview(track: Track, lens: string): Promise<Evidence[]> {
  const { source } = await readArtifact(track.territory.change.head, `${track.folder}reviews/${lens}.md`);
  return source
    ? [{ name: `the ${lens} review`, at: track.state.at, results: readReport(source, 'review').results }]
    : [];
}

async function reviews(track: Track, tier: Tier, why: string, problems: Finding[]): Promise<Evidence[]> {
  const { document } = track.state;
  const flagged = Object.entries(FLAGGED_LENSES).filter(
    ([flag]) => tier !== 'trivial' && /^true$/i.test(String(document.get('provenance', flag))),
  );
  const required = new Map([
    ...LENSES[tier].map((lens) => [lens, why] as const),
    ...flagged.map(([flag, lens]) => [lens, `${flag} needs it`] as const),
  ]);
  // A lens that ran again is listed again, and its last run counts.
  const listed = new Map(
    itemsOf(document.get('provenance', 'reviews')).map((review, index) => [spelling(valueAt(review, ['lens'])), index]),
  );
  const lenses = new Set([...required.keys(), ...listed.keys(), ...LENSES.full, ...Object.values(FLAGGED_LENSES)]);
  const evidence = [...lenses].map((lens) => {
    const [name, index] = [`the ${lens || 'unnamed'} review`, listed.get(lens)];
    if (index !== undefined)
      return judgedReport(track, name, ['provenance', 'reviews', index], required.has(lens), problems);
    if (!required.has(lens)) return unlistedReview(track, lens);
    return {
      name,
      at: () => document.at('provenance', 'reviews'),
      absent: `is not recorded, and ${required.get(lens)}`,
    };
  });
  return (await Promise.all(evidence)).flat();
}

function board({ document }: State, tier: Tier, why: string): Evidence[] {
  const name = "the board's decision";
  const at = () => document.at('provenance', 'board', 'decision');
  const decision = document.text('provenance', 'board', 'decision');
  if (!decision) return tier === 'full' ? [{ name, at, absent: `is not recorded, and ${why}` }] : [];
  return [
    {
      name,
      at,
      results: [{ passed: /^approved?(-with-review)?$/.test(spelling(decision)), says: `is ${quote(decision)}`, at }],
    },
  ];
}

/** What a complete track must show. Reports that cannot be parsed are added to `problems`. */
export async function provenanceOf(track: Track, floor: Floor | undefined, problems: Finding[]): Promise<Evidence[]> {
  const { state } = track;
  const { document } = state;
  const unrecorded = (name: string, key: string): Evidence => ({
    name,
    at: () => document.at('provenance', key),
    absent: 'is not recorded',
  });
  if (!document.get('provenance')) {
    const mend = {
      help: "Complete the track through soe's completeTrack, which records who evaluated and reviewed it.",
    };
    return [{ name: 'the provenance', at: state.at, absent: 'is not recorded, though the track is complete', mend }];
  }
  const recorded = state.tier ?? 'trivial';
  const raised = floor && TIERS.indexOf(floor.tier) > TIERS.indexOf(recorded) ? floor : undefined;
  const tier = raised?.tier ?? recorded;
  const why = raised ? `the change needs tier ${tier}: ${raised.because}` : `tier ${tier} needs it`;
  const [evaluation, lenses] = await Promise.all([
    document.get('provenance', 'evaluator')
      ? judgedReport(track, 'the evaluation', ['provenance', 'evaluator'], true, problems)
      : unrecorded('the evaluation', 'evaluator'),
    reviews(track, tier, why, problems),
  ]);
  return [
    ...(state.tier ? [] : [unrecorded('the review tier (trivial, standard or full)', 'tier')]),
    ...(implementersOf(state).length ? [] : [unrecorded('the implementer', 'implementers')]),
    evaluation,
    ...lenses,
    ...board(state, tier, why),
  ];
}
