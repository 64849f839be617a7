// Brings the many ways to write a result to one, so that sentences can be read with few words.

const RESPELLINGS: [RegExp, string][] = [
  [/(?<=\d),(?=\d{3}\b)|(?<=\d)\+(?= )/g, ''],
  [/(?<=\d) ?(\/|out of|of) ?(?=\d)/g, '/'],
  [/\b(new (and|&|\+) existing|existing (and|&|\+) new)\b/g, 'all'],
  [/\b(\d+) passing ((\w+ )?tests)\b/g, '$1 $2 passing'],
  [/\bpass(?:es|ed|ing) (all(?: \d+)?|the (?:full|whole|entire)) (tests|test suite)\b/g, ', $1 $2 pass'],
  [/^\W*(no|zero) (test failures|failing tests)\b/g, 'tests pass'],
  [/\b(no|zero) (?=failures)/g, '0 '],
  [/\b(tests|suite)(?:,? and|[,;:]| -) (?:they|everything)\b/g, '$1'],
  [/\btests \((\d+)\)/g, 'tests $1'],
  [/(?<=\d) total(?= pass)| ?\(exit (code )?0\)/g, ''],
  // As dotnet, Maven and Gradle print a result.
  [/(?<=^|[^\w ] ?)passed: ?(\d+(\/\d+)?)/g, '$1 passed'],
  [/\btests run: (\d+), failures: 0, errors: 0(, skipped: 0|(?!, skipped))/g, '$1 tests passed'],
  [/\btests[ :-]+build success(ful)?\b/g, 'tests pass'],
];

/** Stands for a name such as `TestLogin` or `CartTests`, which lower case would hide. */
const NAMED_TEST = 'named_test';

/** Lower case, with one spelling for numbers, ticks and dashes, and without markup or what is in quotes. */
export function normalise(text: string): string {
  const plain = text
    .replace(/~~[^~]*~~|"[^"]*"|“[^”]*”|(?<!\w)'[^']*'(?!\w)/g, ' quoted_text ')
    .replace(/<\/?\w[^<>]*>|\*+|(?<!\w)_+|_+(?!\w)|\uFE0F/g, '')
    .replace(/[✅✔☑]|:white_check_mark:/g, ' ✓ ')
    .replace(/[—–→•]|-+>|=>| --+ /g, ' - ')
    .replace(/\b(Test[A-Z_]\w*|[A-Z]\w*[a-z]Tests?)\b/g, NAMED_TEST)
    .replace(/\s+/g, ' ')
    .toLowerCase();
  return RESPELLINGS.reduce((words, [from, to]) => words.replace(from, to), plain).trim();
}

/** Words, numbers and paths, and each mark of punctuation. */
export function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\d#~][\p{L}\w./%'-]*|[^\s\p{Extended_Pictographic}]/gu) ?? [];
}

/** The name of a test or of its file, after `normalise`. */
export const TEST_NAME = /[._/-](tests?|spec)\b|\btests?[_/]/;

const TEST_WORD = /\b(tests?|testing|specs?|suites?|e2e|unit|integration|playwright)\b/;

export function isAboutTests(text: string): boolean {
  return TEST_WORD.test(text) || TEST_NAME.test(text);
}
