// Picks the tests and helpers whose assertions may differ, so that no other body has to be read.
import { isTestFile } from '../../../change/file-kinds.js';
import { cached, groupBy, surplus } from '../../../collections.js';
import { identifiersIn, type Span, textOf } from '../code/code.js';
import { marksAcross } from '../compare/marked.js';
import type { Pair } from '../compare/pairs.js';
import { bodyOf, mentionsIn, withoutLayout, wordsIn } from '../compare/text.js';
import type { Versions } from '../compare/versions.js';
import { isInTestFolder, isNamedAsTest, plainKey } from '../files.js';
import { importsOf } from '../model/imports.js';
import { turnsTestOff } from '../model/marks.js';
import { isTooLong, type TestFile, type Unit } from '../model/test.js';
import { sharedFakes, swappedIn } from './fakes.js';

/** Helpers call helpers, though seldom more deeply. */
const ROUNDS = 3;
const MAX_ERRORS = 200;

function definitionsIn(file: TestFile): { name: string; text: string }[] {
  const variables = file.statements.flatMap((code) =>
    code.kind === 'assignment' && code.target.kind === 'name' ? { name: code.target.name, text: textOf(code) } : [],
  );
  return [...variables, ...file.helpers.map(({ name, whole }) => ({ name, text: textOf(whole) }))];
}

/** The variables, helpers and mocked functions that mean something else at the head. */
function changedNames(before: TestFile, after: TestFile): Set<string> {
  const definitions = definitionsIn(after);
  const names = new Set(surplus(definitions, definitionsIn(before), ({ text }) => text).map(({ name }) => name));
  const fakes = surplus(sharedFakes(after), sharedFakes(before), ({ name, owner }) => `${owner}.${name}`);
  for (const { name, owner } of fakes)
    for (const one of name ? [name] : importsOf(after).flatMap(({ stem, names }) => (stem === owner ? names : [])))
      names.add(one);
  const swapped = new Set(swappedIn(after)(before).map(({ owner }) => owner));
  for (const word of swapped.size ? mentionsIn(after).keys() : []) if (swapped.has(plainKey(word))) names.add(word);
  for (let round = 0; names.size && round < ROUNDS; round++)
    for (const { name, text } of definitions) if (identifiersIn(text).some((word) => names.has(word))) names.add(name);
  return names;
}

export function isParsed(unit: Unit): boolean {
  const { whole, file } = unit;
  if (isTooLong(unit) || file.errors.length > MAX_ERRORS) return false;
  return !file.errors.some(({ start, end }: Span) => start <= whole.end && end >= whole.start);
}

function textWithLoop({ whole, over }: Unit): string {
  return over ? `${textOf(over.code)} ${textOf(whole)}` : textOf(whole);
}

export function editedTests(pairs: Pair[]): Pair[] {
  const names = new Map<TestFile, Set<string>>();
  const isEdited = ({ before, after }: Pair): boolean => {
    const [old, now] = [textWithLoop(before), textWithLoop(after)];
    if (old !== now && withoutLayout(old) !== withoutLayout(now)) return true;
    if (before.file.source.path !== after.file.source.path) return false;
    const changed = cached(names, after.file, () => changedNames(before.file, after.file));
    return changed.size > 0 && identifiersIn(now).some((word) => changed.has(word));
  };
  const runs = (pair: Pair): boolean => !Object.values(marksAcross(pair)).flat().some(turnsTestOff);
  return pairs.filter(
    (pair) =>
      pair.before.code &&
      pair.after.code &&
      isEdited(pair) &&
      isParsed(pair.before) &&
      isParsed(pair.after) &&
      runs(pair),
  );
}

/** Edited helpers that no test of their own file calls. The others are judged through those tests. */
export function editedHelpers({ file, before, after }: Versions): Pair<Unit>[] {
  if (!before || !after || !isTestFile(file.path)) return [];
  // `src/container-spec.ts` is named like a test, and without tests it is part of the product.
  if (!before.tests.length && isNamedAsTest(file.path) && !isInTestFolder(file.path)) return [];
  const placeOf = ({ groups, name, code }: Unit): string => `${groups} ${name} ${code?.definition.params.length}`;
  const old = groupBy(before.helpers, placeOf);
  const pairs = after.helpers.flatMap((helper) => {
    const [twin, another] = old.get(placeOf(helper)) ?? [];
    return twin && !another && bodyOf(twin) !== bodyOf(helper) && isParsed(helper) && isParsed(twin)
      ? { before: twin, after: helper }
      : [];
  });
  if (!pairs.length) return [];
  const called = new Set(after.tests.flatMap((test) => [...wordsIn(test)]));
  return pairs.filter(
    ({ after }) =>
      !called.has(after.name) &&
      !/^(setup|teardown|before|after|cleanup|pytest_|main$)/i.test(after.name) &&
      !after.code?.definition.owner,
  );
}
