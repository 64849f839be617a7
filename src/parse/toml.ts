import { parse, TomlError } from 'smol-toml';
import { once } from '../collections.js';
import {
  Document,
  itemsOf,
  MAX_DEPTH,
  ParseError,
  type Positions,
  pointer,
  refuseDeepValue,
  TOO_DEEP,
  valueAt,
} from './document.js';
import { offsetOfLine, type Source } from './source.js';

const TABLE_OR_KEY = /^[ \t]*(?:\[\[?([^\][\n,]+)\]\]?[ \t]*(?:#.*)?$|([\w"'-][^=\n]*)=)/gm;

function keysIn(dotted: string): string[] {
  return (dotted.match(/"[^"]*"|'[^']*'|[\w-]+/g) ?? []).map((key) => key.replace(/^["']|["']$/g, ''));
}

/** The parser keeps no positions, so table headers, keys and the strings of a list are found in the text. */
function positionsIn(text: string, value: unknown): Positions {
  const positions: Positions = new Map();
  const matches = [...text.matchAll(TABLE_OR_KEY)]
    .map((match) => ({ match, keys: keysIn(match[1] ?? match[2] ?? '') }))
    .filter(({ keys }) => keys.length <= MAX_DEPTH);
  let table: string[] = [];
  const found = matches.flatMap(({ match, keys }) => {
    if (match[1]) table = keys;
    const path = match[1] ? keys : [...table, ...keys];
    // A line of a list, such as "flask>=3", only looks like a key.
    return valueAt(value, path) === undefined ? [] : [{ path, match }];
  });
  for (const [index, { path, match }] of found.entries()) {
    const written = (match[1] ?? match[2] ?? '').trim();
    const key = { offset: match.index + match[0].indexOf(written), length: written.length };
    positions.set(pointer(path), { key });
    const rest = text.slice(key.offset, found[index + 1]?.match.index);
    let from = key.length;
    for (const [place, item] of itemsOf(valueAt(value, path)).entries()) {
      if (typeof item !== 'string') continue;
      // An item with escapes is written differently from how it reads; its start is enough.
      const start = item.split(/["\\]/, 1)[0] as string;
      from = rest.indexOf(start, from);
      if (from === -1) break;
      positions.set(pointer([...path, place]), { value: { offset: key.offset + from, length: item.length } });
      from += start.length;
    }
  }
  return positions;
}

export function parseToml(source: Source): Document {
  try {
    const value = parse(source.text, { maxDepth: MAX_DEPTH });
    refuseDeepValue(value);
    const positions = once(() => positionsIn(source.text, value));
    return new Document(source, value, positions);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = (error.message.split('\n')[0] as string).replace('Invalid TOML document: ', '');
    const lineStart = offsetOfLine(source.text, error.line);
    throw new ParseError(/nested/.test(reason) ? TOO_DEEP : reason, lineStart + error.column - 1);
  }
}
