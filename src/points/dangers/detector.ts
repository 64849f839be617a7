import type { Change } from '../../change/change.js';
import { isSourceCode } from '../../change/file-kinds.js';
import { mapConcurrently, oncePer } from '../../collections.js';
import { nameOf } from '../../paths.js';
import type { Detector } from '../detector.js';
import { roleOf } from '../roles.js';
import { CLUES } from './clues.js';
import type { DangerKind } from './forms.js';
import type { DangerousStatement } from './read.js';

/** Scripts and settings. A name with no extension may be either, as a Makefile is. */
const RUNS_OR_CONFIGURES =
  /\.(ya?ml|jsonc?|toml|ini|cfg|conf|config|properties|gradle|tf|mk|bat|cmd|psm1|fish|env|dockerfile)$|^\.?[^.]+$|^(\.env|Dockerfile)\./i;

/** Most changes have no clue to a danger in either version of any file, and load no more. */
const dangersOf = oncePer(async (change: Change): Promise<DangerousStatement[]> => {
  const files = change.files.filter(({ path }) => mayRun(path, change));
  const found = await mapConcurrently(files, async (file) => {
    const text = await change.text(file);
    return [text?.after, text?.before].some((source) => source && source.text.search(CLUES) !== -1) ? file : [];
  });
  const suspects = found.flat();
  return suspects.length ? (await import('./find.js')).addedDangers(suspects, change) : [];
});

function mayRun(path: string, change: Change): boolean {
  return (isSourceCode(path) || RUNS_OR_CONFIGURES.test(nameOf(path))) && change.isProduct(path);
}

/** `title` starts the title of a log entry. */
export function dangerDetector(kind: DangerKind, title: string, advice: string): Detector {
  return {
    kind,
    impact: 'high',
    advice,
    reads: mayRun,
    async find(files, change) {
      const judged = new Set(files.map(({ path }) => path));
      // A migration's own point says what it destroys.
      const isJudged = (path: string): boolean =>
        judged.has(path) && !(kind === 'danger.data' && roleOf(path) === 'migration');
      const statements = (await dangersOf(change)).filter((one) => one.kind === kind && isJudged(one.at.path));
      return statements.length ? [(await import('./tell.js')).dangerPoint(statements, title)] : [];
    },
  };
}
