// Reads a config of any format as a Document, so that one table can describe a tool wherever it is configured.

import { cached, oncePer } from '../../../collections.js';
import { type Document, ParseError } from '../../../parse/document.js';
import { parseIni } from '../../../parse/ini.js';
import type { Source } from '../../../parse/source.js';
import { nameOf } from '../../../paths.js';
import type { Side } from '../sides.js';
import { parseBlocks, parseXmlConfig } from './build-files.js';
import { parseCode } from './code.js';
import { parseConftest, parseRuby } from './test-helpers.js';
import { Values } from './values.js';

/** One pattern or flag on each line. */
function parseLines(source: Source): Document {
  const values = new Values();
  for (const { 0: line, index } of source.text.matchAll(/^[^#\s].*/gm))
    values.add('lines', line.trim(), index, line.length);
  return values.document(source);
}

async function parseConfig(side: Side, source: Source): Promise<Document | undefined> {
  const { path } = source;
  const name = nameOf(path);
  if (/\.[cm]?[jt]s$/.test(name)) return parseCode(source);
  if (name === 'package.json') return side.document(path, 'json');
  if (/\.json[c5]?$/.test(name) || (name.endsWith('rc') && /^\s*[{/]/.test(source.text)))
    return side.document(path, 'jsonc');
  if (/\.ya?ml$|(eslint|nyc|c8)rc$/.test(name)) return side.document(path, 'yaml');
  if (name.endsWith('.toml')) return side.document(path, 'toml');
  if (/\.xml|proj$|\.(props|targets)$/.test(name)) return parseXmlConfig(source);
  if (/\.gradle|\.neon/.test(name)) return parseBlocks(source);
  if (/\.(rb|simplecov)$/.test(name)) return parseRuby(source);
  if (name === 'conftest.py') return parseConftest(source);
  return /^(\.eslintignore|\.rspec|maven\.config)$/.test(name) ? parseLines(source) : parseIni(source);
}

const configsOf = oncePer((_: Side) => new Map<string, Promise<Document | undefined>>());

export function readConfig(asking: Side, path: string): Promise<Document | undefined> {
  const side = asking.ownerOf(path);
  return cached(configsOf(side), path, async () => {
    const source = await side.source(path);
    if (!source) return undefined;
    try {
      const document = await parseConfig(side, source);
      if (!document && !side.unreadable.has(path)) side.refuse(path, { message: `${path} cannot be parsed` });
      return document;
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      side.refuse(path, { message: `${path} cannot be read: ${error.message}` });
      return undefined;
    }
  });
}
