import { once } from '../collections.js';
import type { Coverage } from './scale.js';

/** Whether `text` is the `parts` in order, with anything between them. Linear, unlike a regex of many stars. */
function spans(parts: string[], text: string): boolean {
  const [first = '', ...middle] = parts;
  const last = middle.pop() ?? '';
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const part of middle) {
    const at = text.indexOf(part, from);
    if (at === -1) return false;
    from = at + part.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}

/** "*" stands for any text, as in a command or a domain. */
export function starReach(pattern: string): ((other: string) => boolean) | undefined {
  if (!pattern.includes('*')) return undefined;
  const parts = once(() => pattern.split('*'));
  return (other) => spans(parts(), other);
}

/** "*" stays inside one path segment and "**" crosses them. A folder covers what lies in it. */
export function pathReach(pattern: string): (other: string) => boolean {
  const wide = pattern.split('/');
  const fits = (segment: string, other: string | undefined): boolean =>
    other !== undefined && other !== '**' && (segment === other || Boolean(starReach(segment)?.(other)));
  return (other) => {
    const segments = other.split('/');
    // The places in `other` that the pattern so far can end at. A path that climbs out is not inside anything.
    let ends = segments.lastIndexOf('..') > wide.lastIndexOf('..') ? [] : [0];
    for (const segment of wide) {
      const from = ends[0];
      if (from === undefined) return false;
      ends =
        segment === '**'
          ? Array.from({ length: segments.length + 1 - from }, (_, step) => from + step)
          : ends.filter((end) => fits(segment, segments[end])).map((end) => end + 1);
    }
    return pattern.includes('*') ? ends.includes(segments.length) : ends.length > 0;
  };
}

export function pathKey(path: string): string {
  return path.replace(/^\.\/(?=.)/, '').replace(/\/$/, '');
}

/** A policy's glob, as it is both matched and compared. */
export function globKey(glob: string): string {
  return pathKey(glob.trim()).replace(/^\//, '');
}

/** The text before the first star, less the separator that may go with it. */
export function starStem(pattern: string): string {
  return (pattern.split('*', 1)[0] as string).replace(/[ /]$/, '');
}

export const BY_STAR: Coverage = { reach: starReach, stem: starStem };
export const BY_PATH: Coverage = { key: pathKey, reach: pathReach, stem: starStem };
