// Takes a harness's own records out of a log, in whatever shape they were written.
import { Block, hasField, listsDecisions, textOf } from './blocks.js';
import type { Bookkeeping, RecordTest } from './entry.js';
import { isCore, isDecision } from './labels.js';
import { isStamped, withoutStamp } from './stamps.js';
import { statesDecision } from './wording.js';

/** No record has more blocks, which keeps the search linear. */
const MAX_BLOCKS = 40;
/** A key with a value of one word, as in "task: T4". */
const DATUM = /^\W{0,3}([\w -]{1,20}?)\W{0,3}: ?\W{0,3}\S*$/;

const keyOf = ({ text }: Block): string | undefined => DATUM.exec(text)?.[1];
const isEntryField = ({ label }: Block): boolean => isCore(label) || label === 'alternatives' || label === 'impact';

/** Whether `block` carries on the record that `taken` would be. */
function continues(taken: Block[], block: Block | undefined, isRecord: RecordTest): block is Block {
  const first = taken[0] as Block;
  if (!block || block.kind === 'heading' || block.kind === 'rule' || block.cells) return false;
  const { kind, label, text, depth } = block;
  // A paragraph or a label right below a heading is its value.
  if (first.kind === 'heading' && taken.length === 1 && (kind === 'paragraph' || label)) return true;
  if (first.kind === 'heading')
    return !(isStamped(text) || isDecision(label) || statesDecision(text) || isRecord(text));
  const isNested =
    first.kind === 'item' ? depth >= first.depth + Number(kind === 'item') : /:\W*$/.test(first.text) && depth > 0;
  if (isNested) return !isDecision(label) && (!isEntryField(block) || isRecord(first.text));
  const key = keyOf(taken.at(-1) as Block) && keyOf(block);
  return Boolean(key) && !isEntryField(block) && !taken.some((one) => keyOf(one) === key);
}

/** The texts of the records that start at a block, and the blocks that they take. */
function recordsAt(blocks: Block[], start: number, isRecord: RecordTest): [string[], Block[]] | undefined {
  const [first, below] = [blocks[start] as Block, blocks[start + 1]];
  const { kind, text, cells, parent } = first;
  if (isEntryField(first) || kind === 'header') return undefined;
  const lines = kind === 'fence' && text ? text.split('\n').filter(Boolean) : undefined;
  if (lines?.every(isRecord)) return [lines, [first]];
  if (cells) {
    // A record may fill the row, with the columns as its keys, or stand where a decision would.
    const keyed = cells.map((cell, at) => `${parent?.cells?.[at]}: ${cell}`).join(' | ');
    const opening = cells.find((cell) => /[a-z]{4}/i.test(cell) && !isStamped(cell)) ?? '';
    const fillsRow = !hasField(first, isDecision) && (isRecord(keyed) || isRecord(text));
    return fillsRow || isRecord(opening) ? [[keyed], [first]] : undefined;
  }
  // "Adversarial gate" is a record only with "clean" below it. A record that is whole by itself takes no heading.
  const needsHeading = kind === 'heading' && below && !isEntryField(below) && !isRecord(below.text);
  if (kind === 'heading' && !isRecord(needsHeading ? `${text}: ${below.fields[0]?.value}` : text)) return undefined;
  const taken = [first];
  for (
    let next = below;
    taken.length < MAX_BLOCKS && continues(taken, next, isRecord);
    next = blocks[start + taken.length]
  )
    taken.push(next);
  return isRecord(textOf(taken)) ? [[textOf(taken)], taken] : undefined;
}

export function withoutRecords(path: string, all: Block[], isRecord: RecordTest): [Block[], Bookkeeping[]] {
  const [blocks, records]: [Block[], Bookkeeping[]] = [[], []];
  for (let at = 0; at < all.length; ) {
    const first = all[at] as Block;
    const [texts, taken] = recordsAt(all, at, isRecord) ?? [];
    at += taken?.length ?? 1;
    if (!texts) {
      blocks.push(first);
      continue;
    }
    for (const text of texts) records.push({ path, line: first.line, text });
    if (first.parent && blocks.at(-1) === first.parent && !listsDecisions(first.parent)) blocks.pop();
    // A record's heading, or one with only records below it, is no title, but still ends the entry above.
    const above = blocks.at(-1);
    const isEmptied = above?.kind === 'heading' && above.depth > 1 && (all[at]?.kind ?? 'heading') === 'heading';
    if (first.kind === 'heading') blocks.push(new Block(first, ''));
    else if (isEmptied && !statesDecision(withoutStamp(above.text))) blocks.splice(-1, 1, new Block(above, ''));
  }
  return [blocks, records];
}
