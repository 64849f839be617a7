/** Tells paths in any letter case. */
export interface PathPattern {
  test(path: string): boolean;
  /** Where the match starts, or -1. */
  search(path: string): number;
}

/** Lowers both the pattern and the path, since V8 takes three times as long to compile a pattern with the `i` flag. */
function inAnyCase(source: string): PathPattern {
  const pattern = new RegExp(source.replace(/(?<!\\)[A-Z]/g, (letter) => letter.toLowerCase()));
  return { test: (path) => pattern.test(path.toLowerCase()), search: (path) => path.toLowerCase().search(pattern) };
}

/** Matches a path that lies, at any depth, in a folder with one of these names. Each name is a pattern. */
export function inFolder(...names: string[]): PathPattern {
  return inAnyCase(`(?:^|/)(?:${names.join('|')})/`);
}

/** Matches a path that ends in one of these whole names. Each name is a pattern. */
export function named(...names: string[]): PathPattern {
  return inAnyCase(`(?:^|/)(?:${names.join('|')})$`);
}

export function matchesAny(patterns: readonly Pick<PathPattern, 'test'>[], path: string): boolean {
  return patterns.some((pattern) => pattern.test(path));
}
