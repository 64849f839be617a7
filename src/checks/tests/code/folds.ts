// Most functions of a changed test file are never looked into. Their bodies are found by indentation and left out of
// the text that is parsed, which saves most of the time. The syntax tree then has to confirm each of them.
import { cached } from '../../../collections.js';
import type { Source } from '../../../parse/source.js';
import { countWhile } from './code.js';

/** How a language writes a function over several lines. */
export interface FunctionForm {
  /** The start of its first line. The first capture is the indentation. Needs the flags `gm`. */
  start: RegExp;
  /** The end of the line above its body, and the line below it. */
  opens: RegExp;
  closes?: RegExp;
  /** What to put around a body to parse it alone. */
  frame: [before: string, after: string];
}

/** The lines of one function's body, from their first character that is no space to their last. */
export interface Fold {
  start: number;
  end: number;
  /** The function's text, from its first line on. */
  whole: string;
  /** The other version of the file has the same function. */
  isUnchanged?: boolean;
}

export const BRACES = { opens: /(^|=>|\)[^(){]*) *\{$/, closes: /^\}[\w\s,;)]*$/ };

const MAX_HEAD_PARTS = 5;
const GOES_ON = /^([)\]{}]|where\b)/;
const LONG_QUOTE = /`|"""|'''|r#"/;
const STRING_OR_COMMENT =
  /("{3,}|'''|`)[\s\S]*?(?:\1|$)|r(#+)"[\s\S]*?(?:"\2|$)|"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'|(?:\/\/|# ).*/g;
/** A statement in every language. */
const PLACEHOLDER = 'x();';

const lineFinders = new Map<number, RegExp>();

/** The next line after `from` that is indented by at most `indent`. */
function nextLine(text: string, from: number, indent: number): { start: number; indent: number; code: string } {
  const finder = cached(lineFinders, indent, () => new RegExp(`\\n([ \\t]{0,${indent}})(\\S.*)`, 'g'));
  finder.lastIndex = from;
  const match = finder.exec(text);
  const [, spaces = '', code = ''] = match ?? [];
  return { start: match?.index ?? text.length, indent: spaces.length, code: code.trimEnd() };
}

/** The start and end of the body of the function at `from`. Undefined where it is not laid out as usual. */
function bodyAt(text: string, from: number, indent: number, { opens, closes }: FunctionForm): number[] | undefined {
  let headEnd = text.indexOf('\n', from);
  let above = text.slice(from, headEnd).trim();
  for (let part = 0; part < MAX_HEAD_PARTS && headEnd !== -1; part++) {
    const below = nextLine(text, headEnd, indent);
    const isLevel = below.indent === indent;
    if (opens.test(above.slice(-200)) && (!closes || (isLevel && closes.test(below.code)))) {
      const lines = text.slice(headEnd, below.start);
      const [start, end] = [headEnd + lines.search(/\S/), headEnd + lines.trimEnd().length];
      return start > headEnd ? [start, end] : undefined;
    }
    if (!isLevel || !GOES_ON.test(below.code)) break;
    [above, headEnd] = [below.code, text.indexOf('\n', below.start + 1)];
  }
  return undefined;
}

function foldsIn(source: Source, form: FunctionForm): Fold[] {
  // The lines of a long string may have any indentation, and may look like code, so they are joined into one.
  const text = LONG_QUOTE.test(source.text)
    ? source.text.replace(STRING_OR_COMMENT, (piece) => piece.replaceAll('\n', ' '))
    : source.text;
  const folds: Fold[] = [];
  const heads = form.start;
  heads.lastIndex = 0;
  for (let match = heads.exec(text); match; match = heads.exec(text)) {
    const indent = match[1]?.length ?? 0;
    const [start, end] = bodyAt(text, match.index, indent, form) ?? [];
    // A stray quote would join two functions into one. Then the second starts the way that the first does.
    const twin = `\n${match[0].slice(0, indent + 4)}`;
    if (start && end && !source.text.slice(start, end).includes(twin))
      folds.push({ start, end, whole: source.text.slice(match.index, end) });
    heads.lastIndex = end ?? nextLine(text, heads.lastIndex, indent).start;
  }
  return folds;
}

/**
 * The bodies to leave out of each version of a file: those that both have, or all of a file that is new or deleted.
 * What a change writes into an old file is always parsed, since it could open a comment around the other tests.
 */
export function foldsOf(versions: (Source | undefined)[], form: FunctionForm): Fold[][] {
  const found = versions.map((source) => source && foldsIn(source, form));
  return found.map((own = [], side) => {
    const others = found[1 - side];
    if (!others) return own;
    const known = new Set(others.map(({ whole }) => whole));
    return own.flatMap((fold) => (known.has(fold.whole) ? { ...fold, isUnchanged: true } : []));
  });
}

/** A text with a placeholder for each fold, and the way back from its positions. */
export class FoldedText {
  readonly text: string;
  /** Where each placeholder starts. */
  private readonly starts: number[] = [];

  constructor(
    whole: string,
    private readonly folds: Fold[],
  ) {
    let [text, from] = ['', 0];
    for (const { start, end } of folds) {
      text += whole.slice(from, start);
      this.starts.push(text.length);
      text += PLACEHOLDER;
      from = end;
    }
    this.text = text + whole.slice(from);
  }

  /** How many placeholders start before a position. */
  private countBefore(index: number): number {
    return countWhile(this.starts, (start) => start < index);
  }

  unfolded(index: number): number {
    const last = this.countBefore(index) - 1;
    const fold = this.folds[last];
    return fold ? fold.end + Math.max(0, index - (this.starts[last] as number) - PLACEHOLDER.length) : index;
  }

  /** The fold that is all there is in a function's body. */
  filling(start: number, end: number): Fold | undefined {
    const isOnlyFold = /^\{?\s*x\(\);?\s*\}?$/.test(this.text.slice(start, Math.min(end, start + 1000)));
    const last = this.countBefore(end) - 1;
    return isOnlyFold && (this.starts[last] as number) >= start ? this.folds[last] : undefined;
  }
}
