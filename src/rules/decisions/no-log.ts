import { pointsOf } from '../../facts/points.js';
import type { Violation } from '../finding.js';
import type { Rule } from '../rule.js';
import { type OpenDecision, openDecisions } from './open-points.js';

function lacksLog({ violation, advice, wanted }: OpenDecision): Violation {
  return {
    ...violation,
    message: `${violation.message}, and the repository has no decision log`,
    help: `${advice ? `${advice} Otherwise run` : 'Run'} railcheck init to start a log and tell agents to keep it, or add ${wanted}.`,
  };
}

export const decisionsNoLog: Rule = {
  id: 'decisions/no-log',
  severity: 'warning',

  summary: 'A decision point needs a log entry in a repository where nobody has been asked to log.',
  remedy: 'railcheck init starts a log and tells agents to keep it.',

  async inChange(facts) {
    const unlogged = await openDecisions(await pointsOf(facts), facts);
    return unlogged.filter(({ asked }) => !asked).map(lacksLog);
  },
};
