import { once, surplus } from '../../collections.js';
import { TextIndex } from '../../logs/text-index.js';
import type { Locate } from '../../parse/source.js';
import type { Line } from './lines.js';
import type { Block, LoopState } from './loop-state.js';
import { statusWords } from './skills.js';

/** What a change adds to a loop state, and what it does to the rest. */
export interface Progress {
  loop: LoopState;
  /** The blocks to judge. */
  fresh: Block[];
  /** The block before them, as it is now. */
  previous?: Block;
  freshOverrides: Line[];
  /** The pause or stop that `previous` had at the base, if the change clears it. */
  cleared?: string;
  /** The base's lines that are gone or altered, and the first place at the head that differs. */
  lost: { lines: number[]; at?: number };
  at(line: number | Line | undefined, needle?: string): Locate;
}

const words = ({ text }: Line): string => text.toLowerCase();

/** Everything but the halt flags, which a resume rewrites in place. */
function signature({ skill, next, fields }: Block): string {
  return [
    skill,
    statusWords(fields.get('status')?.value ?? ''),
    next,
    fields.get('guardrails')?.value.toLowerCase(),
  ].join('\n');
}

function keeps(old: Block, now: Block, isLatest: boolean): boolean {
  const notes = once(() => new TextIndex(now.notes.map(words)));
  const status = ({ fields }: Block): string =>
    ['skill', 'status'].map((name) => fields.get(name)?.value.toLowerCase()).join();
  return (
    (isLatest || old.halt?.flag === now.halt?.flag) &&
    status(old) === status(now) &&
    surplus(old.notes, now.notes, words).every(({ text }) => notes().has(text))
  );
}

/** Walks both lists of blocks together, past removed and altered ones, to where the new ones start. */
function align(old: Block[], now: Block[]): { start: number; lost: Block[]; at?: number } {
  const [was, is] = [old.map(signature), now.map(signature)];
  const lastIndexOf = new Map(was.map((one, index) => [one, index]));
  const lost: Block[] = [];
  let [from, start] = [0, 0];
  let at: number | undefined;
  const lose = (): void => {
    lost.push(old[from++] as Block);
    at ??= now[start]?.line;
  };
  while (from < old.length && start < now.length) {
    if (was[from] === is[start]) {
      if (keeps(old[from] as Block, now[start] as Block, from === old.length - 1)) from++;
      else lose();
      start++;
    } else if (from + 1 < old.length && was[from + 1] === is[start + 1]) {
      lose();
      start++;
    } else if ((lastIndexOf.get(is[start] as string) ?? -1) > from) lose();
    else break;
  }
  while (from < old.length) lose();
  // Old blocks in another order are a rewrite, and none of them is new work to judge as well.
  const isReordered = surplus(was, is.slice(0, was.length), (one) => one).length === 0;
  return { start: isReordered ? old.length : start, lost, at };
}

function locator({ source }: LoopState): Progress['at'] {
  return (line, needle) => () =>
    typeof line === 'object' ? source.atLine(line.line, needle ?? line.value) : source.atLine(line ?? 1);
}

export function progressSince(before: LoopState | undefined, loop: LoopState): Progress {
  const { start, lost, at } = align(before?.blocks ?? [], loop.blocks);
  const previous = loop.blocks[start - 1];
  const halted = lost.length ? undefined : before?.blocks.at(-1)?.halt;
  return {
    loop,
    previous,
    fresh: loop.blocks.slice(start),
    freshOverrides: surplus(loop.overrides, before?.overrides ?? [], words),
    cleared: halted && !previous?.halt ? halted.flag : undefined,
    lost: { lines: [...lost, ...surplus(before?.overrides ?? [], loop.overrides, words)].map(({ line }) => line), at },
    at: locator(loop),
  };
}

/** An audit judges the latest run: back to the last block that ended one. */
export function latestRun(loop: LoopState): Progress {
  const start = loop.blocks.slice(0, -1).findLastIndex(({ next }) => next === 'none') + 1;
  // An override among an earlier run's blocks belongs to that run. One above all the blocks may belong to any.
  const [first = 0, from = 0] = [loop.blocks[0]?.line, loop.blocks[start]?.line];
  return {
    loop,
    fresh: loop.blocks.slice(start),
    freshOverrides: loop.overrides.filter(({ line }) => line < first || line > from),
    lost: { lines: [] },
    at: locator(loop),
  };
}
