import { globCovers, globKey } from '../glob.js';
import type { KeyPath } from '../parse/document.js';
import { type Locate, wholeFile } from '../parse/source.js';
import { DEFAULT_MODE } from '../policy/modes.js';
import { DEFAULT_POLICY, type Policy, SEVERITIES } from '../policy/policy.js';
import { pathsNamedIn } from '../policy/sections.js';
import type { Vocabulary } from '../policy/vocabulary.js';
import { pathKey, starStem } from './coverage.js';
import { PROMISES, promisesOfLoops, promisesOfSettings } from './declarations.js';
import { impactSettings } from './impact.js';
import { defaultSetting, listAssignment, type Setting, Settings } from './layers.js';
import {
  type Coverage,
  grants,
  guards,
  limit,
  MODE_SCALE,
  ranked,
  type Scale,
  STRICT_WHEN_TRUE,
  type Value,
} from './scale.js';

type Names = Omit<Vocabulary, 'settings'>;

/** Every setting's default, and a way to find the ones that a file has to name. */
export interface KnownSettings {
  keys: string[];
  find(key: string): Setting | undefined;
}

const SEVERITY_SCALE = ranked(...SEVERITIES, 'off');
const REQUIRE = 'railcheck.require.';

/** A glob as the policy matches it: each choice in braces on its own, and a plain folder with all that lies in it. */
function spelledOut(glob: string): string[] {
  const [, start, choices, end] = /^([^{]*)\{([^{}]*,[^{}]*)\}([^{]*)$/.exec(glob) ?? [];
  const globs = choices?.split(',').map((choice) => `${start}${choice}${end}`) ?? [glob];
  return globs.map(globKey).map((one) => (/\*|[^/]\.\w+$/.test(one) ? one : `${one}/**`));
}

type Covers = (wide: string, narrow: string) => boolean;
/** A name such as "next.js" may be a folder, and then the policy matches all that lies in it. */
function reachOf(wide: string): (narrow: string) => boolean {
  const covers = globCovers(wide);
  const namesFiles = /\*\.[\w.]+$/.test(wide);
  return (narrow) => covers(narrow) && (namesFiles || narrow.includes('*') || covers(`${narrow}/**`));
}

const BY_GLOB: Coverage = { reach: reachOf, stem: starStem };
const coversPath: Covers = (wide, narrow) => reachOf(wide)(narrow);

/** Entries with several parts, such as "api/** needs test/**". One covers another when each of its parts does. */
function byParts(shape: RegExp, ...parts: Covers[]): Coverage {
  return {
    stem: (key) => starStem(key.split(/ until | needs | \(/, 1)[0] as string),
    reach: (key) => (other) => {
      const [wide, narrow] = [shape.exec(key), shape.exec(other)];
      return (
        Boolean(wide && narrow) &&
        parts.every((covers, index) => covers(wide?.[index + 1] as string, narrow?.[index + 1] as string))
      );
    },
  };
}

const TRIGGERS = guards(byParts(/^(.*) \((\w+)\)$/s, coversPath, (wide, narrow) => wide === 'high' || wide === narrow));
const EVIDENCE = guards(byParts(/^(.*) needs (.*)$/s, coversPath, (wide, narrow) => coversPath(narrow, wide)));
const WAIVERS = grants(
  byParts(
    /^(\S+) on (.*) until (\S+)$/s,
    (wide, narrow) => wide === narrow,
    coversPath,
    (wide, narrow) => wide >= narrow,
  ),
);

/** A bound is looser when it goes, or when it admits a value that the old one did not. */
function boundScale(scale: Scale): Scale {
  return {
    ...scale,
    list: undefined,
    widening: (from, to) => {
      if (from.value === null) return [];
      const unordered = to.value === null || !scale.places(from.value) || !scale.places(to.value);
      if (unordered) return from.value === to.value ? [] : [String(to.value)];
      return scale.widening(from, to);
    },
  };
}

/** railcheck's own policy as settings, so that weakening it is found as any other loosening is. */
export function policySettings(policy: Policy, { rules, kinds, sections }: Names, known?: KnownSettings): Settings {
  const { file, document, path = '' } = policy;
  const settings = new Settings();
  if (path) settings.files.push(path);
  for (const problem of policy.problems) settings.problems.push(problem);
  const at =
    (keys: KeyPath): Locate =>
    () =>
      document?.at(...keys) ?? wholeFile(path);
  const scalar = (keys: string[], scale: Scale, fallback: Value, value: Value | undefined): void => {
    const key = `railcheck.${keys.join('.')}`;
    settings.define(key, scale, fallback);
    if (value !== undefined) settings.assign(key, { value, source: 'policy', at: at(keys) });
  };
  const list = (key: string, scale: Scale, entries: [string, KeyPath][], fallback: string[] = []): void => {
    const keys = key.split('.');
    settings.define(`railcheck.${key}`, scale, fallback);
    const placed = entries.map(([entry, below]): [string, Locate] => [entry, at([...keys, ...below])]);
    if (entries.length) settings.assign(`railcheck.${key}`, listAssignment('policy', placed, at(keys)));
  };
  const indexed = (entries: string[] = []): [string, KeyPath][] => entries.map((entry, index) => [entry, [index]]);
  const globs = (entries: string[] = []): [string, KeyPath][] =>
    indexed(entries).flatMap(([glob, path]) => spelledOut(glob).map((one): [string, KeyPath] => [one, path]));
  const accept = file.approvals?.accept;

  scalar(['mode'], MODE_SCALE, DEFAULT_MODE, file.mode);
  list('ignore', grants(BY_GLOB), globs(file.ignore));
  scalar(['agents', 'assume'], STRICT_WHEN_TRUE, false, file.agents?.assume);
  list('agents.also', guards({ key: (name) => name.toLowerCase() }), indexed(file.agents?.also));
  list('decisions.logs', guards(BY_GLOB), globs(file.decisions?.logs));
  list(
    'decisions.triggers',
    TRIGGERS,
    policy.triggers.flatMap(({ paths, impact }, index) =>
      paths.flatMap(spelledOut).map((glob): [string, KeyPath] => [`${glob} (${impact})`, [index]]),
    ),
  );
  list(
    'evidence',
    EVIDENCE,
    (file.evidence ?? []).flatMap(({ when = ['**'], require = [] }, index) =>
      when
        .flatMap(spelledOut)
        .flatMap((glob) =>
          require.flatMap(spelledOut).map((needed): [string, KeyPath] => [`${glob} needs ${needed}`, [index]]),
        ),
    ),
  );
  scalar(['caps', 'files'], limit(), null, file.caps?.files);
  scalar(['caps', 'lines'], limit(), null, file.caps?.lines);
  list(
    'approvals.accept',
    grants(),
    accept ? policy.accept.map((way) => [way, [accept.indexOf(way as 'review')]]) : [],
    DEFAULT_POLICY.accept,
  );
  list(
    'waivers',
    WAIVERS,
    (file.waivers ?? []).flatMap(({ rule, path: glob = '**', expires }, index) =>
      spelledOut(glob).map((one): [string, KeyPath] => [`${rule} on ${one} until ${expires}`, [index]]),
    ),
  );
  for (const section of sections) {
    const paths = pathsNamedIn(file, section);
    list(
      section.key,
      guards(),
      paths.map(({ field, keys, path }) => [`${field}: ${pathKey(path)}`, keys]),
    );
  }
  list('loops', PROMISES, promisesOfLoops(file.loops));
  list('settings', PROMISES, promisesOfSettings(file.settings));
  for (const { id, severity } of rules) scalar(['rules', id], SEVERITY_SCALE, severity, file.rules?.[id]);
  const impacts = impactSettings(policy, kinds);
  for (const setting of impacts.stated) settings.put(setting);
  for (const { key, value } of policy.require)
    scalar(['require', key], boundScale(known?.find(key)?.scale as Scale), null, value);
  // With no bound here, the other side's scale decides; all that this one has to know is that none is the loosest.
  settings.implied = (key) =>
    key.startsWith(REQUIRE) ? defaultSetting(key, boundScale(MODE_SCALE), null) : impacts.implied(key);
  return settings;
}
