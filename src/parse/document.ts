import type { Location, Source } from './source.js';

export const MAX_DEPTH = 100;
export const TOO_DEEP = `it is nested more than ${MAX_DEPTH} levels deep, which is the limit`;

export type KeyPath = readonly (string | number)[];

interface Span {
  offset: number;
  length: number;
}

/** Where each key and each scalar value is written, by `pointer`. */
export type Positions = Map<string, { key?: Span; value?: Span }>;

export function pointer(path: KeyPath): string {
  return path.join('\0');
}

export class ParseError extends Error {
  constructor(
    reason: string,
    readonly offset: number,
  ) {
    super(reason);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Own keys only, so that "constructor" in a checked file finds nothing. */
export function valueAt(value: unknown, path: KeyPath): unknown {
  let found = value;
  for (const key of path) {
    if (typeof found !== 'object' || found === null || !Object.hasOwn(found, key)) return undefined;
    found = (found as Record<string, unknown>)[key];
  }
  return found;
}

/** The value of a key if it is a string with something in it, trimmed. */
export function textIn(record: unknown, key: string): string | undefined {
  const value = isRecord(record) ? record[key] : undefined;
  return (typeof value === 'string' && value.trim()) || undefined;
}

export function entriesOf(value: unknown): [string, unknown][] {
  return isRecord(value) ? Object.entries(value) : [];
}

export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function refuseDeepValue(value: unknown, depth = 1): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_DEPTH) throw new ParseError(TOO_DEEP, 0);
  for (const child of Object.values(value)) refuseDeepValue(child, depth + 1);
}

/** Parsed JSON, YAML or TOML that knows where each value is written. */
export class Document {
  constructor(
    readonly source: Source,
    readonly value: unknown,
    private readonly positions: () => Positions,
  ) {}

  get(...path: KeyPath): unknown {
    return valueAt(this.value, path);
  }

  text(...path: KeyPath): string | undefined {
    return textIn(valueAt(this.value, path.slice(0, -1)), String(path.at(-1)));
  }

  /** Where the value is written, or else the nearest key above it. */
  at(...path: KeyPath): Location {
    return this.locate(path, 'value');
  }

  atKey(...path: KeyPath): Location {
    return this.locate(path, 'key');
  }

  private locate(path: KeyPath, part: 'key' | 'value'): Location {
    for (let length = path.length; length > 0; length--) {
      const found = this.positions().get(pointer(path.slice(0, length)));
      const span = found?.[part] ?? found?.key ?? found?.value;
      if (span) return this.source.atOffset(span.offset, span.length);
    }
    return this.source.atLine(1);
  }
}
