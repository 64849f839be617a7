import type { Source } from '../../parse/source.js';

/** Where the half that undoes a migration starts, and where the other half does. */
const UNDOES =
  /(?:\b(?:def|function|func|fn|void|async|const) +|exports\.|^[ \t]*)down(?:grade)?\b|\bdef (?:backwards?|reverse)(?![a-z])|(?:goose|migrate)[ :]+down|\bRollback: func/gim;
const APPLIES =
  /(?:\b(?:def|function|func|fn|void|async|const) +|exports\.|^[ \t]*)up(?:grade)?\b|\bdef forwards?(?![a-z])|(?:goose|migrate)[ :]+up|\bMigrate: func/gim;

/** Tells the lines of a migration that run only on a rollback, where dropping what was made is the point. */
export function rollbackLines(source: Source): (line: number) => boolean {
  if (/[._/](down|rollback)\.\w+$|\/U\d[^/]*$/.test(source.path)) return () => true;
  const linesOf = (half: RegExp): number[] =>
    Array.from(source.text.matchAll(half), ({ 0: match, index }) => source.lineOf(index + match.length));
  const [downs, ups] = [linesOf(UNDOES), linesOf(APPLIES)];
  const lastUpTo = (starts: number[], line: number): number => starts.findLast((start) => start <= line) ?? 0;
  return (line) => lastUpTo(downs, line) > lastUpTo(ups, line);
}
