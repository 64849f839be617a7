// Code in a language that has no grammar here, read by its lines and their indentation.

import { scanOutComments } from '../../parse/blank.js';
import type { Source } from '../../parse/source.js';
import { spaces } from '../../words.js';
import { isLogging } from './inert.js';
import type { NamedFunction } from './read.js';

const COMPONENT = /\.(vue|svelte|astro|razor)$/i;
/** A script is kept whole. Of the rest: style sheets, fixed classes and styles, and the text between tags. */
const LOOKS_IN_COMPONENT =
  /(<script\b[\s\S]*?(?:<\/script>|$)|^---\n[\s\S]*?\n---|@code\b[\s\S]*)|<style\b[\s\S]*?(?:<\/style>|$)|\s:?(?:class|style|placeholder|title|alt)="[^"]*"|(?<=[^=]>)[^<>{}@"]+(?=<)/g;
/** An import, another name for a type, or one of Elixir's specs. */
const ONLY_NAMES = /^(?:import|package|using|alias|require) [\w.*{}, :]+;?$|^(?:\w+ )?typealias |^@spec /;
/** Elixir's. */
const DOCUMENTATION = /@\w*doc (?:~[sS])?(?:"""[\s\S]*?(?:"""|$)|.*)/g;
/** Kotlin's, Swift's, Scala's and Elixir's. */
const FUNCTION = /^(?:[@\w]+ ){0,5}(?:fun|func|defp?) (?:[\w<>]+\.)?(\w+)/;

/** The text without comments, imports, one-line logging, and the looks of a component. */
export function plainCode(source: Source): string {
  const blank = (text: string, kept?: string): string => (kept ? text : ' '.repeat(text.length));
  const isInert = (text: string): boolean => ONLY_NAMES.test(text) || (/[)"'];?$/.test(text) && isLogging({ text }));
  const code = scanOutComments(source)
    .replace(DOCUMENTATION, spaces)
    .replace(/^.+/gm, (line) => (isInert(line.trim()) ? blank(line) : line));
  return COMPONENT.test(source.path) ? code.replace(LOOKS_IN_COMPONENT, blank) : code;
}

/** A function ends before the next line that stands level with its first, unless that closes a bracket. */
export function plainFunctions(code: string): NamedFunction[] {
  const functions: NamedFunction[] = [];
  const open: { indent: number; found: NamedFunction }[] = [];
  for (const { 0: line, 1: space = '', 2: text = '', index } of code.matchAll(/^([ \t]*)(\S.*)/gm)) {
    const level = space.length + Number(/^([)}]|end\b)/.test(text));
    for (let last = open.at(-1); last && last.indent >= level; last = open.at(-1)) {
      last.found.end = index;
      open.pop();
    }
    const name = FUNCTION.exec(text)?.[1];
    if (!name) continue;
    // A body on the first line follows "=", "{" or "do:".
    const inline = /\) ?(?::[^={]{0,100})?=|\{(?= *\S)|\bdo:/.exec(line.slice(0, 400));
    const found = { name, start: index + space.length, body: index + (inline?.index ?? line.length), end: code.length };
    functions.push(found);
    open.push({ indent: space.length, found });
  }
  return functions;
}
