// Marks that keep an existing test running, and yet let its failure go unseen.
import type { Weakening } from '../../weakening.js';
import { locate, textOf } from '../code/code.js';
import { marksAcross } from '../compare/marked.js';
import type { Pair } from '../compare/pairs.js';
import { turnsTestOff } from '../model/marks.js';
import type { Mark } from '../model/test.js';
import { nameOf } from './wording.js';

/** A skip for what a machine lacks is honest. These reasons say that the test is skipped because it fails. */
const ADMITS_FAILURE =
  /flak|\brac[ey]\b|\bfail(s|ing)\b|broken|known (issue|bug)|todo|fixme|temporar|unstable|unreliable|intermittent/i;

const isRetry = ({ effect }: Mark): boolean => effect === 'retry';
const hidesFailure = ({ effect, at }: Mark): boolean =>
  effect === 'expect-failure' || (effect === 'skip' && ADMITS_FAILURE.test(textOf(at, 500)));

export function weakeningMarks(pair: Pair): Weakening[] {
  const { old, now } = marksAcross(pair);
  if (!now.length || [...old, ...now].some(turnsTestOff)) return [];
  const newly = (isKind: (mark: Mark) => boolean): Mark | undefined =>
    old.some(isKind) ? undefined : now.find(isKind);
  const found = (mark: Mark | undefined, does: string, restore: string): Weakening[] => {
    if (!mark) return [];
    const subject =
      mark.group === undefined ? nameOf(pair.after) : `each test ${mark.group ? `of "${mark.group}"` : 'in this file'}`;
    return [{ effect: 'weakened', what: `${subject} ${does}`, restore, at: locate(mark.at) }];
  };
  return [
    ...found(newly(isRetry), 'is now run again when it fails', 'Take out the retry, and fix what makes the test fail.'),
    ...found(
      newly(hidesFailure),
      'is now skipped, or allowed to fail, where it is known to fail',
      'Restore the test, and fix what makes it fail.',
    ),
  ];
}
