import type { Change } from '../../change/change.js';
import { isTestFile } from '../../change/file-kinds.js';
import { groupBy, joined, mapConcurrently, oncePer, unique } from '../../collections.js';
import { credentialsIn } from '../../credentials.js';
import { withoutInlineTests } from '../../parse/inline-tests.js';
import type { Location, Source } from '../../parse/source.js';
import { listOf } from '../../words.js';
import type { Detected, Detector } from '../detector.js';
import { isSecretFile, roleOf } from '../roles.js';

/** Reading every picture of a change would cost time, and find nothing. */
const NO_TEXT = /\.(png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|jar|wasm|woff2?|[ot]tf|mp[34]|webm|mov|dll|so|exe)$/i;

interface Leak {
  what: string;
  value: string;
  /** With no excerpt, since the line must not be shown. */
  at: Location;
}

function leaksIn(source: Source | undefined): Leak[] {
  if (!source) return [];
  return credentialsIn(withoutInlineTests(source)).map(({ what, value, offset }) => ({
    what,
    value,
    at: { path: source.path, line: source.lineOf(offset) },
  }));
}

/** The credentials that a change adds, by path. One that the changed files held before has only moved. */
const addedLeaks = oncePer(async (change: Change): Promise<Map<string, Leak[]>> => {
  const files = change.files.filter(({ path }) => !NO_TEXT.test(path) && !isTestFile(path));
  const read = await mapConcurrently(files, async (file) => {
    const text = await change.text(file);
    return { before: leaksIn(text?.before), after: leaksIn(text?.after) };
  });
  const known = new Set(read.flatMap(({ before }) => before.map(({ value }) => value)));
  return groupBy(joined(read.map(({ after }) => after)), ({ value, at }) => (known.has(value) ? undefined : at.path));
});

function leakPoint(path: string, leaks: Leak[]): Detected {
  return {
    what: `${path} adds ${listOf(unique(leaks.map(({ what }) => what)), 'and', 4)}`,
    title: `Keep a credential in ${path}`,
    advice: 'Take it out of the file, and revoke it: it stays in the history.',
    at: (leaks[0] as Leak).at,
    files: [path],
    covers: [[{ file: path }]],
  };
}

/** A workflow may be named secrets.yml. */
const isNamedForSecrets = (path: string): boolean => isSecretFile(path) && roleOf(path) === 'secret';

export const secret: Detector = {
  kind: 'secret',
  impact: 'high',
  reads: (path) => !NO_TEXT.test(path) && (!isTestFile(path) || isNamedForSecrets(path)),
  async find(files, change) {
    const leaks = await addedLeaks(change);
    const others = files.filter(({ path }) => !leaks.has(path) && isNamedForSecrets(path));
    return [
      ...files.flatMap(({ path }) => (leaks.has(path) ? leakPoint(path, leaks.get(path) as Leak[]) : [])),
      ...(others.length ? await (await import('../secret-files.js')).findSecretFiles(others, change) : []),
    ];
  },
};
