import { type JSONPath, parse, printParseErrorCode, visit } from 'jsonc-parser';
import { once } from '../collections.js';
import { countOf } from '../words.js';
import { Document, MAX_DEPTH, ParseError, type Positions, pointer, TOO_DEEP } from './document.js';
import type { Source } from './source.js';

const REASONS: Record<string, string> = {
  CommaExpected: 'a comma is missing before this',
  ColonExpected: 'a colon is missing before this',
  PropertyNameExpected: 'a key in double quotes is expected here (is there a comma too many?)',
  ValueExpected: 'a value is expected here (is there a comma too many?)',
  InvalidCommentToken: 'comments are not allowed in this file',
  EndOfFileExpected: 'there is more text after the end of the JSON',
  UnexpectedEndOfString: 'a string is not closed',
};

/** Throws at the first fault, and stops short of any nesting that could overflow the stack. */
function validate(text: string, lenient: boolean): void {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_DEPTH) throw new ParseError(TOO_DEEP, offset);
  };
  const leave = (): void => void depth--;
  const onError = (code: number, offset: number, length: number): never => {
    const atEnd = depth > 0 && offset + length >= text.trimEnd().length && !/[}\]]/.test(text[offset] ?? '');
    const reason = REASONS[printParseErrorCode(code)] ?? 'this is not valid JSON';
    throw new ParseError(atEnd ? 'it is cut off before its end' : text.trim() ? reason : 'it is empty', offset);
  };
  visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    { disallowComments: !lenient, allowTrailingComma: lenient, allowEmptyContent: lenient },
  );
}

/** A repeated key keeps its last position, as it keeps its last value. */
function positionsIn(text: string): Positions {
  const positions: Positions = new Map();
  const onValue = (offset: number, length: number, _line: number, _column: number, path: () => JSONPath): void => {
    const at = pointer(path());
    const key = positions.get(at)?.key;
    if (!key || !'{['.includes(text[offset] as string)) positions.set(at, { key, value: { offset, length } });
  };
  visit(text, {
    onObjectProperty: (name, offset, length, _line, _column, path) => {
      positions.set(pointer([...path(), name]), { key: { offset, length } });
    },
    onLiteralValue: (_value, ...place) => onValue(...place),
    onObjectBegin: onValue,
    onArrayBegin: onValue,
  });
  return positions;
}

function toDocument(source: Source, value: unknown): Document {
  const positions = once(() => positionsIn(source.text));
  return new Document(source, value, positions);
}

export function parseJson(source: Source): Document {
  const { text } = source;
  // The native parser is many times faster, and a file with few brackets cannot be too deep.
  if (countOf('{', text) + countOf('[', text) > MAX_DEPTH) validate(text, false);
  try {
    return toDocument(source, JSON.parse(text));
  } catch {
    validate(text, false);
    throw new ParseError('it is not valid JSON', 0);
  }
}

/** JSON with comments and trailing commas. */
export function parseJsonc(source: Source): Document {
  validate(source.text, true);
  return toDocument(source, parse(source.text) ?? {});
}
