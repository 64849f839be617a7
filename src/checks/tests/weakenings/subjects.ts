import type { Check } from '../model/strength.js';

/** What a pointer points to, and trimmed text, are still the same subject. */
const TRIMMED = /^\*|\.(trim|strip|Trim)\(\)$/;

const isPartOf = (part: string, whole: string): boolean =>
  part.startsWith(whole) && /^[.[]/.test(part.slice(whole.length));

export function isSameSubject(one: Check, other: Check): boolean {
  return (
    one.subject.replace(TRIMMED, '') === other.subject.replace(TRIMMED, '') ||
    one.resolvedSubject.replace(TRIMMED, '') === other.resolvedSubject.replace(TRIMMED, '') ||
    other.choices.includes(one.subject)
  );
}

/** `user.name` lies within `user`, and `total(1)` within `[total(1), total(2)]` and `round(total(1))`. */
export function liesWithin(inner: Check, outer: Check): boolean {
  const [part, whole] = [inner.resolvedSubject, outer.resolvedSubject];
  const isWrapped = whole.startsWith('[') ? whole.includes(part) : /[.(]/.test(part) && whole.endsWith(`(${part})`);
  return isWrapped || isPartOf(inner.subject, outer.subject) || isPartOf(part, whole);
}

export const overlaps = (one: Check, other: Check): boolean => liesWithin(one, other) || liesWithin(other, one);
