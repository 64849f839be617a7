// Flags that a config or a workflow hands to a program. No shell reads them, so brackets and bars are plain text.

export interface Flag {
  /** Without its dashes. */
  name: string;
  values: string[];
}

const WORD = /(?:\$\{\{.{0,300}?\}\}|"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s\\])+/gs;
const QUOTED = /"((?:[^"\\]|\\.)*)"|'([^']*)'/gs;

export function splitArguments(text: string): string[] {
  const words =
    text
      .replace(/^\s*#.*/gm, '')
      .replaceAll('\\\n', ' ')
      .match(WORD) ?? [];
  return words.map((word) =>
    word.replace(QUOTED, (_, double?: string, single?: string) => single ?? double?.replace(/\\(["\\$])/g, '$1') ?? ''),
  );
}

/** Each flag, with the words up to the next one. */
export function flagsIn(words: string[]): Flag[] {
  const flags: Flag[] = [];
  for (const word of words) {
    const [, name, value] = /^--?([a-zA-Z][\w-]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name) flags.push({ name, values: value === undefined ? [] : [value] });
    else flags.at(-1)?.values.push(word);
  }
  return flags;
}
