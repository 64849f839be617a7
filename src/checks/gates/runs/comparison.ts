// The runs on both sides of a change, and the questions that judging one of them asks of the rest.
import type { Change } from '../../../change/change.js';
import { groupBy } from '../../../collections.js';
import type { Location } from '../../../parse/source.js';
import type { Weakening } from '../../weakening.js';
import type { Decision, GateFinding } from '../gate-changes.js';
import { firstAdded, firstRemoved, placeAtHead } from '../sides.js';
import type { Runs } from './gates.js';
import { type Pairs, pairRuns } from './pairs.js';
import { canFail, conditionsOf, isCheck, nameOfRun, placesOf, type Run } from './run.js';

type Loss = Pick<Weakening, 'what' | 'restore'> & Partial<Pick<Weakening, 'effect'>> & Pick<Decision, 'keys'>;

export class Comparison {
  readonly pairs: Pairs;
  /** The checks at the head that can fail. */
  readonly checks: Run[];
  private readonly byTool: Map<string, Run[]>;

  constructor(
    readonly change: Change,
    before: Runs,
    readonly after: Runs,
  ) {
    this.pairs = pairRuns(before.runs, after.runs);
    this.checks = after.runs.filter((run) => isCheck(run) && canFail(run));
    this.byTool = groupBy(after.runs.filter(canFail), ({ tool }) => tool.name);
  }

  /** The runs of the same tool at the head that can fail, and that a change meets as surely as it met `old`. */
  peersOf(old: Run, toolName = old.tool.name): Run[] {
    const { gate, reach } = old;
    return (this.byTool.get(toolName) ?? []).filter((run) => {
      if (gate.kind === 'ci' || gate.kind === 'hook') return run.gate.kind === gate.kind && run.reach >= reach;
      // People run "test", and not "test:watch", so an old task does not make up for what that one loses.
      return run.gate.id === gate.id || run.gate.kind === 'ci' || this.pairs.fresh.has(run) || gate.name !== 'test';
    });
  }

  /** Where the change alters a run: the line that it writes, or else the place of the one that it takes away. */
  async editOf(old: Run, written: Location[] = []): Promise<{ at: Location; before: Location } | undefined> {
    const places = placesOf(old);
    const removed = await firstRemoved(this.change, [...places, ...conditionsOf(old)]);
    const before = removed ?? (places[0] as Location);
    const at = (await firstAdded(this.change, written)) ?? (removed && (await placeAtHead(this.change, removed)));
    if (at) return { at, before };
    // A variable, a list of needs or an option changed, on a line that is not known.
    const near = [...written, ...places].find(({ path }) => this.change.file(path));
    return near && { at: near.base ? await placeAtHead(this.change, near) : near, before };
  }

  /** A finding about a run, on the line of its edit. `written` are the places at the head where that may be. */
  async report(old: Run, written: Location[], { keys, effect = 'weakened', ...words }: Loss): Promise<GateFinding[]> {
    const edit = await this.editOf(old, written);
    const decision = { keys, check: nameOfRun(old), place: old.gate.label };
    return edit ? [{ effect, ...words, ...edit, decision }] : [];
  }
}
