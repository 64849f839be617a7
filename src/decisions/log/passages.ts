import { splitBookkeeping } from './bookkeeping.js';
import type { Log } from './entry.js';
import { isJsonLines } from './json-lines.js';
import { readLines } from './lines.js';
import { WordIndex } from './word-index.js';
import { wordsOf } from './wording.js';

/** Tells whether a text stands in the logs as whole lines, however they are wrapped and whatever they are read as. */
export function passageTest(logs: Log[]): (text: string) => boolean {
  const words: string[] = [];
  const breaks = new Set([0]);
  const index = new WordIndex<number>();
  for (const { path, text } of logs.filter((log) => !isJsonLines(log.path))) {
    for (const line of splitBookkeeping(path, text, readLines(text).lines).lines) {
      for (const part of line.text.split('\n')) {
        for (const word of wordsOf(part)) index.add(word, words.push(word) - 1);
        breaks.add(words.length);
      }
    }
  }
  return (text) => {
    const wanted = wordsOf(text);
    if (wanted.length === 0) return true;
    const { places, offset } = index.candidates(wanted);
    return places.some((place) => {
      const start = place - offset;
      return (
        breaks.has(start) && breaks.has(start + wanted.length) && wanted.every((word, at) => words[start + at] === word)
      );
    });
  };
}
