import { isSourceCode } from '../../change/file-kinds.js';
import type { TextChange } from '../../change/text-change.js';
import { groupBy } from '../../collections.js';
import { scanOutComments, withoutComments } from '../../parse/blank.js';
import { withoutInlineTests } from '../../parse/inline-tests.js';
import type { Location, Source } from '../../parse/source.js';
import { matchesOf, shorten } from '../../words.js';
import { isSecretFile, roleOf } from '../roles.js';
import { CLUES } from './clues.js';
import { isOnlyMentioned, isOptedInto } from './context.js';
import { DANGERS, type DangerKind } from './forms.js';
import { rollbackLines } from './rollback.js';
import { type Statement, statementAt } from './statement.js';

/** More would say nothing new, and a generated file may hold millions. */
const MAX_HITS = 1000;

interface Hit {
  kind: DangerKind;
  does: string;
  /** The table that it drops only if that exists. */
  optional?: string;
  /** The same when the rest of its statement is edited. */
  written: string;
  /** With what leads up to it, which has to match too when it moves to another file. */
  whole: string;
  offset: number;
  length: number;
}

export interface DangerousStatement extends Pick<Hit, 'kind' | 'does' | 'whole'> {
  at: Location;
}

export interface DangerChange {
  added: DangerousStatement[];
  /** The statements that left the file. */
  removed: string[];
}

const bare = (code: string): string => code.replace(/["'`;\s]+/g, ' ').trim();
const unquoted = (name: string): string => name.replace(/["'`[\]\\]/g, '');

function hitAt({ lead, rest }: Statement, offset: number, path: string): Hit | undefined {
  for (const [kind, danger] of Object.entries(DANGERS)) {
    for (const form of danger.forms) {
      const match = form.starts.exec(rest);
      if (!match || form.lead?.test(lead) === false || form.files?.test(path) === false) continue;
      const { what = '', name = '', table = '' } = match.groups ?? {};
      const words: Record<string, string> = { what: what.toLowerCase(), name, table };
      const does = form.does?.replace(/\$(\w+)/g, (_, group) => shorten(unquoted(words[group] ?? ''), 60));
      return {
        kind: kind as DangerKind,
        does: does ?? danger.does,
        optional: /^drop\s+table\s+if/i.test(rest) ? unquoted(name).toLowerCase() : undefined,
        // A name that is filled in at run time may be spelled in many ways.
        written: what && /^$|[%${]/.test(name) ? (words.what as string) : bare(match[0]),
        whole: bare(lead + match[0]),
        offset,
        length: match[0].trimEnd().length,
      };
    }
  }
  return undefined;
}

function* hitsInCode(code: string, path: string): Generator<Hit> {
  let done = 0;
  for (const { index } of code.matchAll(CLUES)) {
    if (index < done) continue;
    const statement = statementAt(code, index, path);
    const hit = hitAt(statement, index, path);
    if (!hit) continue;
    done = index + hit.length;
    if (!isOnlyMentioned(code, index, statement) && !(hit.kind === 'danger.tls' && isOptedInto(code, index))) yield hit;
  }
}

async function hitsIn(source: Source | undefined): Promise<Hit[]> {
  // Nearly every file has no clue, and so needs no syntax tree.
  if (!source || !mayHoldHit(source)) return [];
  const code = withoutInlineTests({ path: source.path, text: await withoutComments(source) });
  const hits: Hit[] = [];
  for (const hit of hitsInCode(code, source.path)) if (hits.push(hit) === MAX_HITS) break;
  return hits;
}

/** Tried with comments and without, since one may stand in the middle of a statement. */
function mayHoldHit(source: Source): boolean {
  if (source.text.search(CLUES) === -1) return false;
  const holds = (code: string): boolean => {
    for (const { index } of code.matchAll(CLUES))
      if (hitAt(statementAt(code, index, source.path), index, source.path)) return true;
    return false;
  };
  return holds(source.text) || holds(scanOutComments(source));
}

/** A script clears the way for the temporary tables that it creates, and so does a new one that sets up a schema. */
function tablesSetUpBy({ before, after }: TextChange): Set<string> {
  if (!after) return new Set();
  const isSetUp = !before && roleOf(after.path) !== 'migration';
  const created = matchesOf(/\bcreate\s+(temp\w*\s+)?table\s+(?:if not exists\s+)?([^\s(]+)/gi, after.text);
  return new Set(created.flatMap(([, temp, name = '']) => (temp || isSetUp ? unquoted(name).toLowerCase() : [])));
}

/** Any bare argument on a command line may be a password, so in scripts and configs only the statement is shown. */
function withoutOtherArguments(at: Location): Location {
  if (!at.excerpt || (isSourceCode(at.path) && !/\.((ba|z)?sh|bats|ps1)$/i.test(at.path))) return at;
  const { text, from, length } = at.excerpt;
  const [lead, tail] = [text.slice(0, from), text.slice(from + length)].map((rest) => (/\w/.test(rest) ? '…' : ''));
  return { ...at, excerpt: { text: `${lead}${text.slice(from, from + length)}${tail}`, from: lead ? 1 : 0, length } };
}

export async function readDangerChange(text: TextChange): Promise<DangerChange> {
  const { before, after } = text;
  const [old, now] = await Promise.all([hitsIn(before), hitsIn(after)]);
  const spare = groupBy(old, ({ written }) => written);
  const added: DangerousStatement[] = [];
  if (after && now.length) {
    const setUp = tablesSetUpBy(text);
    const isRollback = /migrat/i.test(after.path) ? rollbackLines(after) : undefined;
    const isNewLine = ({ offset }: Hit): number => Number(text.isAdded(after.lineOf(offset)));
    for (const { kind, does, optional, written, whole, offset, length } of now.sort(
      (one, other) => isNewLine(one) - isNewLine(other),
    )) {
      if (spare.get(written)?.pop() || setUp.has(optional ?? '')) continue;
      if (kind === 'danger.data' && isRollback?.(after.lineOf(offset))) continue;
      const at = isSecretFile(after.path)
        ? { path: after.path, line: after.lineOf(offset) }
        : withoutOtherArguments(after.atOffset(offset, length));
      added.push({ kind, does, whole, at });
    }
  }
  return { added, removed: [...spare.values()].flat().map(({ whole }) => whole) };
}
