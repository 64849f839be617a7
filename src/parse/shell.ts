/** The simple commands of a shell script: their words without quotes, and the operator that follows each. */
export function commandsIn(script: string): { words: string[]; next: string }[] {
  const commands = [{ words: [] as string[], next: '' }];
  for (const [token] of script.replaceAll('\\\n', ' ').matchAll(/(?:"[^"]*"|'[^']*'|[^\s"';&|])+|[;&|\n]+/g)) {
    const current = commands.at(-1) as (typeof commands)[number];
    if (/^[;&|\n]/.test(token)) {
      current.next = token.trim();
      commands.push({ words: [], next: '' });
    } else current.words.push(token.replace(/["']/g, ''));
  }
  return commands.filter(({ words }) => words[0] && !words[0].startsWith('#'));
}
