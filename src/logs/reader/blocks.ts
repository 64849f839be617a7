// A Markdown file as blocks, each with its labels. A line that opens with a label or a stamp is a block of its own.
import { once } from '../../collections.js';
import { type Block as Leaf, parseBlocks } from '../../parse/markdown.js';
import type { Span } from './entries.js';
import type { RecordTest } from './entry.js';
import { type Field, fieldsOf, splitAtLabels } from './fields.js';
import type { Naming } from './headings.js';
import { isDecision, isKnown, isMetadata, isReason, type Role, type RoleTest, roleOf } from './labels.js';
import { idOf, isFiled } from './stamps.js';
import { isReasonedDecision } from './wording.js';

type Place = Pick<Leaf, 'kind' | 'line' | 'depth' | 'quoted' | 'cells'>;

export class Block {
  kind: Leaf['kind'];
  readonly line: number;
  readonly depth: number;
  readonly quoted: boolean;
  readonly cells: string[] | undefined;
  /** The role of the label that it opens with. */
  label: Role | undefined;
  naming: Naming | undefined;
  /** What it lies under: a heading, a label, an outer item, or its table's header. Only the root has none. */
  parent!: Block;
  readonly children: Block[] = [];
  next: Block | undefined;
  /** The earlier sibling that it carries on, as "Why" does "Decision". */
  lead: Block | undefined;
  /** The labels in it, under it and in the blocks that carry it on, and how many of them are "Decision". */
  readonly labels: Role[] = [];
  decisions = 0;
  /** The entry that it lies in. */
  span: Span | undefined;

  constructor(
    place: Place,
    public text: string,
    public fields = place.kind === 'fence' ? [{ role: undefined, value: text }] : fieldsOf(text),
  ) {
    ({ kind: this.kind, line: this.line, depth: this.depth, quoted: this.quoted, cells: this.cells } = place);
    this.label = place.cells ? undefined : fields[0]?.role;
  }

  has(test: RoleTest): boolean {
    return this.labels.some(test);
  }
}

const TABLE_RULE = /^\s*\|[ :]*--[-|: ]*$/;

export const hasField = ({ fields }: Block, test: RoleTest): boolean => fields.some(({ role }) => test(role));
export const textOf = (blocks: Block[]): string => blocks.map(({ text }) => text).join('\n');
export const isHeading = ({ kind }: Block): boolean => kind === 'heading';
export const comparesOptions = ({ kind, fields }: Block): boolean =>
  kind === 'header' && fields.find(({ role }) => !isMetadata(role))?.role === 'alternatives';
/** A table with neither decision nor reason is data. */
export const listsDecisions = (block: Block): boolean =>
  block.kind === 'header' && !comparesOptions(block) && (hasField(block, isReason) || hasField(block, isDecision));
export const isBoldTitle = ({ kind, text, label }: Block): boolean =>
  kind === 'paragraph' &&
  (!isKnown(label) || (label === 'decision' && text !== '**Decision**')) &&
  /^\*\*[^*]*[^*:]\*\*(?: ?\([^)]*\))?$/.test(text);
/** Whether the block announces what follows it, such as a list. */
export const introduces = ({ fields, label }: Block): boolean =>
  ':：'.includes(fields.at(-1)?.value.at(-1) ?? (label ? ':' : '.'));

/** A cell's role is its column's. Some entries instead set out their fields as rows of label and value. */
function rowOf(place: Place, cells: string[], header: Block | undefined): Block {
  const label = header && cells.length === 2 && !listsDecisions(header) ? roleOf(cells[0] as string) : undefined;
  const fieldsIn = (value: string, at: number): Field[] =>
    header ? splitAtLabels({ role: header.fields[at]?.role, value }) : [{ role: roleOf(value), value: '' }];
  const fields = isKnown(label) ? [{ role: label, value: cells[1] as string }] : cells.flatMap(fieldsIn);
  const row = new Block({ ...place, kind: header ? 'row' : 'header', cells }, cells.join(' | '), fields);
  return Object.assign(row, { label: isKnown(label) ? label : undefined, parent: header });
}

/** A blank line or a faulty rule spoils a table for Markdown, but not for whoever wrote it. */
const strayCellsIn = (line: string): string[] | undefined =>
  line[0] === '|' && line.length > 2 && line.endsWith('|') ? line.split(/ ?(?<!\\)\| ?/).slice(1, -1) : undefined;

/** Markdown makes a heading of a paragraph right above `---`, and a row of one right below a table. */
function asMeant(leaf: Leaf): Leaf {
  const { underlined, text, cells, kind } = leaf;
  if (kind === 'heading' && leaf.quoted) return { ...leaf, kind: 'paragraph', depth: 0 };
  const isText = underlined
    ? /\n|\.$|^(?:\*\*|[{[])/.test(text) || fieldsOf(text)[0]?.role
    : kind === 'row' && cells?.[1] === '' && cells.findLastIndex(Boolean) === 0;
  return isText ? { ...leaf, kind: 'paragraph', depth: 0, text: cells?.[0] ?? text, cells: undefined } : leaf;
}

/** Whether a further line of a paragraph only carries on the one above. */
function isWrapped(above: Block, line: Block, isRecord?: RecordTest): boolean {
  if (above.text[0] === '{') return !above.text.endsWith('}');
  if (line.label || line.text === '{' || above.cells || isRecord?.(line.text)) return false;
  // A long line that stops in mid-sentence may go on with another entry's id.
  if (isFiled(line.text))
    return Boolean(idOf(line.text)) && !isFiled(above.text) && /^.{59}[\p{Ll},]$/u.test(above.text.slice(-60));
  // A decision may have been added to the file with no blank line before it.
  const isDecided = above.label === 'alternatives' && isReasonedDecision(line.text) && !/ not |reject/.test(line.text);
  const hasEnded =
    above.text.length < 1000 && (isBoldTitle(above) || (/^[A-Z]/.test(line.text) && isRecord?.(above.text)));
  return !isDecided && !hasEnded;
}

function wrap(above: Block, { text, fields: [first, ...rest] }: Block): void {
  const last = above.fields.at(-1) as Field;
  above.text += `\n${text}`;
  last.value += `${last.value && ' '}${first?.value}`;
  for (const field of rest) above.fields.push(field);
}

export function readBlocks(text: string, isRecord?: RecordTest): Block[] {
  const blocks: Block[] = [];
  const rawLines = once(() => text.split('\n'));
  let header: Block | undefined;
  for (const parsed of parseBlocks(text)) {
    const leaf = asMeant(parsed);
    const lines = leaf.kind === 'fence' || !leaf.text.includes('\n') ? [leaf.text] : leaf.text.split('\n');
    for (let at = 0; at < lines.length; at++) {
      const line = (lines[at] as string).trim();
      const above = blocks[blocks.length - 1];
      // Markdown lets a line that is not indented carry on the item above it.
      const depth = at && leaf.depth && rawLines()[leaf.line + at - 1]?.[0] === ' ' ? leaf.depth : 0;
      const place: Place = at ? { ...leaf, kind: 'paragraph', line: leaf.line + at, depth } : leaf;
      const cells = leaf.cells ?? (leaf.kind === 'fence' ? undefined : strayCellsIn(line));
      if (cells && TABLE_RULE.test(line)) continue;
      if (cells && (leaf.kind === 'header' || TABLE_RULE.test(lines[at + 1] ?? ''))) {
        header = rowOf(place, cells, undefined);
        blocks.push(header);
      } else if (cells && header && (above?.cells || listsDecisions(header))) blocks.push(rowOf(place, cells, header));
      else {
        const block = new Block(place, cells?.join(' | ') ?? line);
        if (at && above && !cells && isWrapped(above, block, isRecord)) wrap(above, block);
        else blocks.push(block);
      }
    }
  }
  return blocks;
}
