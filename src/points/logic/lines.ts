// The lines whose logic differs between two versions of a file.
import type { TextChange } from '../../change/text-change.js';
import { groupBy, surplus } from '../../collections.js';
import type { Location, Source } from '../../parse/source.js';
import type { Piece } from '../difference.js';
import { reports } from './inert.js';
import type { Logic } from './read.js';
import { BRANCH, isName, isText, onlyIn } from './tokens.js';

/** A line whose logic is new, or gone. */
export interface Line {
  source: Source;
  number: number;
  isGone: boolean;
  tokens: string[];
  /** Those that the other version has fewer of. */
  own: string[];
  /** The name of the function around it. Empty outside any. */
  within: string;
  /** It holds only a part of that function's head. */
  isSignature: boolean;
  isInNewFunction: boolean;
}

/** Go passes every error up by hand. */
const PASSES_AN_ERROR = /\berr ! = nil \{$/;

/** A token counts with its neighbours, so that a line that is only wrapped or indented anew is the same. */
function inContext({ pieces }: Logic): Required<Piece>[] {
  return pieces.map((piece, at) => ({
    ...piece,
    key: `${pieces[at - 1]?.text} ${piece.text} ${pieces[at + 1]?.text}`,
  }));
}

function functionAt(functions: Logic['functions'], offset: number): Logic['functions'][0] | undefined {
  return functions.findLast(({ start, end }) => start <= offset && offset < end);
}

function linesOnlyIn(side: Logic, other: Logic, isChanged: (line: number) => boolean, isGone: boolean): Line[] {
  const { source, functions } = side;
  if (!source) return [];
  const pieces = inContext(side);
  const fresh = new Set(surplus(pieces, inContext(other), ({ key }) => key).map(({ key }) => key));
  const own = onlyIn(side, other);
  return [...groupBy(pieces, ({ offset }) => source.lineOf(offset))].flatMap(([number, all]) => {
    // The tokens at either end also get new neighbours from the lines around.
    const isFresh = ({ key, text }: Required<Piece>, at: number): boolean =>
      fresh.has(key) && (own.has(text) || (at > 0 && at < all.length - 1));
    if (!isChanged(number) || !all.some(isFresh)) return [];
    const tokens = all.map(({ text }) => text);
    const { offset } = all.at(-1) as Piece;
    const around = functionAt(functions, offset);
    return {
      source,
      number,
      isGone,
      tokens,
      own: tokens.filter((token) => own.has(token)),
      within: around?.name ?? '',
      isSignature: offset <= (around?.body ?? -1),
      isInNewFunction: Boolean(around && !other.declared.has(around.name)),
    };
  });
}

export function changedLines(text: TextChange, before: Logic, after: Logic): Line[] {
  // A line that logged a secret counts when it comes, and not when it goes.
  const onlyLogged = (line: number): boolean => {
    const code = before.source?.lineText(line).trim() ?? '';
    return reports(code) && !/;./.test(code);
  };
  return [
    ...linesOnlyIn(after, before, (line) => text.isAdded(line), false),
    ...linesOnlyIn(before, after, (line) => text.isRemoved(line) && !onlyLogged(line), true),
  ];
}

/** The lines that make a call and stand only once in their function, by that function's name and their tokens. */
function stepsIn({ source, pieces, functions }: Logic): Map<string, { within: string; line: number }> {
  const steps = [...groupBy(pieces, ({ offset }) => source?.lineOf(offset))].flatMap(([line, all]) => {
    const within = functionAt(functions, (all[0] as Piece).offset)?.name ?? '';
    const key = [within, ...all.map(({ text }) => text)].join(' ');
    return within && key.includes('(') ? { key, within, line } : [];
  });
  return new Map(
    [...groupBy(steps, ({ key }) => key)].flatMap(([key, [one, two]]) => (one && !two ? [[key, one]] : [])),
  );
}

/** The first step of a function that now comes after one that it came before. */
export function firstReordered(before: Logic, after: Logic): Location | undefined {
  const old = stepsIn(before);
  let last: { within: string; line: number } | undefined;
  for (const [key, { line }] of stepsIn(after)) {
    const step = old.get(key);
    if (step && last?.within === step.within && step.line < last.line) return after.source?.atLine(line);
    last = step ?? last;
  }
  return undefined;
}

export function branches({ tokens, isGone }: Line): boolean {
  const code = tokens.join(' ');
  if (!isGone && PASSES_AN_ERROR.test(code)) return false;
  return tokens.some((token) => BRANCH.test(token)) || /& &|\| \||[=!] =/.test(code);
}

export function calls({ tokens }: Line, token: string): boolean {
  return isName(token) && tokens.some((one, at) => one === token && tokens[at + 1] === '(');
}

/** The line of the other version that `line` is an edit of. */
export function counterpartOf(line: Line, lines: Line[]): Line | undefined {
  const wordsIn = ({ tokens }: Line): Set<string> => new Set(tokens.filter((token) => isName(token) || isText(token)));
  const own = wordsIn(line);
  const likeness = (other: Line): number => {
    if (other.isGone === line.isGone || other.within !== line.within) return 0;
    const words = wordsIn(other);
    return [...words].filter((one) => own.has(one)).length / Math.max(own.size, words.size, 1);
  };
  const best = lines.reduce((one, other) => (likeness(other) > likeness(one) ? other : one));
  return likeness(best) >= 0.5 ? best : undefined;
}
