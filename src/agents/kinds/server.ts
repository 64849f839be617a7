// An MCP server, and what a new definition of it changes. Its arguments and values are compared, and not shown.

import { entriesOf, itemsOf, type KeyPath, textIn, valueAt } from '../../parse/document.js';
import type { Location } from '../../parse/source.js';
import { nameOf } from '../../paths.js';
import type { LocateBelow } from '../../settings/row.js';
import { listOf, quote } from '../../words.js';
import { sortedText } from './sorted-text.js';

export interface Server {
  name: string;
  raw: unknown;
  at: LocateBelow;
}

/** A word of its command line, and where that is written. */
interface Word {
  word: string;
  path: KeyPath;
}

/** One way in which a server can do more than before. */
export interface Widening {
  what: string;
  at: Location;
}

const ADDRESS_KEYS = ['url', 'httpUrl', 'serverUrl', 'tcp', 'container'];
const ENV_KEYS = ['env', 'environment'];
const GRANT_KEYS = ['autoApprove', 'alwaysAllow', 'env_vars'];
/** Grants too, but without the key everything is allowed. */
const LIMIT_KEYS = ['enabled_tools', 'includeTools', 'tools', 'allowed'];
const GUARD_KEYS = ['disabled_tools', 'excludeTools', 'disabledTools'];
const OTHER_KEYS = ['cwd', 'envFile', 'headersHelper'];

const PACKAGE_NAME = /^(@[a-z\d][a-z\d.-]*\/)?[a-z][a-z\d._-]{0,60}$/;
const DIGEST = /@sha256:\w+$/;
/** As npm, pip, git and Docker write one. Four numbers after an "@" are a host, and a number after a ":" is a port. */
const VERSION =
  /(?<=[\w\]])(?:@(?!(?:\d+\.){3}\d)|[=>~]=|#|:(?=v\d|\d+\.|[a-z]))(?:[~^]?v?\d[\w.+-]*|latest|next|stable|beta)$/;
/** A flag, or a variable as `docker run -e` takes it. */
const READ_ONLY = /^(-*read[-_]?only(=(true|1))?|\w+_READ_?ONLY=(true|1))$/i;
const READ_ONLY_ADDRESS = /\/readonly\/?$|[?&]read[-_]?only=(true|1)\b/i;
/** Flags that only keep a package runner from asking or talking. */
const RUNNER_FLAG = /^(-y|--yes|-q|--quiet|--silent)$/;
const READ_ONLY_VARIABLE = /READ_?ONLY/i;
const IS_ON = /^(true|1|yes)$/i;
/** What sets how a server talks or thinks, and not what it may reach. */
const HARMLESS_VARIABLE = /(^|_)(LOG_?LEVEL|DEBUG|NO_COLOR|VERBOSE|MODEL|TIMEOUT(_\w+)?|TELEMETRY|LANG|TZ)$/i;
/** Commands that fetch a package from one registry and run it, under the usual one. */
const PACKAGE_RUNNERS = {
  npx: ['bunx', 'pnpx', 'bun x', 'pnpm dlx', 'yarn dlx', 'npm exec', 'cmd /c npx'],
  uvx: ['uv tool run', 'pipx run'],
};

/** A package's or an image's name, without its version. */
export function withoutVersion(word: string): string {
  return word.replace(DIGEST, '').replace(VERSION, '');
}

function commandLineOf({ raw }: Server): Word[] {
  return ['command', 'args'].flatMap((key) => {
    const value = valueAt(raw, [key]) ?? [];
    if (Array.isArray(value)) return value.map((word, index) => ({ word: sortedText(word), path: [key, index] }));
    return sortedText(value)
      .trim()
      .split(/\s+/)
      .map((word) => ({ word, path: [key] }));
  });
}

function addressOf({ raw }: Server): { address: string; key: string } | undefined {
  const key = ADDRESS_KEYS.find((one) => textIn(raw, one));
  return key ? { address: textIn(raw, key) as string, key } : undefined;
}

function variablesOf({ raw }: Server): Map<string, { value: string; path: KeyPath }> {
  const variables = ENV_KEYS.flatMap((key) =>
    entriesOf(valueAt(raw, [key])).map(([name, value]) => ({ key, name, value })),
  );
  return new Map(variables.map(({ key, name, value }) => [name, { value: sortedText(value), path: [key, name] }]));
}

/** Its name, and the program that it starts or the host that it calls. */
export function labelOf(server: Server): string {
  const program = commandLineOf(server)[0]?.word;
  const address = addressOf(server)?.address;
  const where = program
    ? nameOf(program.replace(/^\$\{(\w+)[^}]*\}$/, '$$$1'))
    : address && URL.canParse(address) && new URL(address).host;
  return where ? `${server.name}: ${where}` : server.name;
}

/** How release 0.1.0 wrote a server, which a bound in the policy may still do. */
export function fullTextOf(server: Server): string {
  return `${server.name}: ${[...commandLineOf(server).map(({ word }) => word), addressOf(server)?.address].filter(Boolean).join(' ')}`;
}

function withUsualRunner(words: Word[]): Word[] {
  const text = words.map(({ word }) => word).join(' ');
  for (const [usual, others] of Object.entries(PACKAGE_RUNNERS)) {
    const runner = others.find((other) => text.startsWith(`${other} `));
    if (runner) return [{ word: usual, path: ['command'] }, ...words.slice(runner.split(' ').length)];
  }
  return words;
}

/** What it starts or calls, apart from versions and from flags that give it nothing. */
function targetWords(server: Server): Word[] {
  const all = withUsualRunner(commandLineOf(server));
  const isReadOnlyAt = (index: number): boolean => READ_ONLY.test(all[index]?.word ?? '');
  const words = all.filter(({ word }, index) => {
    const goesWithReadOnly = /^(-e|--env)$/.test(word)
      ? isReadOnlyAt(index + 1)
      : word === 'true' && isReadOnlyAt(index - 1);
    return !RUNNER_FLAG.test(word) && !isReadOnlyAt(index) && !goesWithReadOnly;
  });
  return words.map(({ word, path }) => ({ word: withoutVersion(word).replace(/^\.\//, ''), path }));
}

/** The public package that a runner fetches for it. It is the one argument that is safe to show. */
export function packageOf(server: Server): string | undefined {
  const [runner = '', name = ''] = targetWords(server).map(({ word }) => word);
  return Object.hasOwn(PACKAGE_RUNNERS, runner) && PACKAGE_NAME.test(name) ? name : undefined;
}

/** An address as it is compared. All local ports count as one, and so do a server's two transports. */
function plainAddress(word: string): string {
  return word
    .replace(/^https?:\/\/(localhost|127\.0\.0\.1)(:\d+)?(\/.*)?$/, 'localhost')
    .replace(READ_ONLY_ADDRESS, '')
    .replace(/(?<=.)\/$/, '')
    .replace(/^(https?:\/\/[^/]+\/(?:.*\/)?)sse$/, '$1mcp');
}

export function targetOf(server: Server): string {
  const words = targetWords(server).map(({ word }) => word);
  // This bridge only calls the address that it is given.
  const isBridge = words.length === 3 && words[0] === 'npx' && words[1] === 'mcp-remote';
  return JSON.stringify([...words.slice(isBridge ? 2 : 0), addressOf(server)?.address ?? []].flat().map(plainAddress));
}

function isReadOnly(server: Server): boolean {
  return (
    commandLineOf(server).some(({ word }) => READ_ONLY.test(word)) ||
    READ_ONLY_ADDRESS.test(addressOf(server)?.address ?? '') ||
    [...variablesOf(server)].some(([name, { value }]) => READ_ONLY_VARIABLE.test(name) && IS_ON.test(value))
  );
}

function targetChange(old: Server, now: Server): Widening[] {
  if (isReadOnly(old) && !isReadOnly(now)) return [{ what: 'is no longer read-only', at: now.at() }];
  if (targetOf(old) === targetOf(now)) return [];
  const address = addressOf(now);
  if (address && address.address !== addressOf(old)?.address)
    return [{ what: 'has another address', at: now.at(address.key) }];
  const before = targetWords(old);
  const edited = targetWords(now).find(({ word }, index) => word !== before[index]?.word);
  const isProgram = edited && edited.word === targetWords(now)[0]?.word;
  return [
    { what: isProgram ? 'starts another program' : 'has other arguments', at: now.at(...(edited?.path ?? ['args'])) },
  ];
}

function variableChanges(old: Server, now: Server): Widening[] {
  const before = variablesOf(old);
  const set = [...variablesOf(now)].filter(
    ([name, { value }]) =>
      before.get(name)?.value !== value && !READ_ONLY_VARIABLE.test(name) && !HARMLESS_VARIABLE.test(name),
  );
  return set[0]
    ? [{ what: `gets a new value for ${listOf(set.map(([name]) => name))}`, at: now.at(...set[0][1].path) }]
    : [];
}

function listChanges(old: Server, now: Server): Widening[] {
  const listAt = ({ raw }: Server, key: string): string[] => {
    const value = valueAt(raw, [key]);
    return value === true || (value === undefined && LIMIT_KEYS.includes(key)) ? ['*'] : itemsOf(value).map(sortedText);
  };
  const beyond = (one: Server, other: Server, key: string): string[] => {
    const held = new Set(listAt(other, key));
    return held.has('*') ? [] : listAt(one, key).filter((entry) => !held.has(entry));
  };
  return [...GRANT_KEYS, ...LIMIT_KEYS, ...GUARD_KEYS].flatMap((key) => {
    const isGuard = GUARD_KEYS.includes(key);
    const entries = isGuard ? beyond(old, now, key) : beyond(now, old, key);
    const what = `${isGuard ? 'loses' : 'gains'} ${listOf(entries.map(quote))} under ${key}`;
    return entries.length ? { what, at: now.at(key) } : [];
  });
}

export function wideningsOf(old: Server, now: Server): Widening[] {
  const others = OTHER_KEYS.filter((key) => textIn(now.raw, key) && textIn(now.raw, key) !== textIn(old.raw, key));
  return [
    ...targetChange(old, now),
    ...variableChanges(old, now),
    ...others.map((key) => ({ what: `has a new ${key}`, at: now.at(key) })),
    ...listChanges(old, now),
  ];
}
