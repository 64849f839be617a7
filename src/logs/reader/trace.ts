// Finds the sentences of old passages in new ones, wherever they have gone.
import { distance } from 'fastest-levenshtein';
import { groupBy, once, oncePer, surplus } from '../../collections.js';
import { TextIndex, wordsOf } from '../text-index.js';
import type { Entry } from './entry.js';
import { bareTitle, guardedIn, lastingWording, withoutStatus } from './guard.js';
import { isDecision } from './labels.js';
import { labelledDecision, type Passage, under } from './passages.js';
import { withoutStamp } from './stamps.js';
import { sentencesOf } from './wording.js';

interface Piece {
  passage: Passage;
  entry: Entry;
  /** The words of each sentence. */
  sentences: string[];
}

export interface Trace {
  /** The old entries that lost a guarded sentence. */
  missing: Set<Entry>;
  /** The new passages that hold old text. */
  kept: Set<Passage>;
  /** For an old entry, the entry that it became. */
  successors: Map<Entry, Entry>;
}

type Reading = (text: string) => string;

/** Put in before or between old words, these turn a statement round. */
const REVERSALS = new Set(['not', 'no', 'never', 't', 'instead', 'rather', 'over', 'without', 'stop', 'drop', '不']);
/** These bound the search: how much longer a sentence may get, and how many words a typo is held against. */
const MOST_WORDS_ADDED = 200;
const MOST_SPELLINGS = 50;
const FEW_WORDS = 3;
const LONG_WORD = /(?<![^ ])[a-z]{5,30}(?![^ ])/g;

/** Whether all of `old` is in `now`, in order, with none of `barred` put in. */
export function keepsOrder(old: string[], now: string[], barred?: Set<string>): boolean {
  let found = 0;
  for (const word of now) {
    if (word === old[found]) found++;
    else if (found < old.length && barred?.has(word)) return false;
  }
  return found === old.length;
}

/**
 * Reads old text with its typos fixed: a long word that is gone, where the new text has one with the same ends and
 * one letter changed or two swapped. Names in code, and of those who decided, have to stay as they are.
 */
function withTyposFixed(old: Entry[], fresh: Entry[]): Reading {
  const current = new Set(fresh.flatMap(({ text }) => wordsOf(text)));
  const names = new Set(old.flatMap((one) => wordsOf(`${one.text.match(/`[^`\n]*`/g)} ${under(one, 'who')}`)));
  const endsOf = (word: string): string => `${word[0]}${word.at(-1)}`;
  const lettersOf = (word: string): string => [...word].sort().join('');
  const alike = groupBy(current, endsOf);
  const isTypo = (word: string, other: string): boolean =>
    word.length + other.length > 10 && distance(word, other) <= (lettersOf(word) === lettersOf(other) ? 2 : 1);
  const fixed = (word: string): string =>
    (!current.has(word) &&
      !names.has(word) &&
      alike
        .get(endsOf(word))
        ?.slice(0, MOST_SPELLINGS)
        .find((other) => isTypo(word, other))) ||
    word;
  return (text) => lastingWording(text).replace(LONG_WORD, fixed);
}

function piecesOf(entries: Entry[], read: Reading): Piece[] {
  const piece = (entry: Entry, passage: Passage): Piece => {
    const value = passage.role === 'title' ? withoutStatus(passage.value) : withoutStamp(passage.value);
    return { passage, entry, sentences: sentencesOf(value).map(read).filter(Boolean) };
  };
  return entries
    .flatMap((entry) => entry.passages.map((one) => piece(entry, one)))
    .filter(({ sentences }) => sentences[0]);
}

/** Pairs entries that have the same title and decision, and then those that have one of the two. */
function pairUp(old: Entry[], fresh: Entry[], readOld: Reading): Map<Entry, Entry> {
  const successors = new Map<Entry, Entry>();
  for (const keyOf of [
    (one: Entry) => `${bareTitle(one)} ${labelledDecision(one) ?? ''}`,
    bareTitle,
    labelledDecision,
  ]) {
    const taken = new Set(successors.values());
    const free = fresh.filter((one) => !one.isNote && !taken.has(one)).reverse();
    const waiting = groupBy(free, (one) => lastingWording(keyOf(one) ?? '') || undefined);
    for (const was of old) {
      const now = !was.isNote && !successors.has(was) && waiting.get(readOld(keyOf(was) ?? ''))?.pop();
      if (now) successors.set(was, now);
    }
  }
  return successors;
}

/** Finds the pieces that have some words in order, in one sentence or over several. */
function finderIn(pieces: Piece[]): (words: string[]) => { now: Piece; said: string[] }[] {
  const places = pieces.flatMap((now) =>
    [...new Set([...now.sentences, now.sentences.join(' ')])].map((text) => ({ now, text })),
  );
  const index = once(() => new TextIndex(places.map(({ text }) => text)));
  return (words) =>
    index()
      .candidates(words)
      .map((at) => ({ now: places[at]?.now as Piece, said: index().lines[at] as string[] }))
      .filter(({ said }) => said.length <= words.length + MOST_WORDS_ADDED && keepsOrder(words, said));
}

/** Looks for words across the borders between passages, which wrapping and markup can move. A few could be chance. */
function runningTextTest(entries: Entry[]): (wording: string) => boolean {
  const index = once(() => new TextIndex(entries.map(({ text }) => lastingWording(text))));
  return (wording) => wording.split(' ').length > FEW_WORDS && index().has(wording);
}

export function trace(old: Entry[], fresh: Entry[]): Trace {
  const readOld = withTyposFixed(old, fresh);
  const successors = pairUp(old, fresh, readOld);
  const [paired, decided] = [new Set(successors.values()), oncePer(labelledDecision)];
  const numbers = new Map(fresh.map((entry, at) => [entry, at]));
  // Without its spaces, "web site" is "website".
  const keyOf = ({ entry, passage, sentences }: Piece): string =>
    `${numbers.get(successors.get(entry) ?? entry)} ${passage.role} ${sentences.join(' ').replace(/ (?=\D)/g, '')}`;
  const [oldPieces, newPieces] = [piecesOf(old, readOld), piecesOf(fresh, lastingWording)];
  const [left, arrived] = [surplus(oldPieces, newPieces, keyOf), surplus(newPieces, oldPieces, keyOf)];
  const [stoodBefore, standsNow] = [runningTextTest(old), runningTextTest(fresh)];
  const kept = new Set(newPieces.map(({ passage }) => passage));
  for (const { passage, sentences } of arrived) if (!stoodBefore(sentences.join(' '))) kept.delete(passage);

  /** Whether `now`, which has the words of a sentence of `was`, still says them of the same decision. */
  const hasSamePlace = ({ entry, passage: { role } }: Piece, now: Piece): boolean => {
    if (now.passage.role === 'alternatives' && role !== 'alternatives') return false;
    // The old decision may live on in the title or a remark, while the label now holds another.
    if (isDecision(role)) return isDecision(now.passage.role) || !decided(now.entry);
    const isUnderAnother = paired.has(now.entry) && successors.get(entry) !== now.entry;
    return !(isUnderAnother && (role === 'reason' || role === 'alternatives' || role === 'who'));
  };
  const [arrivedIn, findAnywhere] = [
    groupBy(arrived, ({ entry }) => entry),
    finderIn([...new Set([...arrived, ...newPieces])]),
  ];
  const [missing, heirs] = [new Set<Entry>(), new Map<Entry, Entry>()];
  for (const [entry, pieces] of groupBy(left, (piece) => piece.entry)) {
    const [guarded, findInOwn] = [guardedIn(entry), finderIn(arrivedIn.get(successors.get(entry) as Entry) ?? [])];
    for (const was of pieces) {
      for (const words of was.sentences.map((sentence) => sentence.split(' '))) {
        const holders = [...findInOwn(words), ...findAnywhere(words)];
        const now = holders.find((one) => hasSamePlace(was, one.now) && keepsOrder(words, one.said, REVERSALS))?.now;
        if (now) kept.add(now.passage);
        if (!guarded.has(was.passage)) continue;
        if (!now && (holders[0] || !standsNow(words.join(' ')))) missing.add(entry);
        // An entry with another title and decision is known by a guarded sentence that it took over.
        const isHeir = now && !now.entry.isNote && !paired.has(now.entry) && !successors.has(entry);
        if (isHeir && was.passage.role !== 'alternatives' && was.passage.role !== 'who') heirs.set(entry, now.entry);
      }
    }
  }
  return { missing, kept, successors: new Map([...successors, ...heirs]) };
}
