import type { Source } from './source.js';

/** A file's text, without the unit tests that close a Rust file. */
export function withoutInlineTests({ path, text }: Pick<Source, 'path' | 'text'>): string {
  const tests = path.endsWith('.rs') ? text.search(/^#\[cfg\(test\)\]\s*(pub )?mod \w+ \{/m) : -1;
  return tests === -1 ? text : text.slice(0, tests);
}
