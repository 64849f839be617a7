import type { Snapshot } from '../../git/snapshot.js';
import { type Document, entriesOf, isRecord } from '../../parse/document.js';
import { invalid } from '../../parse/problem.js';
import { defaultSetting, type Setting, Settings } from '../../settings/layers.js';
import { ranked } from '../../settings/scale.js';
import { quote, suggest } from '../../words.js';
import { readCitizenJson } from './files.js';

const PREFIX = 'citizen.governance.';
const SECTIONS = ['defaults', 'pairs', 'caps'];
const CLASSES = ['shell_exec', 'git_commit', 'git_push', 'deploy', 'file_write', 'pr_merge'].map(
  (name) => `coding.${name}`,
);
/** Level 1 asks a human most often. */
const LEVELS = ranked(1, 2, 3);
const PAIR = /^(repo:[^/\s]+)(\/\S+)?$/;

function validate(document: Document, settings: Settings): void {
  const refuse = (...fault: Parameters<typeof invalid>): void => void settings.problems.push(invalid(...fault));
  const mapAt = (...path: string[]): [string, unknown][] => {
    const value = document.get(...path);
    if (value !== undefined && !isRecord(value))
      refuse(
        document.at(...path),
        `${path.join('.') || document.source.path} cannot be ${quote(value)}`,
        'It must be a JSON object.',
      );
    return entriesOf(value);
  };
  for (const [key] of mapAt())
    if (!SECTIONS.includes(key))
      refuse(document.atKey(key), `the governance file cannot have ${quote(key)}`, suggest(key, SECTIONS));
  const pairs = mapAt('pairs').map(([pair]) => pair);
  for (const pair of pairs)
    if (!PAIR.test(pair))
      refuse(document.atKey('pairs', pair), `${quote(pair)} is no pair`, 'Write repo:<name> or repo:<name>/<branch>.');
  for (const path of [['defaults'], ['caps'], ...pairs.map((pair) => ['pairs', pair])]) {
    for (const [name, level] of mapAt(...path)) {
      if (!CLASSES.includes(name))
        refuse(document.atKey(...path, name), `${quote(name)} is no action class`, suggest(name, CLASSES));
      else if (!LEVELS.parse(level))
        refuse(document.at(...path, name), `the level of ${name} cannot be ${quote(level)}`, LEVELS.hint(level));
    }
  }
}

/** The most specific pair, then the defaults, then 3; and never above the cap. */
function effective(document: Document | undefined, action: string, pair?: string): Setting {
  const layers = new Settings();
  const key = PREFIX + (pair ? `pairs.${pair}.${action}` : `defaults.${action}`);
  layers.define(key, LEVELS, 3);
  const apply = (source: string, path: string[], onlyLower = false): void => {
    const value = LEVELS.parse(document?.get(...path, action)) as number | undefined;
    if (!document || !value || (onlyLower && value >= (layers.get(key).value as number))) return;
    layers.assign(key, { value, source, at: () => document.at(...path, action) });
  };
  apply('defaults', ['defaults']);
  for (const name of new Set(pair ? [PAIR.exec(pair)?.[1] ?? pair, pair] : [])) apply(name, ['pairs', name]);
  apply('cap', ['caps'], true);
  const setting = layers.get(key);
  // Model Citizen itself never lets a deployment go above 2.
  return action === 'coding.deploy' && setting.value === 3 ? defaultSetting(key, LEVELS, 2) : setting;
}

export async function resolveGovernance(snapshot: Snapshot, path: string): Promise<Settings> {
  const settings = new Settings();
  const { value: document, problem } = await readCitizenJson(snapshot, path);
  if (document || problem) settings.files.push(path);
  if (problem) settings.problems.push(problem);
  if (document) validate(document, settings);
  for (const action of CLASSES) settings.put(effective(document, action));
  for (const [pair, levels] of entriesOf(document?.get('pairs'))) {
    for (const [action] of entriesOf(levels))
      if (CLASSES.includes(action)) settings.put(effective(document, action, pair));
  }
  settings.implied = (key) => {
    const [, pair, action = ''] = /^citizen\.governance\.pairs\.(.*)\.(coding\.\w+)$/s.exec(key) ?? [];
    return CLASSES.includes(action) ? effective(document, action, pair) : undefined;
  };
  return settings;
}
