import { parseBlocks } from '../../parse/markdown.js';
import type { Source } from '../../parse/source.js';

/** A line of a file that a model wrote, as SAF's line-based formats see it. Comments and fences are left out. */
export interface Line {
  line: number;
  /** Without emphasis and backticks. */
  text: string;
  /** As written, without its bullet. */
  raw: string;
  /** For "Label: value" lines. The label is in lower case. */
  label?: string;
  value: string;
  /** A heading's level. */
  heading?: number;
  /** How many lists it lies in. */
  depth: number;
  opensItem: boolean;
  cells?: string[];
  header?: boolean;
}

const LABEL = /^([a-z][a-z -]{0,30}?) ?[:：] ?/i;

export function plain(markdown: string): string {
  return markdown
    .replace(/[*`]|(?<!\w)_{1,3}|_{1,3}(?!\w)/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export function linesOf(source: Source): Line[] {
  return parseBlocks(source.text).flatMap((block) => {
    if (block.kind === 'fence' || block.kind === 'rule') return [];
    const written = source.lineText(block.line);
    // SAF puts "Command: …" right under a table, and a model may put a rule right under a line. Neither is what Markdown makes of it.
    const cells = block.cells && (written.trim().startsWith('|') || block.cells[1]) ? block.cells : undefined;
    const heading = block.kind === 'heading' && written.includes('#') ? block.depth : undefined;
    const raws = block.cells && !cells ? [written] : block.text.split('\n');
    return raws.map((raw, index): Line => {
      const text = plain(raw);
      const match = LABEL.exec(text);
      return {
        line: block.line + index,
        text,
        raw,
        heading,
        cells,
        label: match?.[1]?.toLowerCase(),
        value: text.slice(match?.[0].length ?? 0),
        depth: block.kind === 'heading' ? 0 : block.depth,
        opensItem: block.kind === 'item' && index === 0,
        header: block.kind === 'header',
      };
    });
  });
}

/** Splits lines by whether they lie under a heading that matches. */
export function partitionBy(lines: Line[], title: RegExp): { inside: Line[]; outside: Line[] } {
  const parts = { inside: [] as Line[], outside: [] as Line[] };
  let level = 0;
  for (const line of lines) {
    if (line.heading && (!level || line.heading <= level)) level = title.test(line.text) ? line.heading : 0;
    parts[level ? 'inside' : 'outside'].push(line);
  }
  return parts;
}
