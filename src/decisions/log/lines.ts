import { type Block, parseBlocks } from '../../parse/markdown.js';
import { type Field, fieldsOf } from './fields.js';
import type { Role } from './labels.js';

/** One line of a block, as labels go by lines. A fence stays whole. */
export interface Line extends Omit<Block, 'kind'> {
  /** `more` is a further line of a paragraph or an item. */
  kind: Block['kind'] | 'more';
  fields: Field[];
  /** The role of the label that the line opens with. */
  role?: Role;
}

const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n)(?:(?:[\w-]+:|[ #]|- ).*\n|\n){0,200}?---(?=\n|$)/;

function lineOf(block: Block, kind: Line['kind'], offset: number, text: string): Line {
  const fields = kind === 'fence' || block.cells ? [] : fieldsOf(text);
  const { depth, quoted, cells } = block;
  const listDepth = block.kind === 'heading' && kind !== 'heading' ? 0 : depth;
  return { kind, line: block.line + offset, text, depth: listDepth, quoted, cells, fields, role: fields[0]?.role };
}

/** A `---` right below a paragraph was meant as a rule, though Markdown makes a heading of it. */
function isAccidentalHeading({ underlined, text }: Block): boolean {
  return underlined === true && (text.includes('\n') || text.endsWith('.') || /^(?:\*\*|[{[])/.test(text));
}

function splitBlocks(text: string): Line[] {
  const lines: Line[] = [];
  for (const block of parseBlocks(text)) {
    const kind = isAccidentalHeading(block) ? 'paragraph' : block.kind;
    if (kind === 'fence' || !block.text.includes('\n')) lines.push(lineOf(block, kind, 0, block.text));
    else {
      for (const [offset, part] of block.text.split('\n').entries()) {
        lines.push(lineOf(block, offset ? 'more' : kind, offset, part.trim()));
      }
    }
  }
  return lines;
}

export function readLines(text: string): { frontMatter: Field[]; lines: Line[] } {
  const matter = FRONT_MATTER.exec(text)?.[0];
  if (!matter) return { frontMatter: [], lines: splitBlocks(text) };
  const frontMatter = matter.split('\n').flatMap((line) => fieldsOf(line).filter(({ role }) => role));
  return { frontMatter, lines: splitBlocks(matter.replace(/[^\n]+/g, '') + text.slice(matter.length)) };
}

/** Whether the line opens a paragraph or an item that lies in no other item. */
export function isOutermost({ kind, depth }: Line): boolean {
  return kind === 'item' ? depth === 1 : kind === 'paragraph' && depth === 0;
}
