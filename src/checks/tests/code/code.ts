// One small syntax tree for every language, so that what reads tests is written once.
import type { Location, Source } from '../../../parse/source.js';

export interface Span {
  source: Source;
  start: number;
  end: number;
}

export interface Node<Kind extends string> extends Span {
  kind: Kind;
  /** Every child, in the order that it runs. The body of a function or class is not among them. */
  parts: Code[];
}

export type Constant = string | number | boolean | null;

/** `target.name(args)`. The name is empty where the callee is an expression, which is then the target. */
export type Call = Node<'call'> & { target?: Code; name: string; args: Code[]; types: string };
export type Operation = Node<'operation'> & { operator: string };
export type Branch = Node<'if'> & { condition: Code; yes: Code; no?: Code };
export type Loop = Node<'loop'> & { item?: Code; over?: Code; condition?: Code; body: Code };
export type Handler = Node<'handler'> & { caught: string; body: Code };
export type Try = Node<'try'> & { body: Code; handlers: Handler[]; after: Code[] };
export type Assignment = Node<'assignment'> & { target: Code; value: Code };

/** A function, or a class, module or namespace. */
export type Definition = Node<'function' | 'class'> & {
  name: string;
  /** A function's parameters, or a class's bases. */
  params: string[];
  /** The type that a Go method belongs to. */
  owner?: string;
  decorators: Code[];
  inside: Span;
  /** Read on first use: most bodies in a changed file are the same as before and are never needed. */
  body(): Code;
  /** The other version of the file is known to have the same function. */
  isUnchanged?: boolean;
};

export type Code =
  | (Node<'name'> & { name: string })
  | (Node<'literal'> & { value: Constant })
  | (Node<'member'> & { target: Code; name: string })
  | (Node<'pair'> & { name: string; value: Code })
  | Call
  | Operation
  | Branch
  | Loop
  | Handler
  | Try
  | Assignment
  | Definition
  | Node<'block' | 'list' | 'await' | 'return' | 'throw' | 'jump' | 'switch' | 'case' | 'with'>
  | Node<'decorator' | 'import' | 'other'>;

export function spanOf({ source, start, end }: Span): Span {
  return { source, start, end };
}

export function textOf({ source, start, end }: Span, most = Number.POSITIVE_INFINITY): string {
  return source.text.slice(start, Math.min(end, start + most));
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

export function locate({ source, start, end }: Span): Location {
  return source.atOffset(start, end - start);
}

/** A made-up name, for a subject that the code does not write out. */
export function nameAt(span: Span, name: string): Code {
  return { ...spanOf(span), kind: 'name', parts: [], name };
}

export function isFunction(code: Code | undefined): code is Definition {
  return code?.kind === 'function';
}

export function isDefinition(code: Code | undefined): code is Definition {
  return code?.kind === 'function' || code?.kind === 'class';
}

/** What a loop, or a call such as `items.forEach(…)`, runs over. */
export function iteratedBy(code: Code): Code | undefined {
  if (code.kind === 'loop') return code.over;
  const iterates = code.kind === 'call' && /^(forEach|ForEach|for_each|each\w*|map|times)$/.test(code.name);
  return iterates && code.args.some(isFunction) ? code.target : undefined;
}

export function stringOf(code: Code | undefined): string | undefined {
  return code?.kind === 'literal' && typeof code.value === 'string' ? code.value : undefined;
}

export function statementsOf(code: Code): Code[] {
  return code.kind === 'block' ? code.parts : [code];
}

/** Visits a node and all below it, but not the bodies of functions and classes. */
export function visit(code: Code, see: (code: Code) => void): void {
  see(code);
  for (const part of code.parts) visit(part, see);
}

/** How many items at the start of a sorted list pass a test. */
export function countWhile<T>(items: T[], passes: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function identifiersIn(text: string): string[] {
  return text.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
}

/** One step of `a.b(1).c`. A step that is no call has no `args`. */
export interface Link {
  name: string;
  args?: Code[];
  /** The chain up to and including this step. */
  code: Code;
}

/** A chain of calls and members, from the left. A start that is no name, such as `[1, 2]`, has an empty one. */
export function linksOf(code: Code): Link[] {
  const links: Link[] = [];
  for (let at: Code | undefined = code; at; ) {
    if (at.kind === 'await') {
      at = at.parts[0];
    } else if (at.kind === 'call' || at.kind === 'member') {
      links.push({ name: at.name, args: at.kind === 'call' ? at.args : undefined, code: at });
      at = at.target;
    } else {
      links.push({ name: at.kind === 'name' ? at.name : '', code: at });
      at = undefined;
    }
  }
  return links.reverse();
}

/** "it.each" for `it.each(rows)(name, body)`. */
export function dottedName(links: Link[]): string {
  return links
    .map(({ name }) => name)
    .filter(Boolean)
    .join('.');
}
