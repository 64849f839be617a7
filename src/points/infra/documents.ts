// The settings of YAML, JSON and TOML files: Kubernetes' objects, Compose's services, a chart's values, a platform's config.
import { type Document, entriesOf, isRecord, type KeyPath, textIn } from '../../parse/document.js';
import { type Format, parseDocument } from '../../parse/read.js';
import { type Location, Source } from '../../parse/source.js';
import { countOf } from '../../words.js';
import type { Setting, Settings } from './setting.js';

/** Lists whose items are known by their names, and whose order means nothing. */
const NAMED_ITEMS = /^(env|containers|volumes|volumeMounts|ports|dependencies|collections|images|envVars)$/;
/** Lists of plain values whose order means nothing. */
const SETS =
  /^(ports|expose|volumes|networks|verbs|resources|apiGroups|hosts|add|drop|cap_add|cap_drop|profiles|compatibility_flags|regions)$/;
/** Top-level keys that list things by name, and the word for one of them. */
const OWNERS = new Map([
  ['services', 'service'],
  ['volumes', 'volume'],
  ['Resources', 'resource'],
  ['functions', 'function'],
]);

type Leaf = Pick<Setting, 'keys' | 'value' | 'isItem'> & { path: KeyPath };

const isPlain = (value: unknown): boolean => !isRecord(value) && !Array.isArray(value);

function leavesOfList(items: unknown[], keys: string[], path: KeyPath): Leaf[] {
  const list = keys.at(-1) ?? '';
  if (/^(args|command|entrypoint)$/.test(list) && items.every(isPlain)) return [{ keys, value: items.join(' '), path }];
  return items.flatMap((item, index): Leaf[] => {
    const at = [...path, index];
    const name = NAMED_ITEMS.test(list) ? textIn(item, 'name') : undefined;
    if (name) {
      const { name: _, ...rest } = item as Record<string, unknown>;
      const isVariable = Object.keys(rest).join() === 'value';
      return isVariable
        ? leavesOf(rest.value, [...keys, name], [...at, 'value'])
        : leavesOf({ ...rest, name }, [...keys, name], at);
    }
    if (!isPlain(item)) return leavesOf(item, [...keys, `#${index}`], at);
    // Compose takes variables and labels as a list or as a map.
    if (/^(environment|labels)$/.test(list)) {
      const [variable = '', ...value] = String(item).split('=');
      return [{ keys: [...keys, variable], value: value.length ? value.join('=') : `$${variable}`, path: at }];
    }
    return [{ keys: SETS.test(list) ? keys : [...keys, `#${index}`], value: String(item), isItem: true, path: at }];
  });
}

function leavesOf(value: unknown, keys: string[], path: KeyPath): Leaf[] {
  if (Array.isArray(value) && value.length) return leavesOfList(value, keys, path);
  const entries = entriesOf(value);
  if (entries.length) return entries.flatMap(([key, child]) => leavesOf(child, [...keys, key], [...path, key]));
  const unset = keys.at(-2) === 'environment' ? `$${keys.at(-1)}` : '';
  const text =
    value instanceof Date ? value.toISOString() : isPlain(value) ? String(value ?? unset) : JSON.stringify(value);
  return [{ keys, value: text, path }];
}

/** `document` is the part of `source` that follows its first `skipped` lines. */
function settingsOf(document: Document, source: Source, skipped: number): Setting[] {
  const place = ({ line }: Location): Location => source.atLine(line + skipped);
  const objectAt = (...path: KeyPath): Pick<Setting, 'owner' | 'ownerAt'> | undefined => {
    const [kind, name] = [document.text(...path, 'kind'), document.text(...path, 'metadata', 'name')];
    if (!kind || !name) return undefined;
    return { owner: `the ${kind} ${name}`, ownerAt: () => place(document.at(...path, 'kind')) };
  };
  const object = objectAt();
  return leavesOf(document.value, [], []).flatMap(({ path, ...leaf }) => {
    const setting = { ...leaf, at: () => place(document.at(...path)) };
    if (!path.length) return [];
    // A List and OpenShift's Template hold several objects.
    const inner = /^(items|objects)$/.test(String(path[0])) && objectAt(...path.slice(0, 2));
    if (inner) return { ...setting, keys: leaf.keys.slice(2), ...inner };
    if (object) return { ...setting, ...object };
    const word = typeof path[1] === 'string' && OWNERS.get(path[0] as string);
    if (!word) return setting;
    const ownerAt = (): Location => place(document.atKey(...path.slice(0, 2)));
    return { ...setting, keys: leaf.keys.slice(2), owner: `the ${word} ${path[1]}`, ownerAt };
  });
}

/** Neither settings nor a problem for a file with YAML tags, which parsing drops. */
export async function documentSettings(source: Source, format: Format): Promise<Settings> {
  if (format === 'yaml' && /(^|[:[,-]) *![A-Za-z]/m.test(source.text)) return {};
  const parts: Setting[][] = [];
  let skipped = 0;
  for (const text of format === 'yaml' ? source.text.split(/^(?=---(?: |$))/m) : [source.text]) {
    const { value, problem } = await parseDocument(new Source(source.path, text), format);
    if (!value)
      return { problem: problem && { ...problem, at: { path: source.path, line: problem.at.line + skipped } } };
    parts.push(settingsOf(value, source, skipped));
    skipped += countOf('\n', text);
  }
  return { settings: parts.flat() };
}
