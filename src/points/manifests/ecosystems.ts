// How each package registry spells its names.
import type { Snapshot } from '../../git/snapshot.js';
import { nameOf } from '../../paths.js';

export interface Ecosystem {
  /** Equal for two spellings of one package. */
  identify(name: string): string;
  /** What else people call it. */
  spellings(name: string): string[];
  /** Set where code can use a package that only another one brought along. */
  lockfiles?: string[];
  /** The packages of the workspaces around some manifests, where a manifest does not mark them. */
  localPackages?(head: Snapshot, paths: string[]): Promise<Set<string>>;
}

const asWritten = (name: string): string => name;
const lowerCase = (name: string): string => name.toLowerCase();

/** For registries that take "-", "_" and "." as the same. Each gets its own object, since they are compared. */
function looselyPunctuated(): Ecosystem {
  return {
    identify: (name) => name.toLowerCase().replace(/[-_.]+/g, '-'),
    spellings: (name) => ['-', '_'].map((mark) => name.replace(/[-_.]+/g, mark)),
  };
}

export const PYPI: Ecosystem = { ...looselyPunctuated(), lockfiles: ['uv.lock', 'poetry.lock', 'pdm.lock'] };
export const CRATES = looselyPunctuated();
export const HEX = looselyPunctuated();
export const PUB = looselyPunctuated();
export const GEMS: Ecosystem = { ...looselyPunctuated(), identify: asWritten };
export const MAVEN: Ecosystem = { identify: asWritten, spellings: (name) => name.split(':').slice(1) };
export const PACKAGIST: Ecosystem = { identify: lowerCase, spellings: (name) => [nameOf(name)] };
export const SWIFT: Ecosystem = { identify: lowerCase, spellings: (name) => [name.replace(/\.swift$/i, '')] };

export const NUGET: Ecosystem = {
  identify: lowerCase,
  spellings: (name) => [name.replace(/^(Microsoft|System)\.(?=.*\.)/, '')],
};

export const NPM: Ecosystem = {
  identify: asWritten,
  // A plain word, such as the end of @acme/retry, is in many entries that are about something else.
  spellings: (name) => [name.replace(/^@/, ''), ...(/[-\d]/.test(nameOf(name)) ? [nameOf(name)] : [])],
  lockfiles: ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'],
  localPackages: async (head, paths) => (await import('./npm.js')).workspaceMembers(head, paths),
};

export const GO: Ecosystem = {
  // A new major version is a new path, and still a bump.
  identify: (module) => module.replace(/[/.]v\d+$/, ''),
  spellings(module) {
    const segments = GO.identify(module).split('/');
    const last = segments.at(-1) as string;
    return [segments.join('/'), segments.slice(-2).join('/'), last, last.replace(/\.go$/, '')];
  },
};
