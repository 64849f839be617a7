import type { Change } from '../../change/change.js';
import { isSourceCode } from '../../change/file-kinds.js';
import { takesEffect } from '../../change/in-effect.js';
import { groupBy, mapConcurrently, oncePer } from '../../collections.js';
import { nameOf } from '../../paths.js';
import type { Detector } from '../detector.js';
import { roleOf } from '../roles.js';
import { CLUES } from './clues.js';
import type { DangerKind } from './forms.js';
import type { DangerousStatement } from './read.js';

/** Scripts and settings. A name with no extension may be either, as a Makefile is. */
const RUNS_OR_CONFIGURES =
  /\.(ya?ml|jsonc?|toml|ini|cfg|conf|config|properties|gradle|tf|mk|bat|cmd|psm1|fish|env|dockerfile)$|^\.?[^.]+$|^(\.env|Dockerfile)\./i;
/** A list of what is forbidden, or the dump of a schema, which first drops what it then creates. */
const ONLY_LISTS = /(deny|block|black)[-_]?list|(^|\/)db\/\w*structure\.sql$/i;

function mayHoldDangers(path: string, change: Change): boolean {
  const runs = isSourceCode(path) || RUNS_OR_CONFIGURES.test(nameOf(path));
  return runs && takesEffect(path) && change.isProduct(path) && !ONLY_LISTS.test(path);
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
      return statements.length ? [(await import('./tell.js')).dangerPoint(statements, title)] : [];
    },
  };
}
