// Finds words in texts without comparing everything with everything.
import { cached, unique } from '../collections.js';

/**
 * Numbers, words, single characters of scripts that have no spaces, comparisons, and the end of "C#".
 * Letters are given as ranges, because Unicode classes are slow to compile.
 */
const WORD =
  /\d+(?:\.\d+)*|[a-z\u00c0-\u1fff\u2c00-\u2dff\ua000-\ud7ff]+|[\u3041-\u30fa\u30fc\u3400-\u9fff]|[\ud840-\ud8bf].|!=|[<>=≤≥]+|(?<=\b[cf])(?:\+\+|#)/g;
/** These bound the work for text that repeats itself. */
const MOST_PLACES = 500;
const MOST_LINES = 24;
const RAREST_WORDS = 4;

/** What a text says, in one Unicode form, without its letter case, punctuation and markup. */
export function wordsOf(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().match(WORD) ?? [];
}

export function wordingOf(text: string): string {
  return wordsOf(text).join(' ');
}

/** Some lines, ready to be asked whether they still say something. */
export class TextIndex {
  /** The words of each line. */
  readonly lines: string[][];
  private readonly words: string[] = [];
  private readonly lineAt: number[] = [];
  private readonly wholeLines: Set<string>;
  private readonly places = new Map<string, number[]>();

  constructor(lines: string[]) {
    this.lines = lines.map(wordsOf);
    this.wholeLines = new Set(this.lines.map((words) => words.join(' ')));
    for (const [index, words] of this.lines.entries()) {
      for (const word of words) {
        cached(this.places, word, (): number[] => []).push(this.words.length);
        this.words.push(word);
        this.lineAt.push(index);
      }
    }
  }

  /** Whether the words of `text` stand here in a row, however the lines are wrapped. */
  has(text: string): boolean {
    const wording = wordingOf(text);
    return !wording || this.wholeLines.has(wording) || !this.starts(text).next().done;
  }

  /** The index of each line on which those words start. */
  linesWith(text: string): number[] {
    return unique([...this.starts(text)].map((start) => this.lineAt[start] as number));
  }

  /** The index of a few lines that may hold all of the words, as they hold the rarest. */
  candidates(words: string[]): number[] {
    const places = this.placesOf(this.rarestFirst(words)[0] ?? '').slice(0, MOST_PLACES);
    return unique(places.map((place) => this.lineAt[place] as number)).slice(0, MOST_LINES);
  }

  /** The index of the line that has most of the words of `text`, if one has at least half. */
  nearest(text: string): number | undefined {
    const words = new Set(wordsOf(text));
    const known = this.rarestFirst([...words]).filter((word) => this.places.has(word));
    const places = known.slice(0, RAREST_WORDS).flatMap((word) => this.placesOf(word).slice(0, MOST_PLACES));
    let best = { shared: 0, line: 0 };
    for (const line of new Set(places.map((place) => this.lineAt[place] as number))) {
      const shared = new Set(this.lines[line]?.filter((word) => words.has(word))).size;
      if (shared > best.shared) best = { shared, line };
    }
    return best.shared && best.shared * 2 >= words.size ? best.line : undefined;
  }

  hasSimilar(text: string): boolean {
    return this.has(text) || this.nearest(text) !== undefined;
  }

  private *starts(text: string): Generator<number> {
    const words = wordsOf(text);
    const [rarest = ''] = this.rarestFirst(words);
    const offset = words.indexOf(rarest);
    for (const place of this.placesOf(rarest).slice(0, MOST_PLACES)) {
      if (words.every((word, index) => this.words[place - offset + index] === word)) yield place - offset;
    }
  }

  private placesOf(word: string): number[] {
    return this.places.get(word) ?? [];
  }

  private rarestFirst(words: string[]): string[] {
    return words.toSorted((one, other) => this.placesOf(one).length - this.placesOf(other).length);
  }
}
