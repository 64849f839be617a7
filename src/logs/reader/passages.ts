// Gives each block of an entry the role of the label that it stands under.
import { isPlaceholder } from '../../outcomes.js';
import { type Block, comparesOptions, introduces, isBoldTitle } from './blocks.js';
import type { Entry } from './entry.js';
import type { Field } from './fields.js';
import { isCore, isDecision, isKnown, type Role } from './labels.js';

/** A title, a paragraph, an item, a cell or a fence. */
export interface Passage extends Field {
  block: Block;
}

/** The label that a block is a value of, unless its own label takes over. `outer` is in force around it. */
function inherited(block: Block, outer: Role | undefined): Role | undefined {
  const { label, kind, naming, parent } = block;
  if (comparesOptions(block)) return 'alternatives';
  if (!outer || !isKnown(label) || label === 'detail' || (naming && naming !== 'field')) return outer;
  const isListed = parent.naming !== undefined || introduces(parent);
  // "Why" and "Status" among the options speak of an option.
  if (outer === 'alternatives') return isDecision(label) || (parent.label === outer && !isListed) ? undefined : outer;
  return kind === 'item' && isListed && isKnown(outer) && !isCore(label) && label !== 'alternatives'
    ? outer
    : undefined;
}

/** The role in force below a block, within the text that starts at `head`. */
function roleBelow(block: Block | undefined, head: Block): Role | undefined {
  if (!block || block.line < head.line) return undefined;
  const isLabel = block.kind !== 'header' && (block.naming ?? 'field') === 'field';
  return inherited(block, roleBelow(block.parent, head)) ?? (isLabel ? block.fields.at(-1)?.role : undefined);
}

/** With `isEntry`, the first block may be a title. */
export function passagesOf(blocks: Block[], isEntry: boolean): Passage[] {
  const passages: Passage[] = [];
  for (const block of blocks) {
    const { text, fields, naming, kind, label } = block;
    const isHead = isEntry && block === blocks[0];
    const outer = inherited(block, roleBelow(block.parent, blocks[0] as Block));
    // A row within an entry can give a reason, but its other columns are no fields of that entry.
    const isData = kind === 'row' && !isHead && !label;
    if (isHead && (naming ? naming !== 'field' : isBoldTitle(block)))
      passages.push({ role: 'title', value: text, block });
    else if (kind === 'header') continue;
    else if (isKnown(outer) && kind !== 'row' && (label || outer === 'alternatives'))
      passages.push({ role: outer, value: text.replaceAll('\n', ' '), block });
    else
      for (const { role, value } of fields)
        passages.push({
          role: isData && (role !== 'reason' || outer === 'alternatives') ? outer : (role ?? outer),
          value,
          block,
        });
  }
  return passages;
}

/** What stands under the labels of a role, placeholders aside. "None" is an answer for alternatives. */
export function under({ passages }: Entry, wanted: Role): string | undefined {
  let found: string | undefined;
  for (const { role, value } of passages) {
    if (role !== wanted || (isPlaceholder(value) && !(role === 'alternatives' && /^\W*none/i.test(value)))) continue;
    found = found === undefined ? value : `${found}\n${value}`;
  }
  return found;
}

/** "Decision" may hold the question, with the answer under "Choice". */
export function labelledDecision(entry: Entry): string | undefined {
  const [decision, choice] = [under(entry, 'decision'), under(entry, 'choice')];
  return decision && choice ? `${decision}\n${choice}` : (decision ?? choice ?? under(entry, 'summary'));
}

/** The text before a block's first colon. */
export const labelOf = ({ text }: Block): string => text.split(/[:：]/, 1)[0] as string;
/** An unknown label is a title where an entry opens with it: "**Routing**: one router". */
export const titleOf = (entry: Entry): string =>
  under(entry, 'title') ?? (entry.head.label === 'other' && !entry.isNote ? labelOf(entry.head) : '');
export const isFreeText = ({ role, value }: Passage): boolean =>
  (!isKnown(role) || role === 'detail') && !isPlaceholder(value);
