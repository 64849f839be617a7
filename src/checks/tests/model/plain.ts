// Finds tests and skips in languages that have no grammar, line by line, with indentation for nesting.
import type { Source } from '../../../parse/source.js';
import type { Span } from '../code/code.js';
import type { PlainLanguage } from '../languages/plain.js';
import { emptyFile, type Mark, type TestFile } from './test.js';

/** Nothing that is looked for starts further into a line, and cutting there keeps every pattern quick. */
const MAX_WIDTH = 400;

interface Line extends Span {
  indent: number;
  text: string;
}

interface Block {
  name: string;
  indent: number;
  bodyIndent?: number;
  marks: Mark[];
  /** Grow as the block's lines are read. */
  whole: Span;
  inside: Span;
}

function* codeLines(source: Source): Generator<Line> {
  // A comment or a long string is taken whole, so that nothing in it passes for a line of code.
  const pieces = /^([ \t]*)(?:\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|((?:(?!""")[^\n])*)(?:"""[\s\S]*?(?:"""|(?![\s\S])))?)/gm;
  for (const { 1: indent = '', 2: line, index } of source.text.matchAll(pieces)) {
    const text = line?.slice(0, MAX_WIDTH).trimEnd();
    const start = index + indent.length;
    if (text && !/^(\/\/|#)/.test(text)) yield { source, start, end: start + text.length, indent: indent.length, text };
  }
}

function nameOf(match: RegExpExecArray, text: string): string {
  return match[1]?.replaceAll('`', '') ?? /(['"])((?:\\.|(?!\1)[^\\])*)\1/.exec(text)?.[2] ?? text;
}

export function readPlainOutline(source: Source, language: PlainLanguage): TestFile {
  const file = emptyFile(source, language.name);
  const fileMarks: Mark[] = [];
  const open: Block[] = [];
  let waiting: Mark[] = [];
  let announced = false;

  for (const line of codeLines(source)) {
    const { text, indent } = line;
    // A closing bracket, and a brace on its own line, stand level with their block.
    if (!/^[){}\]]/.test(text)) while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    for (const block of open) if (indent > block.indent) block.whole.end = block.inside.end = line.end;
    const parent = open.at(-1);
    if (parent && indent > parent.indent) parent.bodyIndent ??= indent;

    const skip: Mark = { effect: 'skip', when: 'always', at: line };
    if (language.skips.file?.test(text)) fileMarks.push({ ...skip, group: '' });
    if (language.skips.before?.test(text)) waiting.push(skip);
    if (language.skips.inside?.test(text) && indent <= (parent?.bodyIndent ?? 0)) parent?.marks.push(skip);
    announced ||= language.attribute?.test(text) ?? false;

    const group = language.group?.exec(text);
    const match = group ?? language.test.exec(text);
    if (!match) continue;
    const name = nameOf(match, text);
    const marks = group ? waiting.map((mark) => ({ ...mark, group: name })) : waiting;
    const block = { name, indent, marks, whole: { ...line }, inside: { ...line, start: line.end } };
    if (!group && (announced || !language.attribute)) {
      const around = [...open];
      const declaredMarks = (): Mark[] => [...fileMarks, ...[...around, block].flatMap(({ marks }) => marks)];
      const { whole, inside } = block;
      file.tests.push({ file, name, groups: around.map(({ name }) => name), whole, at: line, inside, declaredMarks });
    }
    open.push(block);
    waiting = [];
    announced = false;
  }
  return file;
}
