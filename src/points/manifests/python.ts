import { scanOutComments } from '../../parse/blank.js';
import { type Document, entriesOf, itemsOf, type KeyPath, textIn, valueAt } from '../../parse/document.js';
import type { Locate, Source } from '../../parse/source.js';
import { matchesOf } from '../../words.js';
import { addressOf, indexAt } from './address.js';
import { PYPI } from './ecosystems.js';
import { isForDevelopment, locateText, type Manifest, parsedAs, type Redirect, scanned } from './manifest.js';
import { manifestOf, type Requirement, readRequirement } from './pip.js';

/** uv and Poetry take one table, or a list of them with markers. */
function isLocal(source: unknown): boolean {
  return [source].flat().every((one) => valueAt(one, ['path']) ?? valueAt(one, ['workspace']));
}

function originOf(source: unknown): string | undefined {
  const origins = [source].flat().flatMap((one) => {
    const address = textIn(one, 'git') ?? textIn(one, 'url') ?? textIn(one, 'file');
    const index = textIn(one, 'index') ?? textIn(one, 'source');
    return address ? addressOf(address) : index && !/^pypi$/i.test(index) ? `the index ${index}` : [];
  });
  return origins.join(' or ') || undefined;
}

function listed(document: Document, path: KeyPath, isDev = false): Requirement[] {
  return itemsOf(document.get(...path)).flatMap((item, index) =>
    typeof item === 'string' ? readRequirement(item, isDev, () => () => document.at(...path, index)) : [],
  );
}

function tabled(document: Document, path: KeyPath, isDev = false): Requirement[] {
  return entriesOf(document.get(...path)).flatMap(([name, wanted]): Requirement[] => {
    if (isLocal(wanted)) return [];
    return [{ name, role: isDev ? 'dev' : 'runtime', from: originOf(wanted), at: () => document.atKey(...path, name) }];
  });
}

/** Each path leads to one address, or to a list of them or of tables that have a `url`. */
function indexesAt(document: Document, paths: KeyPath[]): Redirect[] {
  return paths.flatMap((path) =>
    [document.get(...path)]
      .flat()
      .flatMap((index, place) => indexAt(textIn(index, 'url') ?? index, () => document.at(...path, place, 'url'))),
  );
}

function inPyproject(document: Document): Manifest {
  const groups = (path: KeyPath, read: (name: string) => Requirement[]): Requirement[] =>
    entriesOf(document.get(...path)).flatMap(([name]) => read(name));
  const [extras, uv, poetry] = [
    ['project', 'optional-dependencies'],
    ['tool', 'uv'],
    ['tool', 'poetry'],
  ] as const;
  const localSources = entriesOf(document.get(...uv, 'sources')).filter(([, source]) => isLocal(source));
  const ownNames = [document.text('project', 'name') ?? '', 'python', ...localSources.map(([name]) => name)];
  const local = new Set(ownNames.map(PYPI.identify));
  const requirements = [
    ...listed(document, ['project', 'dependencies']),
    ...groups(extras, (extra) => listed(document, [...extras, extra], isForDevelopment(extra))),
    ...groups(['dependency-groups'], (group) => listed(document, ['dependency-groups', group], true)),
    ...tabled(document, [...poetry, 'dependencies']),
    ...groups([...poetry, 'group'], (group) =>
      tabled(document, [...poetry, 'group', group, 'dependencies'], !/^(main|prod(uction)?)$/.test(group)),
    ),
  ].filter(({ name }) => !local.has(PYPI.identify(name)));
  const indexKeys = [...['index', 'index-url', 'extra-index-url', 'find-links'].map((key) => [...uv, key])];
  return manifestOf(requirements, [
    ...tabled(document, [...uv, 'sources']).filter(({ from }) => from),
    ...listed(document, [...uv, 'override-dependencies']),
    ...indexesAt(document, [...indexKeys, [...poetry, 'source'], ['tool', 'pdm', 'source']]),
  ]);
}

function inPipfile(document: Document): Manifest {
  const requirements = [...tabled(document, ['packages']), ...tabled(document, ['dev-packages'], true)];
  return manifestOf(requirements, indexesAt(document, [['source']]));
}

/** The strings in the list or the dict that a setting of setup.py is given, directly or through a variable. */
function stringsGivenTo(setting: string, code: string): { text: string; offset: number; key?: string }[] {
  const variable = new RegExp(`\\b${setting}\\s*=\\s*(\\w+)\\s*[,)]`).exec(code)?.[1];
  const start = new RegExp(`\\b${variable ?? setting}\\s*=\\s*(?=[[({])`).exec(code);
  if (!start) return [];
  const from = start.index + start[0].length;
  const strings: ReturnType<typeof stringsGivenTo> = [];
  let [depth, key] = [0, ''];
  for (const { 0: token, 2: text, 3: colon, index } of code.slice(from).matchAll(/(["'])(.*?)\1(\s*:)?|[[\](){}]/g)) {
    if (colon) key = text as string;
    else if (text !== undefined) strings.push({ text, offset: from + index, key });
    else depth += '[({'.includes(token) ? 1 : -1;
    if (!depth) break;
  }
  return strings;
}

function inSetupPy(source: Source): Manifest {
  const code = scanOutComments(source);
  const strings = ['install_requires', 'extras_require'].flatMap((setting) => stringsGivenTo(setting, code));
  return manifestOf(
    strings.flatMap(({ text, offset, key = '' }) =>
      readRequirement(text, isForDevelopment(key), (name) => locateText(source, offset, name)),
    ),
  );
}

function inSetupCfg(source: Source): Manifest {
  const setting = /^install_requires *=(.*(?:\n+[ \t#].*)*)/m.exec(source.text);
  const at = (name: string): Locate => locateText(source, setting?.index ?? 0, name);
  const listed = (text = '', isDev = false): ReturnType<typeof readRequirement> =>
    text.split('\n').flatMap((line) => readRequirement(line, isDev, at));
  const [, section = ''] = /^\[options\.extras_require\]((?:\n(?!\[).*)*)/m.exec(source.text) ?? [];
  const extras = matchesOf(/^([\w.-]+) *=(.*(?:\n+[ \t#].*)*)/gm, section);
  return manifestOf([
    ...listed(setting?.[1]),
    ...extras.flatMap(([, name = '', text]) => listed(text, isForDevelopment(name))),
  ]);
}

export const readPyproject = parsedAs('toml', inPyproject);
export const readPipfile = parsedAs('toml', inPipfile);
export const readSetupPy = scanned(inSetupPy);
export const readSetupCfg = scanned(inSetupCfg);
