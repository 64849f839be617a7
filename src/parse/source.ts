import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { once } from '../collections.js';
import type { Snapshot } from '../git/snapshot.js';
import { redactLine } from '../secrets.js';

export interface Location {
  path: string;
  /** 1-based, as is `column`. */
  line: number;
  column?: number;
  /** The place is in the base, so the head's file may differ or be gone. */
  base?: true;
  /** The file lies on the disk and in no commit, so there is nothing to link to. */
  untracked?: true;
  excerpt?: Excerpt;
}

/** For a code frame: the line, or the part of a long one around `from`, which is where the mark starts. */
interface Excerpt {
  text: string;
  from: number;
  length: number;
}

/** Positions cost a second parse, so they are worked out only for findings. */
export type Locate = () => Location;

/** A file as a whole. Shows none of its content, which may be secret. */
export function wholeFile(path: string): Location {
  return { path, line: 1 };
}

/** Where a 1-based line starts. */
export function offsetOfLine(text: string, line: number): number {
  return text.split('\n', line - 1).reduce((sum, above) => sum + above.length + 1, 0);
}

/** UTF-8, or UTF-16 by its byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

const EXCERPT_WIDTH = 120;
/** A secret is masked before the excerpt's ends cut it. */
const SECRET_WIDTH = 300;

/** Masking is slow and most places are never shown, so it waits. Until then the line is in a field that no copy takes. */
class MaskedExcerpt implements Excerpt {
  readonly from: number;
  readonly #masked: () => string;
  readonly #marked: number;

  constructor(line: string, index: number, length: number) {
    const start = index > EXCERPT_WIDTH - 20 ? index - 40 : 0;
    const margin = Math.min(start, SECRET_WIDTH);
    const around = line.slice(start - margin, start + EXCERPT_WIDTH + SECRET_WIDTH);
    this.from = index - start;
    this.#marked = length;
    this.#masked = once(() =>
      redactLine(around, margin + this.from, margin + this.from + length)
        .slice(margin, margin + EXCERPT_WIDTH)
        .trimEnd(),
    );
  }

  get text(): string {
    return this.#masked();
  }

  get length(): number {
    return Math.max(1, Math.min(this.#marked, this.text.length - this.from));
  }
}

/** A file's text with "\n" line ends and no byte-order mark. */
export class Source {
  readonly text: string;
  readonly hadBom: boolean;
  private starts: number[] | undefined;

  constructor(
    readonly path: string,
    raw: string | Uint8Array,
    private readonly side: Snapshot['side'] = 'head',
  ) {
    // No UTF-8 text starts with 0xfe or 0xff, so these can only be UTF-16's mark.
    this.hadBom = typeof raw === 'string' ? raw.startsWith('\uFEFF') : [0xef, 0xfe, 0xff].includes(raw[0] as number);
    const text = typeof raw === 'string' ? raw.replace(/^\uFEFF/, '') : decodeText(raw);
    this.text = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }

  lineOf(offset: number): number {
    const starts = this.lineStarts();
    let low = 0;
    for (let high = starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  lineText(line: number): string {
    const starts = this.lineStarts();
    return this.text.slice(starts[line - 1] ?? this.text.length, (starts[line] ?? this.text.length + 1) - 1);
  }

  atOffset(offset: number, length = 1): Location {
    // The end of a cut-off file is shown on its last line with text.
    const within = offset < this.text.length ? offset : Math.max(0, this.text.trimEnd().length - 1);
    const line = this.lineOf(within);
    return this.locate(line, within - (this.lineStarts()[line - 1] as number), length);
  }

  /** Marks `needle` where the line has it, and else the whole line. */
  atLine(line: number, needle = ''): Location {
    const text = this.lineText(line);
    const found = needle ? text.indexOf(needle) : -1;
    if (found !== -1) return this.locate(line, found, needle.length);
    return this.locate(line, Math.max(0, text.search(/\S/)), text.trim().length);
  }

  private locate(line: number, index: number, length: number): Location {
    const excerpt = new MaskedExcerpt(this.lineText(line), index, length);
    return { path: this.path, line, column: index + 1, excerpt, ...(this.side === 'base' && { base: true }) };
  }

  private lineStarts(): number[] {
    if (this.starts) return this.starts;
    this.starts = [0];
    for (let at = this.text.indexOf('\n'); at !== -1; at = this.text.indexOf('\n', at + 1)) this.starts.push(at + 1);
    return this.starts;
  }
}
