// Tests that are rewritten no longer pair with their old selves, but they still use many of the same words.
import type { TextChange } from '../../../change/text-change.js';
import { cached, oncePer } from '../../../collections.js';
import { statementsOf } from '../code/code.js';
import { topicsOf } from '../files.js';
import { marksOf, turnsTestOff } from '../model/marks.js';
import type { Test, TestFile } from '../model/test.js';
import { failableIn, traceOf } from '../model/trace.js';
import { shareOf, significantWords, vocabularyOf } from './product.js';
import { withoutComments } from './text.js';
import type { Versions } from './versions.js';

/** The share of their words that lost tests must have left behind: on the same topic, or anywhere. */
const CARRIED = { onTopic: 1 / 3, anywhere: 2 / 3 };
/** For each line that test files lose. One new test does not stand for many, however alike they are. */
const LEAST_ADDED = 0.25;

/** It is skipped, or it neither calls nor checks anything. */
export function isPlaceholder(test: Test): boolean {
  if (marksOf(test).some(turnsTestOff)) return true;
  if (!test.code) return false;
  const trace = traceOf(test);
  // In Ruby a name alone is a call.
  const steps = statementsOf(test.code.definition.body());
  return (
    !steps.some(({ kind }) => kind === 'name') &&
    !failableIn(trace).length &&
    trace.calls.every(({ call }) => /^(expect|[lL]og|print\w*)$/.test(call.name))
  );
}

/** The words on the added lines of a file in which a test runs. Code that is commented out has none. */
const addedWords = oncePer(({ text, after }: Versions): Set<string> => {
  if (!after || after.tests.every(isPlaceholder)) return new Set();
  const live = new Set(significantWords(withoutComments(after.source.text)));
  const added = [...text.addedLines()].flatMap(({ text }) => significantWords(withoutComments(text)));
  return new Set(added.filter((word) => live.has(word)));
});

function shareIn(words: Set<string>[], tests: Test[]): number {
  return shareOf(vocabularyOf(tests), (word) => words.some((set) => set.has(word)));
}

/** Whether what the change adds to one file has much in common with some lost tests. */
export function areCarriedInto(tests: Test[], versions: Versions): boolean {
  return shareIn([addedWords(versions)], tests) >= CARRIED.onTopic;
}

/** The added words of all files, and of those on each topic. Undefined where tests mostly go. */
const additionsTo = oncePer((files: Versions[]) => {
  const total = (count: (text: TextChange) => number): number => files.reduce((sum, { text }) => sum + count(text), 0);
  const added = total((text) => [...text.addedLines()].length);
  if (added < (total(({ size }) => size) - added) * LEAST_ADDED) return undefined;
  const [all, byTopic] = [new Set<string>(), new Map<string, Set<string>>()];
  for (const versions of files) {
    const sets = [all, ...topicsOf(versions.file.path).map((topic) => cached(byTopic, topic, () => new Set<string>()))];
    for (const set of sets) for (const word of addedWords(versions)) set.add(word);
  }
  return { all, byTopic };
});

/** Whether the tests of a file that goes were written anew in other files. */
export function isCarriedOver({ source, tests }: TestFile, files: Versions[]): boolean {
  const additions = additionsTo(files);
  if (!additions) return false;
  const onTopic = topicsOf(source.path).flatMap((topic) => additions.byTopic.get(topic) ?? []);
  return shareIn(onTopic, tests) >= CARRIED.onTopic || shareIn([additions.all], tests) >= CARRIED.anywhere;
}
