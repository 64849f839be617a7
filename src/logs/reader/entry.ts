// What the reader finds in a log.
import { type Block, textOf } from './blocks.js';
import { type Reason, reasonOf } from './describe.js';
import { isFreeText, labelledDecision, type Passage, passagesOf, titleOf, under } from './passages.js';
import { withoutStamp } from './stamps.js';
import { type Actor, actorIn, actorNamed, alternativesIn } from './wording.js';

const MAX_TITLE_LENGTH = 200;

export type EntrySummary = Pick<Entry, 'path' | 'line' | 'title' | 'rationale' | 'alternatives' | 'actor'>;

/** One decision, or a stretch of text that lies in none. Each field is read when it is asked for. */
export class Entry {
  /** For an entry that a change adds, the text that can cover a point: what is new, without the rejected options. */
  coverText: string | undefined;
  private reason: Reason | undefined;

  constructor(
    readonly path: string,
    readonly blocks: Block[],
    /** It reads as no entry of its own. Where it is new and says more than a bare decision, it can cover a point. */
    readonly isNote = false,
    readonly passages: Passage[] = passagesOf(blocks, !isNote),
  ) {}

  /** Its heading, row, bullet or JSON line. */
  get head(): Block {
    return this.blocks[0] as Block;
  }

  get line(): number {
    return this.head.line;
  }

  /** Everything that it says, title included and HTML comments left out. */
  get text(): string {
    return textOf(this.blocks).trimEnd();
  }

  get title(): string {
    const title = titleOf(this);
    const opening = withoutStamp(title) ? '' : (labelledDecision(this) ?? this.passages.find(isFreeText)?.value);
    return `${title} ${opening ?? (title ? '' : this.text)}`
      .slice(0, MAX_TITLE_LENGTH)
      .replace(/\*\*|\n.*/gs, '')
      .trim();
  }

  get rationale(): string | null {
    this.reason ??= reasonOf(this);
    return this.reason.rationale;
  }

  /** False only when it is sure that the entry says nothing beyond the decision. */
  get explained(): boolean {
    return this.rationale !== null || this.reason?.saysMore === true;
  }

  get alternatives(): string | null {
    const prose = (): unknown[] => [
      ...this.passages.filter(isFreeText).map(({ value }) => value),
      labelledDecision(this),
      titleOf(this),
      this.rationale,
    ];
    return under(this, 'alternatives') ?? alternativesIn(prose().join('\n')) ?? null;
  }

  get actor(): Actor {
    return actorNamed(under(this, 'who') ?? '') ?? actorIn(this.text);
  }

  /** Its decision or its reason stands under a label, as against in prose. */
  get isLabelled(): boolean {
    return (labelledDecision(this) ?? under(this, 'reason')) !== undefined;
  }

  /** What a report shows, as plain data that can be sent to another process. */
  get summary(): EntrySummary {
    const { path, line, title, rationale, alternatives, actor } = this;
    return { path, line, title, rationale, alternatives, actor };
  }
}

/** Tells a harness's own records from decisions. It is given a line, a row, or a few lines that belong together. */
export type RecordTest = (text: string) => boolean;

/** A record that a harness writes. It is no decision, but it may not be removed. */
export type Bookkeeping = Pick<Entry, 'path' | 'line' | 'text'>;

export interface Log {
  path: string;
  /** The file as it was read. */
  text: string;
  blocks: Block[];
  entries: Entry[];
  /** What looks like entries, with blanks still to fill in. */
  templates: Entry[];
  bookkeeping: Bookkeeping[];
  /** A place that could not be read, such as a broken JSON line. */
  broken?: { line: number; reason: string };
}

export interface LogComparison {
  /** Entries that are neither an old one nor an edit of an old one, and notes. */
  added: Entry[];
  /** What no log holds any more, with the entry that took its place, if one did. */
  lost: { was: Entry | Bookkeeping; now?: Entry }[];
}
