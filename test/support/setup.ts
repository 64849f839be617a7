import { execSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { scratch } from './repo.js';

export default function setup() {
  // CI names the committed dist/. Anywhere else the tests run a fresh build.
  if (!process.env.RAILCHECK_DIST) {
    execSync('npm run --silent bundle:quick', { stdio: 'inherit' });
    process.env.RAILCHECK_DIST = '.build/dist';
  }
  const folder = scratch();
  process.env.RAILCHECK_SCRATCH = folder;
  // Not rmSync: blocking here keeps vitest from seeing its last worker end.
  return () => rm(folder, { recursive: true, force: true });
}
