import type { Change } from '../../change/change.js';
import { isSourceCode } from '../../change/file-kinds.js';
import { mapConcurrently } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import type { Detector } from '../detector.js';
import { roleOf } from '../roles.js';

/** A part of every form in logic/guards.ts. */
const GUARD_CLUE =
  /_required|_exempt|AllowAn|Authorize|ermitAll|RolesAllowed|before_action|UseGuards|@Public|publicProcedure/;

async function mayGuard(file: FileChange, change: Change): Promise<boolean> {
  if (roleOf(file.path) === 'auth') return true;
  const text = await change.text(file);
  return [text?.after, text?.before].some((source) => source && GUARD_CLUE.test(source.text));
}

export const auth: Detector = {
  kind: 'auth',
  impact: 'high',
  advice: 'Check who gets in now, and to what.',
  reads: (path, change) => change.isProduct(path) && (roleOf(path) ? roleOf(path) === 'auth' : isSourceCode(path)),
  async find(files, change) {
    const guarding = (
      await mapConcurrently(files, async (file) => ((await mayGuard(file, change)) ? file : []))
    ).flat();
    return guarding.length ? (await import('../logic/find.js')).findLogic('auth', guarding, change) : [];
  },
};
