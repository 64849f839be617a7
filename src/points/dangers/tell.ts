import { groupBy, unique } from '../../collections.js';
import { listOf } from '../../words.js';
import type { Detected } from '../detector.js';
import { MOST_RELATED } from '../point.js';
import type { DangerousStatement } from './read.js';

const NAMED = /^(drops the (?:table|column)|deletes every row of) (\S+)$/;

/** "drops the tables a and b and force-pushes" */
export function listDangers(dangers: { does: string }[]): string {
  const kinds = groupBy(unique(dangers.map(({ does }) => does)), (does) => NAMED.exec(does)?.[1] ?? does);
  const clauses = [...kinds].map(([verb, same]) => {
    if (same.length === 1) return same[0] as string;
    const names = same.map((does) => does.slice(verb.length + 1));
    return `${verb}${verb.startsWith('drops') ? 's' : ''} ${listOf(names, 'and', 4)}`;
  });
  return listOf(clauses, 'and', 3);
}

/** `statements` are all those of one kind. The first file's are told, and the others' are related. */
export function dangerPoint(statements: DangerousStatement[], title: string): Detected {
  const places = [...groupBy(statements, ({ at }) => at.path).values()].map((same) => {
    const does = unique(same.map((statement) => statement.does));
    const times = does.length === 1 && same.length > 1 ? `, in ${same.length} places` : '';
    return { at: (same[0] as DangerousStatement).at, label: `now ${listDangers(same)}${times}` };
  });
  const { at, label } = places[0] as (typeof places)[0];
  const files = places.map((place) => place.at.path);
  return {
    what: `${at.path} ${label}${files.length > 1 ? ` (with ${listOf(files.slice(1), 'and', 3)})` : ''}`,
    title: `${title} in ${listOf(files, 'and', files.length)}`,
    at,
    related: places.slice(1, MOST_RELATED + 1),
    files,
    covers: [files.map((file) => ({ file }))],
  };
}
