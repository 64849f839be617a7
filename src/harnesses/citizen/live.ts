import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { DISK } from '../../git/disk.js';
import { itemsOf } from '../../parse/document.js';
import { asFolder, withSlashes } from '../../paths.js';
import type { Settings } from '../../settings/layers.js';
import { readCitizenJson } from './files.js';
import { resolveCitizen } from './resolve.js';

function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** Model Citizen as it resolves on this machine, from the real home folder and environment. */
export async function resolveLive(): Promise<Settings> {
  const { env } = process;
  const user = join(homedir(), '.config', 'agent-harness', 'config.json');
  const named = (path: string | undefined): string | undefined => (path ? resolve(expandHome(path)) : undefined);
  const listed = itemsOf((await readCitizenJson(DISK, user)).value?.get('primitive_roots'));
  const roots = listed
    .filter((root) => typeof root === 'string')
    .map(expandHome)
    .filter(isAbsolute);
  return resolveCitizen(DISK, {
    user,
    env,
    project: named(env.HARNESS_PROJECT_CONFIG),
    session: named(env.HARNESS_SESSION_CONFIG),
    roots: roots.map((root) => asFolder(withSlashes(resolve(root)))),
    envAt: (variable) => ({ path: `$${variable}`, line: 1 }),
  });
}
