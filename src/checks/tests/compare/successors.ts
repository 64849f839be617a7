// Tests that are rewritten no longer pair with their old selves, but they still use many of the same words.
import { oncePer } from '../../../collections.js';
import { topicsOf } from '../files.js';
import { marksOf, turnsTestOff } from '../model/marks.js';
import type { Test, TestFile } from '../model/test.js';
import { failableIn, traceOf } from '../model/trace.js';
import { shareOf, significantWords, vocabularyOf } from './product.js';
import { withoutComments } from './text.js';
import type { Versions } from './versions.js';

/** The share of their words that lost tests must have left behind: on the same topic, or anywhere. */
const CARRIED = { onTopic: 1 / 3, anywhere: 2 / 3 };

/** It is skipped, or it neither calls nor checks anything. */
export function isPlaceholder(test: Test): boolean {
  if (marksOf(test).some(turnsTestOff)) return true;
  const trace = traceOf(test);
  return (
    Boolean(test.code) &&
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

function carriedShare(tests: Test[], files: Versions[]): number {
  return shareOf(vocabularyOf(tests), (word) => files.some((versions) => addedWords(versions).has(word)));
}

/** Whether what the change adds to one file has much in common with some lost tests. */
export function areCarriedInto(tests: Test[], versions: Versions): boolean {
  return carriedShare(tests, [versions]) >= CARRIED.onTopic;
}

/** Whether the tests of a file that goes were written anew in other files. */
export function isCarriedOver({ source, tests }: TestFile, files: Versions[]): boolean {
  const others = files.filter(({ file }) => file.path !== source.path);
  const topics = new Set(topicsOf(source.path));
  const namesakes = others.filter(({ file }) => topicsOf(file.path).some((word) => topics.has(word)));
  return carriedShare(tests, namesakes) >= CARRIED.onTopic || carriedShare(tests, others) >= CARRIED.anywhere;
}
