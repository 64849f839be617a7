import MarkdownIt, { type MarkdownIt as Parser, type Token } from 'markdown-it';
import { cached } from '../collections.js';
import { countOf, spaces } from '../words.js';

/** A leaf of a Markdown file. Inline markup is left as written. */
export interface Block {
  /** `item` is the first paragraph of a list item; `header` and `row` are table rows. */
  kind: 'heading' | 'paragraph' | 'item' | 'header' | 'row' | 'fence' | 'rule';
  /** 1-based. Line n of `text` is line `line + n` of the file, except in a fence, which starts one further on. */
  line: number;
  text: string;
  /** A heading's level; for other blocks, how many lists they lie in. */
  depth: number;
  quoted: boolean;
  cells?: string[];
  /** The opening line of a fence, such as "```sh". */
  opener?: string;
  /** A heading made by a line of `=` or `-` beneath it. */
  underlined?: boolean;
}

/** Blanks HTML comments and keeps their lines. An opener in a code span, or one never closed, is plain text. */
export function withoutComments(
  text: string,
  blank = (comment: string): string => comment.replace(/[^\n]+/g, ''),
): string {
  const kept: string[] = [];
  let from = 0;
  for (let open = text.indexOf('<!--'); open !== -1; open = text.indexOf('<!--', Math.max(from, open + 4))) {
    if (text[open - 1] === '`') continue;
    const close = text.indexOf('-->', open + 2);
    if (close === -1) break;
    kept.push(text.slice(from, open), blank(text.slice(open, close + 3)));
    from = close + 3;
  }
  return from ? [...kept, text.slice(from)].join('') : text;
}

/** What a file says in its own voice: comments and fenced code become spaces, so that offsets still hold. */
export function ownText(text: string): string {
  const visible = withoutComments(text, spaces);
  if (!/```|~~~/.test(visible)) return visible;
  const lines = visible.split('\n');
  for (const { kind, line, text: code } of parseBlocks(text)) {
    const end = kind === 'fence' ? Math.min(line + countOf('\n', code), lines.length) : 0;
    for (let index = line; index < end; index++) lines[index] = spaces(lines[index] as string);
  }
  return lines.join('\n');
}

/** The kind of block that a token opens. Other tokens only nest or close. */
const KINDS = new Map<string, Block['kind']>([
  ['paragraph_open', 'paragraph'],
  ['heading_open', 'heading'],
  ['tr_open', 'row'],
  ['fence', 'fence'],
  ['hr', 'rule'],
]);

/** Takes what markdown-it's block rules find, and keeps blocks in place of their many tokens. */
class BlockCollector extends MarkdownIt.StateBlock {
  readonly blocks: Block[] = [];
  private lists = 0;
  private quotes = 0;
  /** The rules fill in a token after they have pushed it, so each is read at the next push. */
  private readonly token = new MarkdownIt.Token('', '', 0);
  private typeBefore = '';

  /** Marks the lines as the library does, but finds their ends with indexOf, which is several times faster. */
  constructor(text: string, parser: Parser) {
    super('', parser, {}, []);
    this.src = text;
    let line = 0;
    for (let start = 0; start < text.length; start = (this.eMarks[line++] as number) + 1) {
      let [first, column] = [start, 0];
      for (; text[first] === ' ' || text[first] === '\t'; first++) column += text[first] === ' ' ? 1 : 4 - (column % 4);
      const end = text.indexOf('\n', first);
      this.mark(line, start, end === -1 ? text.length : end, first - start, column);
    }
    this.mark(line, text.length, text.length, 0, 0);
    this.lineMax = line;
  }

  private mark(line: number, start: number, end: number, indent: number, column: number): void {
    this.bMarks[line] = start;
    this.eMarks[line] = end;
    this.tShift[line] = indent;
    this.sCount[line] = column;
    this.bsCount[line] = 0;
  }

  override getLines(begin: number, end: number, indent: number, keepLastLF: boolean): string {
    // Most blocks are one line, which is trimmed anyway.
    if (end !== begin + 1 || keepLastLF) return super.getLines(begin, end, indent, keepLastLF);
    return this.src.slice((this.bMarks[begin] as number) + (this.tShift[begin] as number), this.eMarks[begin]);
  }

  override push(type: string, tag: string, nesting: Token['nesting']): Token {
    const { token } = this;
    if (token.nesting >= 0) this.read(token);
    if (tag === 'li') this.lists += nesting;
    if (tag === 'blockquote') this.quotes += nesting;
    this.level += nesting;
    this.typeBefore = token.type;
    token.type = type;
    token.tag = tag;
    token.nesting = nesting;
    return token;
  }

  private read({ type, tag, map, content, markup, info }: Token): void {
    if (type === 'inline') {
      const block = this.blocks[this.blocks.length - 1] as Block;
      block.text = block.cells?.length ? `${block.text} | ${content}` : content;
      block.cells?.push(content);
      return;
    }
    let kind = KINDS.get(type);
    if (!kind) return;
    if (kind === 'paragraph' && this.typeBefore === 'list_item_open') kind = 'item';
    if (this.typeBefore === 'thead_open') kind = 'header';
    this.blocks.push({
      kind,
      line: (map?.[0] ?? 0) + 1,
      text: kind === 'fence' ? content : '',
      depth: kind === 'heading' ? Number(tag[1]) : this.lists,
      quoted: this.quotes > 0,
      cells: tag === 'tr' ? [] : undefined,
      opener: kind === 'fence' ? markup + info : undefined,
      underlined: kind === 'heading' && markup[0] !== '#',
    });
  }
}

/** Each rule is tried at every line, so one is on only for a text that holds its mark. */
function unusedRules(text: string): string {
  const unless = (isUsed: boolean, rule: string): string => (isUsed ? '' : ` ${rule}`);
  return (
    // Indented text is far more often sloppy than it is code.
    `reference code html_block${unless(text.includes('|'), 'table')}${unless(text.includes('>'), 'blockquote')}` +
    unless(text.includes('```') || text.includes('~~~'), 'fence') +
    unless(/\n[ \t>]*[-=]+[ \t]*(?:\n|$)/.test(text), 'lheading')
  );
}

const MAX_NESTING = 100;
const parsers = new Map<string, Parser>();

/** The block rules use nothing else of a parser, and the rest is slow to set up. */
function parserWithout(rules: string): Parser {
  const block = new MarkdownIt.ParserBlock();
  block.ruler.disable(rules.split(' '));
  return { block, options: { maxNesting: MAX_NESTING } } as Parser;
}

/** `text` has "\n" line ends. */
export function parseBlocks(text: string): Block[] {
  const visible = withoutComments(text);
  const unused = unusedRules(visible);
  const parser = cached(parsers, unused, () => parserWithout(unused));
  const collector = new BlockCollector(visible, parser);
  parser.block.tokenize(collector, 0, collector.lineMax);
  collector.push('end', '', 0);
  return collector.blocks;
}
