/** A language with no grammar. Its patterns are tried on one line at a time, without the indentation. */
export interface PlainLanguage {
  name: string;
  files: RegExp;
  /** The first line of a test or of a group. Its name is the first capture, or else the first string. */
  test: RegExp;
  group?: RegExp;
  /** What makes the next function a test, or the one on the same line. */
  attribute?: RegExp;
  /** A skip above a test or on its first line; as a statement in it; or for the whole file. */
  skips: { before?: RegExp; inside?: RegExp; file?: RegExp };
}

export const PLAIN_LANGUAGES: PlainLanguage[] = [
  {
    // These share Java's runners, and so its test reports.
    name: 'Java',
    files: /\.(kt|groovy|scala)$/,
    test: /\b(?:void|fun|def) (\w+|`[^`]+`) ?\(/,
    group: /^(?:@\S+ |[a-z]+ ){0,4}class (\w+)/,
    attribute: /@(\w*Test|TestFactory)\b/,
    skips: { before: /^(@\w+ )*@(Disabled|Ignore)\b|^@Test\(.*\benabled ?= ?false/ },
  },
  {
    name: 'Swift',
    files: /\.swift$/,
    test: /\bfunc (\w+|`[^`]+`)/,
    attribute: /@Test\b|\bfunc test/,
    group: /^(?:@\S+ |[a-z]+ ){0,4}(?:class|struct) (\w+)/,
    skips: { before: /^@(Test|Suite)\(.*\.disabled\((?!if)/, inside: /^throw XCTSkip\(/ },
  },
  {
    name: 'Elixir',
    files: /\.exs$/,
    test: /^test[ (]/,
    group: /^describe[ (]/,
    skips: { before: /^@tag (:skip\b|skip: (true|"))/, file: /^@moduletag :skip\b/ },
  },
  {
    name: 'Dart',
    files: /\.dart$/,
    test: /^test(?:Widgets)?\(/,
    group: /^group\(/,
    skips: { inside: /^(\}, )?skip: (true|['"])/, file: /^@Skip\(/ },
  },
];
