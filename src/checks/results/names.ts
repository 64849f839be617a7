// Whether a case in a report is a given test in the source. Runners add groups before a test's name and parameters
// after it, and respell what is between its words, so only the words are compared.
import { nameOf } from '../../paths.js';
import type { AddedTest } from '../tests/index.js';
import { sourceFileOf } from './origins.js';
import type { TestCase } from './report.js';

const WORD = /[\p{L}\p{N}]+/gu;
const LETTER = '[\\p{L}\\p{N}]';
const BETWEEN_WORDS = '[^\\p{L}\\p{N}]*';
/** Another word after a name makes it a different name, unless it starts PHPUnit's data set. */
const NAME_ENDS = `(?!${LETTER}|(?! with data set)[ _]${LETTER})`;
/** What a row or a variable fills in. */
const PLACEHOLDER = /%[#$\w]|\$[\w#.]+|\{\w*\}/g;
const ESCAPE = /\\(u\{?[\da-f]{2,6}\}?|x[\da-f]{2}|[a-z\d])|\n/g;
const GAP = '\0';
/** From the first to the last, since they may nest or be cut short. */
const INTERPOLATION = /[$#]\{(?:.*\}(?!.*[$#]\{)|.*)/s;
const CONSTANT = /^[A-Z][A-Z\d]*(_[A-Z\d]+)*$/;
const PLAIN_TITLE = /^[\p{L}\d,-]+( [\p{L}\d,-]+)+$/u;
/** A label by which a runner shows another name. */
const RENAMES = /DisplayName|TestName|TestDox/i;
/** Only this much of a name in a report is compared. */
const MAX_LENGTH = 2000;

/** node:test escapes a quote twice. */
export function comparable(name: string): string {
  return name.slice(0, MAX_LENGTH).replaceAll('&quot;', '"').toLowerCase();
}

export function nameWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** How to know a test in a report. */
export interface Signature {
  /** Words of which a case's name holds each as a whole word. */
  words: string[];
  isName(name: string): boolean;
}

/** The stretches of a title that every runner repeats. None where the source does not show what it will be. */
function fixedParts({ name, isLiteral, labels, language }: AddedTest): string[] {
  if (name.length > MAX_LENGTH / 2 || CONSTANT.test(name) || labels.some((label) => RENAMES.test(label))) return [];
  // The title may be written out where only a group's is not. RSpec makes a missing title from the assertion.
  const isExpression = !isLiteral && !INTERPOLATION.test(name) && (language === 'Ruby' || !PLAIN_TITLE.test(name));
  if (isExpression) return [];
  const title = comparable(name).replace(INTERPOLATION, GAP).replace(ESCAPE, GAP);
  return title.replace(PLACEHOLDER, GAP).split(GAP);
}

export function signatureOf(test: AddedTest): Signature | undefined {
  const { hasRows } = test;
  const parts = fixedParts(test);
  const patterns = parts
    .map(nameWords)
    .filter(({ length }) => length)
    .map((words) => words.join(BETWEEN_WORDS));
  if (!patterns.length) return undefined;
  if (parts.length === 1) {
    const whole = new RegExp(`(?<!${LETTER})${patterns[0]}${hasRows ? `(?!${LETTER})` : NAME_ENDS}`, 'u');
    return { words: parts.flatMap(nameWords), isName: (other) => whole.test(other) };
  }
  const pieces = patterns.map((pattern) => new RegExp(pattern, 'u'));
  // A word beside a placeholder may be only part of a word, as in "%dms".
  const words = parts.flatMap((part) => nameWords(`x${part}x`).slice(1, -1));
  return { words, isName: (other) => pieces.every((piece) => piece.test(other)) };
}

const stemOf = (path: string): string => nameOf(path).split('.', 1)[0] as string;

/** False where the case is known to come from another file, which has a test of the same name. */
export function mayComeFrom(found: TestCase, { path, language, groups }: AddedTest): boolean {
  // A method may be inherited, and a helper's tests run in the files that call it.
  if (language === 'Python' && !groups.length && /(^|\.)test_/.test(found.className))
    return found.className.split('.').includes(stemOf(path));
  const file = /\.(test|spec)\.[cm]?[jt]sx?$/.test(path) ? sourceFileOf(found) : undefined;
  return !file || !/\.(test|spec)\./.test(file) || stemOf(file) === stemOf(path);
}
