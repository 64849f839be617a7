// Nests the blocks into one tree, in which each entry is a block with what lies under it and what carries it on.
import { Block, introduces, isBoldTitle, isHeading } from './blocks.js';
import { isCore, isDecision, isKnown, isMetadata, isWhy, type Role } from './labels.js';
import { isFiled, isStamped } from './stamps.js';
import { statesDecision } from './wording.js';

export const isTitle = ({ naming }: Block): boolean => naming === 'title' || naming === 'stamped';
/** Whether a heading shows by itself, or by the block after it, that it is no mere section of the entry above. */
const isHeadLike = ({ naming, text, next }: Block): boolean =>
  naming === 'stamped' ||
  (naming === 'title' &&
    (isCore(next?.label) || isMetadata(next?.label) || statesDecision(text) || statesDecision(next?.text ?? '')));
/** A line that does the job of a heading. */
export const isTitleLine = (block: Block): boolean =>
  isBoldTitle(block) || (!block.naming && !isKnown(block.label) && isFiled(block.text));

/** A record that is pasted into a log keeps the levels of its headings, which may be above that of its title. */
function holdsHeading(parent: Block, heading: Block): boolean {
  const { depth, naming, label } = heading;
  const isPasted = parent.depth > 0 && parent.depth <= parent.parent.depth;
  if (depth > parent.depth) return !(isPasted && depth <= parent.parent.depth && isHeadLike(heading));
  if (isPasted || !isTitle(parent) || (isCore(label) && parent.labels.includes(label as Role))) return false;
  const last = parent.children.at(-1);
  if (last?.naming && last.depth === depth) return naming === 'field' || (naming === 'title' && !isHeadLike(heading));
  const isOverProse = parent.naming === 'title' && !parent.next?.naming && !parent.next?.label;
  return naming === 'field' && (isCore(label) || label === 'alternatives') && !parent.has(isDecision) && !isOverProse;
}

function holds(parent: Block, block: Block): boolean {
  const { kind, depth, label } = block;
  if (isHeading(parent)) return kind !== 'heading' || holdsHeading(parent, block);
  if (kind === 'heading' || kind === 'rule') return false;
  if (parent.kind === 'header') return block.parent === parent;
  if (parent.kind === 'item') return kind === 'item' ? depth > parent.depth : depth >= parent.depth;
  // A label holds the list below it, and any other block while it has no value.
  if (parent.kind !== 'paragraph' || !parent.label || (isMetadata(parent.label) && !introduces(parent))) return false;
  if (kind === 'item') return depth > parent.depth && !(isCore(label) && !introduces(parent));
  return !label && depth === parent.depth && introduces(parent) && (!parent.children[0] || kind !== 'paragraph');
}

/** Whether `block` is one more field of the entry that its earlier sibling `lead` would open. */
function carriesOn(lead: Block, block: Block): boolean {
  const { kind, label, naming } = block;
  if (isHeading(lead) || isHeading(block)) {
    if (lead.naming !== 'field' || (lead.label !== 'decision' && lead.label !== 'context')) return false;
    if (naming === 'field') return label !== lead.label && !(label === 'decision' && lead.decisions > 0);
    // A field that the table of labels does not know, such as "Rollout".
    return naming === 'title' && !isHeadLike(block);
  }
  if (lead.cells || block.cells || lead.kind === 'rule' || kind === 'rule' || isTitleLine(block)) return false;
  const isHeaded = lead.depth === 0 && (isBoldTitle(lead) || isStamped(lead.text) || lead.decisions > 0);
  // In a list of topics, "Testing" is one more topic.
  if (isKnown(label) && !(label === 'detail' && lead.label === 'other')) {
    const canLead = isDecision(label) || label === 'title';
    if (lead.labels.includes(label as Role)) return !canLead && label !== lead.label;
    return !canLead || isKnown(lead.label) || isHeaded;
  }
  // Between a decision and its reason, an unknown label is one more field.
  if (label && isDecision(lead.label) && !lead.labels.includes('reason')) return true;
  return (
    isHeaded &&
    (kind !== 'paragraph' || label !== undefined || isBoldTitle(lead) || (isStamped(lead.text) && lead.decisions > 0))
  );
}

/** Tells the blocks that `block` is part of about a label. That of a line stops at the nearest heading. */
function spread(role: Role, block: Block): void {
  for (let one: Block | undefined = block; one; one = one.lead ?? one.parent) {
    if (!one.labels.includes(role)) one.labels.push(role);
    if (role === 'decision') one.decisions++;
    if (one !== block && one.label === 'alternatives') return;
    if (one.naming && (one.naming !== 'field' || !block.naming)) return;
  }
}

export function nest(blocks: Block[]): void {
  let open = new Block({ kind: 'heading', line: 0, depth: 0, quoted: false }, '');
  open.naming = 'group';
  for (const block of blocks) {
    while (!holds(open, block)) open = open.parent;
    // "Decision: use X" below "Context" is a field.
    if (
      block.naming === 'stamped' &&
      isDecision(block.label) &&
      isTitle(open) &&
      open.has(isWhy) &&
      !open.decisions &&
      !isMetadata(block.next?.label)
    )
      block.naming = 'field';
    const sibling = open.children.at(-1);
    const lead = sibling?.lead ?? sibling;
    if (lead && carriesOn(lead, block)) block.lead = lead;
    // A row that is far from its table keeps the header for a parent.
    block.parent ??= open;
    open.children.push(block);
    if (block.kind !== 'row') open = block;
    if (block.naming ? block.naming !== 'field' : block.quoted || isBoldTitle(block)) continue;
    if (block.label) spread(block.label, block);
    // Further labels on a line make it a whole entry, and say nothing of its heading.
    for (const { role } of block.fields) if (role && !block.labels.includes(role)) block.labels.push(role);
  }
}

/** Whether a block lies under an aside, or among rejected options that belong to no entry. */
export function liesInAside({ naming, label, parent }: Block): boolean {
  if (naming === 'aside' || (naming === 'field' && label === 'alternatives')) return true;
  return naming !== 'group' && naming !== 'date' && parent !== undefined && liesInAside(parent);
}
