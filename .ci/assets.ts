// The files that lie beside the bundle.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'fflate';
import { toJSONSchema } from 'zod/mini';
import { GRAMMARS } from '../src/parse/grammars.js';
import { VOCABULARY } from '../src/policies.js';
import { policySchema } from '../src/policy/schema.js';

const WASM = 'node_modules/@vscode/tree-sitter-wasm/wasm';

/**
 * Packages that a library imports at start-up and railcheck never calls. src/github/fetch.ts replaces the toolkit's
 * undici, and markdown-it needs the others only for inline markup.
 */
export const LEFT_OUT = ['undici', 'entities', 'linkify-it', 'mdurl', 'punycode.js', 'uc.micro'];

/** Node's own zlib packs differently from one version to the next, which would make dist/ look stale. */
export function writeGrammars(dist: string): void {
  mkdirSync(`${dist}/grammars`, { recursive: true });
  for (const name of ['runtime', ...Object.keys(GRAMMARS)]) {
    const wasm = readFileSync(`${WASM}/tree-sitter${name === 'runtime' ? '' : `-${name}`}.wasm`);
    writeFileSync(`${dist}/grammars/${name}.wasm.gz`, gzipSync(wasm, { level: 9, mtime: 0 }));
  }
}

export function writePolicySchema(dist: string): void {
  const schema = { title: 'railcheck policy', ...toJSONSchema(policySchema(VOCABULARY), { target: 'draft-7' }) };
  writeFileSync(`${dist}/policy.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
