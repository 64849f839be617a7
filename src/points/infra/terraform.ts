// The settings of a file in HCL, as Terraform, Terragrunt and Nomad write it.
import { scanOutComments } from '../../parse/blank.js';
import { MAX_DEPTH } from '../../parse/document.js';
import type { Source } from '../../parse/source.js';
import { countOf } from '../../words.js';
import type { Setting } from './setting.js';

/** A heredoc, a string, a word, an operator or any other one character. */
const TOKEN = /<<-?(\w+)\n[\s\S]*?(?:\n[ \t]*\1\b|$)|"(?:[^"\\\n]|\\.){0,2000}"|[\w.*-]+|[=!<>]=|=>|&&|\|\||[^ \t]/g;
const OWNERS = new Map([
  ['resource', 'resource'],
  ['data', 'data source'],
  ['module', 'module'],
  ['variable', 'variable'],
  ['output', 'output'],
  ['provider', 'provider'],
]);

interface Block {
  words: string[];
  offset: number;
  /** How many blocks of each name it has had. */
  counts: Map<string, number>;
  isEmpty: boolean;
}

const unquoted = (word: string): string => word.replace(/^"(.*)"$/, '$1');

function settingIn(source: Source, blocks: Block[], words: string[], offset: number): Setting {
  const [, top, ...inner] = blocks;
  const place = (at: number) => () => source.atLine(source.lineOf(at));
  const isAssigned = words[1] === '=' || words[1] === ':';
  const kind = OWNERS.get(top?.words[0] ?? '');
  const path = (kind ? inner : blocks.slice(1)).flatMap((block) => block.words);
  // Commas and line breaks within brackets are layout.
  const value = (isAssigned ? words.slice(2) : words).join(' ').replace(/ ,(?= [\])}])|(?<=[[(]) | (?=[\])(,])/g, '');
  return {
    keys: isAssigned ? [...path, unquoted(words[0] as string)] : path,
    value: countOf('"', value) === 2 ? unquoted(value) : value,
    at: place(offset),
    ...(top && kind && { owner: `the ${kind} ${top.words.slice(1, -1).join('.')}`, ownerAt: place(top.offset) }),
  };
}

/** Undefined when its brackets do not pair up, or are nested too deeply. */
export function hclSettings(source: Source): Setting[] | undefined {
  const settings: Setting[] = [];
  const blocks: Block[] = [{ words: [], offset: 0, counts: new Map(), isEmpty: false }];
  let words: string[] = [];
  let start = 0;
  /** Of the brackets that are open within one value. */
  let depth = 0;
  const endStatement = (): void => {
    if (words.length) settings.push(settingIn(source, blocks, words, start));
    if (words.length) (blocks.at(-1) as Block).isEmpty = false;
    words = [];
  };
  const openBlock = (): void => {
    const parent = blocks.at(-1) as Block;
    const names = words.filter((word) => word !== '=').map(unquoted);
    const position = parent.counts.get(names.join()) ?? 0;
    parent.counts.set(names.join(), position + 1);
    parent.isEmpty = false;
    blocks.push({ words: [...names, `#${position}`], offset: start, counts: new Map(), isEmpty: true });
    words = [];
  };
  for (const { 0: token, index } of scanOutComments(source).matchAll(TOKEN)) {
    if (!words.length) start = index;
    if (depth) {
      depth += Number('[({'.includes(token)) - Number('])}'.includes(token));
      if (token !== '\n') words.push(token);
    } else if (token === '\n' || token === ',') endStatement();
    else if (token === '{' && (!words.includes('=') || words.length === 2)) openBlock();
    else if (token === '}') {
      endStatement();
      const block = blocks.at(-1) as Block;
      if (block.isEmpty) settings.push(settingIn(source, blocks, ['{}'], block.offset));
      blocks.pop();
    } else {
      depth = Number('[({'.includes(token));
      words.push(token);
    }
    if (!blocks.length || blocks.length > MAX_DEPTH) return undefined;
  }
  endStatement();
  return depth || blocks.length > 1 ? undefined : settings;
}
