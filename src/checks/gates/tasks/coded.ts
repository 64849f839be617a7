// What the readers of tasks that are written in a programming language share.
import { PLAIN_SHELL } from '../../../parse/shell.js';
import type { Locate, Source } from '../../../parse/source.js';
import type { SyntaxNode } from '../../../parse/syntax.js';
import type { TaskScript } from './task.js';

export function nodesOf(node: SyntaxNode | null | undefined, type: string): SyntaxNode[] {
  return node?.descendantsOfType(type).filter((one) => one !== null) ?? [];
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const all = call.childForFieldName('arguments')?.namedChildren ?? [];
  return all.filter((one): one is SyntaxNode => one !== null && one.type !== 'comment');
}

/** The text of a string. What is worked out at run time reaches the shell as an unknown word. */
export function textOf(node: SyntaxNode): string {
  if (node.type !== 'string') return '$ARGS';
  return node.namedChildren
    .map((part) => (part?.type === 'string_content' ? part.text : part?.type === 'interpolation' ? '$ARGS' : ''))
    .join('');
}

/** A command that is given word by word, as a shell would read it. */
export function commandOf(words: SyntaxNode[]): string {
  return words.map((word) => `"${textOf(word).replace(/["\\`]/g, '\\$&')}"`).join(' ');
}

/** It keeps only the line, since a node does not outlive its tree. */
export function lineOf(source: Source, { startIndex }: SyntaxNode): Locate {
  return () => source.atLine(source.lineOf(startIndex));
}

/** `muting` is the code that makes the runner go on after a failure. */
export function scriptAt(source: Source, node: SyntaxNode, text: string, muting?: [string, SyntaxNode?]): TaskScript {
  const muted = muting?.[1] && { why: `${muting[0]} ignores its failure`, at: lineOf(source, muting[1]) };
  return { text, source, at: lineOf(source, node), shell: PLAIN_SHELL, muted };
}
