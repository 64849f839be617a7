import { type Code, type Definition, nameAt, spanOf, statementsOf, textOf } from '../code/code.js';
import { Scope } from '../code/scope.js';
import { itemsOf } from '../code/values.js';
import type { Assertion, FindHelper, Trace } from './assertion.js';
import { readRepeated } from './calls.js';
import { read } from './flow.js';
import { helpersNamed } from './helpers.js';
import { blockedBy, note, type Place } from './place.js';
import { isTest, isTooLong, type Label, type TestFile, type Unit } from './test.js';

/** pytest's way to turn one row off. */
const SKIPPED_ROW = /\bmarks *=.*(skip\b|xfail)/s;

/** The rows that a function returns or yields. */
function rowsFrom({ code }: Unit): Code[] | undefined {
  if (!code) return undefined;
  const body = code.definition.body();
  const statements = statementsOf(body);
  const yields = statements.filter((statement) => textOf(statement, 5) === 'yield');
  const result = statements.at(-1)?.kind === 'return' ? statements.at(-1)?.parts[0] : body;
  return yields.length ? yields : result && itemsOf({ code: result, scope: new Scope(body, code.scope) });
}

/** Undefined where a label has no rows that are written out. */
function rowsOf({ spelling, args, at }: Label, scope: Scope, file: TestFile): Code[] | undefined {
  const { row, table, provider } = file.language ?? {};
  if (row?.test(spelling)) return [{ ...at, kind: 'list', parts: args }];
  const providerName = provider?.exec(spelling)?.[1];
  const [helper] = providerName ? helpersNamed(providerName, file) : [];
  if (helper) return rowsFrom(helper);
  if (!table?.test(spelling)) return undefined;
  const values = args.map((arg) => (arg.kind === 'pair' && arg.name !== 'ids' ? arg.value : arg));
  const rows = values.map((code) => itemsOf({ code, scope })).findLast(Boolean);
  return rows?.filter((one) => !SKIPPED_ROW.test(textOf(one)));
}

/** A Python decorator of the file's own that catches the test's failure and never raises it. */
function swallowsFailure({ spelling }: Label, file: TestFile): boolean {
  const [helper] = helpersNamed(spelling.split('(', 1)[0] as string, file);
  const text = helper ? textOf(helper.inside) : '';
  return /^\s*except( AssertionError| Exception)?( as \w+)?:/m.test(text) && !/\b(raise|fail|skip)\b/.test(text);
}

/** What a test or a helper asserts. Without `findHelper`, only the helpers of its own file are followed. */
export function traceOf(unit: Unit, findHelper: FindHelper = () => undefined): Trace {
  const { code, file } = unit;
  const trace: Trace = { assertions: [], calls: [], rows: [], lists: [], writes: [] };
  const { language } = file;
  if (!code || !language || isTooLong(unit)) return trace;
  const { definition, labels } = code;
  const body = definition.body();
  const scope = new Scope(body, code.scope, new Map(definition.params.map((name) => [name, undefined])));
  const walk = {
    trace,
    language,
    findHelper,
    read,
    helperCalls: 0,
    callbacks: new Set<Definition>(),
    isHelper: !isTest(unit),
  };
  const place: Place = { walk, scope, file, guards: [], repeats: false, stack: [definition] };
  const tables = labels.map((label) => ({ label, rows: rowsOf(label, code.scope, file) }));
  const empty = tables.find(({ label, rows }) => rows?.length === 0 && /\[\]|\{\}/.test(label.spelling));
  trace.rows = tables.flatMap(({ rows = [] }) => rows);
  const swallower = labels.find((label) => swallowsFailure(label, file));
  const inTable = empty ? blockedBy(place, 'empty-loop', empty.label.at) : place;
  const start = swallower ? blockedBy(place, 'swallowed', swallower.at) : inTable;
  // The runner waits for a body that is one expression.
  if (unit.over)
    readRepeated(
      { ...spanOf(unit.over.code), over: unit.over.code },
      { ...start, scope: unit.over.scope },
      ({ obstacle }) => read(body, { ...start, obstacle }, 'awaited'),
    );
  else read(body, start, 'awaited');

  for (const label of labels) {
    if (!language.mustThrow?.test(label.spelling)) continue;
    const subject = { code: nameAt(label.at, 'the test'), scope };
    const args = label.args.map((arg) => ({ code: arg, scope }));
    note([{ relation: 'throws', name: 'throws', negated: false, subject, args }], label.at, place);
  }
  return trace;
}

/** The assertions that can fail. */
export function failableIn({ assertions }: Trace): Assertion[] {
  return assertions.filter(({ obstacle }) => !obstacle);
}
