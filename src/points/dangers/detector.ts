import type { Change } from '../../change/change.js';
import { isSourceCode } from '../../change/file-kinds.js';
import { takesEffect } from '../../change/in-effect.js';
import { groupBy, mapConcurrently, oncePer, unique } from '../../collections.js';
import { nameOf } from '../../paths.js';
import { listOf } from '../../words.js';
import type { Detected, Detector } from '../detector.js';
import { MOST_RELATED } from '../point.js';
import { roleOf } from '../roles.js';
import { CLUES } from './clues.js';
import type { DangerKind } from './forms.js';
import type { DangerousStatement } from './read.js';

/** Scripts and settings. A name with no extension may be either, as a Makefile is. */
const RUNS_OR_CONFIGURES =
  /\.(ya?ml|jsonc?|toml|ini|cfg|conf|config|properties|gradle|tf|mk|bat|cmd|psm1|fish|env|dockerfile)$|^\.?[^.]+$|^(\.env|Dockerfile)\./i;
const DENY_LIST = /(deny|block|black)[-_]?list/i;

function mayHoldDangers(path: string, change: Change): boolean {
  const runs = isSourceCode(path) || RUNS_OR_CONFIGURES.test(nameOf(path));
  return runs && takesEffect(path) && change.isProduct(path) && !DENY_LIST.test(path);
}

/** `statements` are all those of one kind. The first file's are told, and the others' are related. */
function dangerPoint(statements: DangerousStatement[], title: string): Detected {
  const places = [...groupBy(statements, ({ at }) => at.path).values()].map((same) => {
    const does = unique(same.map((statement) => statement.does));
    const times = does.length === 1 && same.length > 1 ? `, in ${same.length} places` : '';
    return { at: (same[0] as DangerousStatement).at, label: `now ${listOf(does, 'and', 3)}${times}` };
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

/** The dangerous statements that a change adds. One that moved between files is not new. */
const addedDangers = oncePer(async (change: Change): Promise<DangerousStatement[]> => {
  const files = change.files.filter(({ path }) => mayHoldDangers(path, change));
  const changes = await mapConcurrently(files, async (file) => {
    const text = await change.text(file);
    const hasClue = [text?.after, text?.before].some((source) => source && source.text.search(CLUES) !== -1);
    return text && hasClue ? (await import('./read.js')).readDangerChange(text) : { added: [], removed: [] };
  });
  const moved = groupBy(
    changes.flatMap(({ removed }) => removed),
    (whole) => whole,
  );
  return changes.flatMap(({ added }) => added).filter(({ whole }) => !moved.get(whole)?.pop());
});

/** `title` starts the title of a log entry. */
export function dangerDetector(kind: DangerKind, title: string, advice: string): Detector {
  return {
    kind,
    impact: 'high',
    advice,
    // A migration's own point says what it destroys.
    reads: (path, change) => mayHoldDangers(path, change) && !(kind === 'danger.data' && roleOf(path) === 'migration'),
    async find(files, change) {
      const judged = new Set(files.map(({ path }) => path));
      const statements = (await addedDangers(change)).filter((one) => one.kind === kind && judged.has(one.at.path));
      return statements.length ? [dangerPoint(statements, title)] : [];
    },
  };
}
