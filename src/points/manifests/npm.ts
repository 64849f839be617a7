import { isOwnFile } from '../../change/in-effect.js';
import { mapConcurrently, unique } from '../../collections.js';
import type { Snapshot } from '../../git/snapshot.js';
import { type Document, entriesOf, isRecord, itemsOf, type KeyPath } from '../../parse/document.js';
import { readDocument } from '../../parse/read.js';
import { folderOf, foldersAbove, nameOf, resolveInside } from '../../paths.js';
import { addressOf, indexesIn } from './address.js';
import { type Dependency, type Manifest, parsedAs, type Redirect, scanned, scriptsIn } from './manifest.js';

const RUNTIME_SECTIONS = ['dependencies', 'optionalDependencies', 'peerDependencies'];
const OVERRIDE_SECTIONS = [['overrides'], ['resolutions'], ['pnpm', 'overrides']];
/** The last four run when someone installs the dependencies of a checkout. */
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepublish', 'preprepare', 'prepare', 'postprepare'];
const LOCAL_VERSION = /^(workspace:|file:|link:|portal:|\.{1,2}\/|\.{1,2}$|~?\/)/;

/** "@acme/ui" for "@acme/ui@^2". */
function withoutRange(spec: string): string {
  return spec.replace(/(?<=.)@[^/]*$/, '');
}

/** What a version makes npm fetch, when that is not the package of the same name. */
function fetchedFor(name: string, version: string): string | undefined {
  if (/^(npm|jsr):/.test(version)) {
    const other = withoutRange(version.slice(4));
    return other === name || /^[\d^~<>=*]/.test(other) ? undefined : `${version.slice(0, 4)}${other}`;
  }
  if (/^(patch:|catalog:|\$)/.test(version) || !version.includes('/')) return undefined;
  const shorthand = /^(?:(github|gitlab|bitbucket):)?([\w.-]+\/[\w.-]+)(?:#.*)?$/.exec(version);
  if (!shorthand) return addressOf(version);
  return addressOf(
    `${shorthand[1] === 'bitbucket' ? 'bitbucket.org' : `${shorthand[1] ?? 'github'}.com`}/${shorthand[2]}`,
  );
}

function versionsIn(document: Document, path: KeyPath): [name: string, version: string][] {
  return entriesOf(document.get(...path)).flatMap(([name, version]): [string, string][] =>
    LOCAL_VERSION.test(String(version)) ? [] : [[name, String(version)]],
  );
}

function swapsIn(document: Document, ...path: KeyPath): Redirect[] {
  return versionsIn(document, path).flatMap(([name, version]) => {
    const from = fetchedFor(name, version);
    return from ? [{ name, from, at: () => document.at(...path, name) }] : [];
  });
}

/** A key may name the packages above its own: "a/b" for Yarn, "a>b" for pnpm, and by nesting for npm. */
function overridesIn(document: Document, path: KeyPath): Redirect[] {
  return versionsIn(document, path).flatMap(([key, version]): Redirect[] => {
    if (isRecord(document.get(...path, key))) return overridesIn(document, [...path, key]);
    const selector = withoutRange(
      key === '.' ? String(path.at(-1)) : (key.split(/(?<=\w)>(?=[@a-z])/).at(-1) as string),
    );
    const name = /(@[^/]+\/)?[^/]+$/.exec(selector.slice(-300))?.[0] ?? key;
    return [{ name, from: fetchedFor(name, version), range: version, at: () => document.atKey(...path, key) }];
  });
}

function inPackage(document: Document): Manifest {
  const sections = [...RUNTIME_SECTIONS, 'devDependencies'];
  const dependencies = sections.flatMap((section) =>
    versionsIn(document, [section]).map(([name]): Dependency => {
      const isDev = section === 'devDependencies' || name.startsWith('@types/');
      return { name, role: isDev ? 'dev' : 'runtime', at: () => document.atKey(section, name) };
    }),
  );
  const redirects = [
    ...sections.flatMap((section) => swapsIn(document, section)),
    ...OVERRIDE_SECTIONS.flatMap((path) => overridesIn(document, path)),
  ];
  return {
    dependencies,
    redirects,
    installScripts: scriptsIn(document, INSTALL_SCRIPTS),
  };
}

function inWorkspace(document: Document): Manifest {
  const catalogs = entriesOf(document.get('catalogs')).flatMap(([name]) => swapsIn(document, 'catalogs', name));
  const redirects = [...overridesIn(document, ['overrides']), ...swapsIn(document, 'catalog'), ...catalogs];
  return { dependencies: [], redirects };
}

/** The folders that hold the members of the workspace in `folder`, if there is one. */
async function memberFolders(head: Snapshot, folder: string): Promise<string[]> {
  const { value } = await readDocument(head, `${folder}package.json`, 'json');
  const globs = itemsOf(value?.get('workspaces', 'packages') ?? value?.get('workspaces'));
  return globs.flatMap((glob) => resolveInside(folder, folderOf(`${glob}/`.split(/[*{]/, 1)[0] as string)) ?? []);
}

/** npm and Yarn 1 write a workspace member like any other dependency. */
export async function workspaceMembers(head: Snapshot, paths: string[]): Promise<Set<string>> {
  const folders = await mapConcurrently(unique(paths.flatMap(foldersAbove)), (folder) => memberFolders(head, folder));
  const entries = await mapConcurrently(unique(folders.flat()), (folder) => head.list(folder));
  const members = entries.flat().filter((entry) => nameOf(entry.path) === 'package.json' && isOwnFile(entry.path));
  const documents = await mapConcurrently(members, (member) => readDocument(head, member.path, 'json'));
  return new Set(documents.flatMap(({ value }) => value?.text('name') ?? []));
}

// Bun reads one with comments or a trailing comma, so neither may hide a dependency.
export const readPackageJson = parsedAs('jsonc', inPackage);
export const readPnpmWorkspace = parsedAs('yaml', inWorkspace);
export const readNpmConfig = scanned((source) => ({
  dependencies: [],
  redirects: indexesIn(source, /(?:registry|RegistryServer)"?[ =:]+["']?([^\s"']+)/g),
}));
