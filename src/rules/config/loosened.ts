import { agentSettings } from '../../agents/index.js';
import type { Change } from '../../change/change.js';
import { groupBy, groupLinked, unique } from '../../collections.js';
import { settingsChangesOf } from '../../facts/settings.js';
import type { Location } from '../../parse/source.js';
import type { Loosening } from '../../settings/loosenings.js';
import { listOf, plural } from '../../words.js';
import type { Violation } from '../finding.js';
import type { Rule } from '../rule.js';

const isAgents = ({ key }: Loosening): boolean => agentSettings.some(({ prefix }) => key.startsWith(`${prefix}.`));

/**
 * One finding for each edit, however many settings it moves. What has no line of its own goes with its file's first
 * edit. An agent is given more authority by one decision, however many lines of its file, or files, that takes.
 */
function byDecision(loosenings: Loosening[], change: Change): Violation[] {
  const exact = new Map(loosenings.toReversed().flatMap(({ at }) => (at.column ? [[at.path, at] as const] : [])));
  const editOf = ({ at }: Loosening): Location => (at.column ? at : (exact.get(at.path) ?? at));
  const lineOf = (one: Loosening): string => `${editOf(one).line} ${one.at.path}`;
  const keysOf = (one: Loosening): string[] => [lineOf(one), ...(isAgents(one) ? [one.at.path, one.topic] : [])];
  return groupLinked(loosenings, keysOf).map((group) => {
    const [first, ...others] = [...groupBy(group, lineOf).values()].map(([one]) => one) as [Loosening, ...Loosening[]];
    const at = editOf(first);
    const moves = unique(group.map(({ what }) => what));
    const deleted = change.file(at.path) && !change.file(at.path)?.after && !first.what.includes(at.path);
    const edit = others.length ? 'change' : 'edit';
    const lead = moves.length > 1 ? `this ${edit} loosens ${plural(moves.length, 'setting')}: ` : '';
    return {
      at,
      files: unique(unique(group.map(({ files }) => files)).flat()),
      message: `${deleted && !others.length ? `with ${at.path} deleted, ` : lead}${listOf(moves, 'and', 24)}`,
      help: 'Undo it, unless a human wants the agent to have this authority.',
      related: [...(first.related ?? []), ...others.map((one) => ({ at: editOf(one), label: 'is looser too' }))],
    };
  });
}

export const configLoosened: Rule = {
  id: 'config/loosened',
  severity: 'error',
  approvable: true,
  summary: "A change, a person's too, widens an agent's authority or weakens railcheck's policy.",
  remedy: 'Undo it, or have it approved. Effective values count, so deleting, moving or breaking a file does too.',

  async inChange(facts) {
    const changes = (await settingsChangesOf(facts)).filter(({ shifts }) => shifts.length);
    if (!changes.length) return [];
    const { looseningsIn } = await import('../../settings/loosenings.js');
    return byDecision(looseningsIn(changes, facts.change), facts.change);
  },
};
