// A list of MCP servers as a setting.
import { isDeepStrictEqual } from 'node:util';
import { entriesOf, type KeyPath, valueAt } from '../../parse/document.js';
import type { LocateBelow, Row, RowEntry } from '../../settings/row.js';
import { grants, type Scale, type Standing } from '../../settings/scale.js';
import { listOf, quote } from '../../words.js';
import { fullTextOf, labelOf, packageOf, type Server, targetOf, type Widening, wideningsOf } from './server.js';

/** A map from name to definition, or a list of such maps and of the names of servers that are defined elsewhere. */
function serverEntries(raw: unknown, at: LocateBelow, above: KeyPath = []): RowEntry[] {
  if (Array.isArray(raw)) return raw.flatMap((one, index) => serverEntries(one, at, [...above, index]));
  const definitions: [string, unknown][] = typeof raw === 'string' ? [[raw, {}]] : entriesOf(raw);
  return definitions.flatMap(([name, definition]): RowEntry[] => {
    if (valueAt(definition, ['disabled']) === true || valueAt(definition, ['enabled']) === false) return [];
    const server: Server = { name, raw: definition, at: (...below) => at(...above, name, ...below) };
    return [[labelOf(server), [...above, name], server]];
  });
}

function serversOf({ items }: Standing): [string, Server][] {
  return [...(items ?? [])] as [string, Server][];
}

/** Each server of `to`, with the one that it was: under its name, or else the one that starts the same thing. */
function paired(from: Standing, to: Standing): { entry: string; server: Server; old?: Server }[] {
  const byName = new Map(serversOf(from).map(([, server]) => [server.name, server]));
  const byTarget = new Map(serversOf(from).map(([, server]) => [targetOf(server), server]));
  return serversOf(to).map(([entry, server]) => ({
    entry,
    server,
    old: byName.get(server.name) ?? (entry === server.name ? undefined : byTarget.get(targetOf(server))),
  }));
}

function widening(from: Standing, to: Standing): string[] {
  // A bound in the policy has only text: a server's name, its label, or all of its command.
  if (!to.items) return grants().widening(from, to);
  if (from.items)
    return paired(from, to).flatMap(({ entry, server, old }) => (!old || wideningsOf(old, server).length ? entry : []));
  const bound = new Set(from.value as string[]);
  return serversOf(to).flatMap(([entry, server]) =>
    [server.name, entry, fullTextOf(server)].some((text) => bound.has(text)) ? [] : entry,
  );
}

const SERVERS: Scale = {
  ...grants(),
  topic: 'servers',
  widening,
  unranked: (from, to) =>
    paired(from, to).flatMap(({ entry, server, old }) =>
      old && !isDeepStrictEqual([old.name, old.raw], [server.name, server.raw]) ? entry : [],
    ),
  explain(from, to) {
    const pairs = paired(from, to);
    const added = pairs.filter(({ old }) => !old);
    const gained: Widening[] = added.slice(0, 1).map(({ server }) => ({
      what: `gains ${listOf(added.map(({ entry, server }) => quote(`${entry} ${packageOf(server) ?? ''}`.trim())))}`,
      at: server.at(),
    }));
    const altered = pairs.flatMap(({ server, old }) => {
      const changes = old ? wideningsOf(old, server) : [];
      const what = `changes ${quote(server.name)}, which ${listOf(changes.map((one) => one.what))}`;
      return changes[0] ? { what, at: changes[0].at } : [];
    });
    const all = [...gained, ...altered];
    return {
      what:
        all
          .slice(0, 5)
          .map(({ what }) => what)
          .join('; it ') + (all.length > 5 ? `; and ${all.length - 5} more` : ''),
      at: all[0]?.at,
    };
  },
};

export function servers(key = 'mcpServers'): Row {
  return { key, scale: SERVERS, entries: (raw, at) => serverEntries(raw, at), secret: true };
}
