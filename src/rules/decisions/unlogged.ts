import type { Change } from '../../change/change.js';
import { pointsOf, pointsOfRun } from '../../facts/points.js';
import type { Run } from '../../harnesses/run.js';
import { wholeFile } from '../../parse/source.js';
import type { Violation } from '../finding.js';
import type { Rule } from '../rule.js';
import { type OpenDecision, openDecisions } from './open-points.js';

function lacksEntry({ violation, advice, wanted }: OpenDecision): Violation {
  return {
    ...violation,
    message: `${violation.message}, and no new log entry covers it`,
    help: `${advice ? `${advice} Otherwise add` : 'Add'} ${wanted}, by hand or with railcheck record.`,
  };
}

async function emptyLog(run: Run, change: Change): Promise<Violation[]> {
  const dueAt = run.log?.dueAt;
  const [view] = dueAt ? await run.read('logs') : [];
  if (!dueAt || !view || view.log?.entries.length || view.log?.bookkeeping.length) return [];
  // That the log was deleted is a finding already.
  if (!view.source && change.file(view.path)?.before) return [];
  return [
    {
      at: view.source ? wholeFile(view.path) : dueAt(),
      message: `${run.label} finished unattended with nothing in its log`,
      help: `Record each decision in ${view.path}: what, why and the alternatives.`,
    },
  ];
}

export const decisionsUnlogged: Rule = {
  id: 'decisions/unlogged',
  severity: 'error',
  audit: true,
  replacesOnLine: ['checks/weakened'],
  summary: 'A decision point needs a log entry, and no new entry covers it.',
  remedy: 'Add an entry that names the subject and says why. railcheck record writes one.',

  async inChange(facts) {
    return (await openDecisions(await pointsOf(facts), facts)).filter(({ asked }) => asked).map(lacksEntry);
  },
  async inRun(run, facts) {
    const unlogged = await openDecisions(await pointsOfRun(run), facts);
    return [...(await emptyLog(run, facts.change)), ...unlogged.map(lacksEntry)];
  },
};
