import { surplus } from '../../collections.js';
import type { Pieces } from '../difference.js';

export const BRANCH = /^(if|elif|elsif|else|unless|switch|case|when|while|throw|raise|catch|except|rescue|and|or|not)$/;
export const VALUE_OR_OPERATOR = /^(return|await|true|false|\d.*|[!&|+*/%-])$/i;

export const isName = (token: string): boolean => /^[\p{L}_$]/u.test(token);
export const isText = (token: string): boolean => token.startsWith('"');

/** The tokens that one version has more of than the other. */
export function onlyIn(one: Pieces, other: Pieces): Set<string> {
  return new Set(surplus(one.pieces, other.pieces, ({ text }) => text).map(({ text }) => text));
}
