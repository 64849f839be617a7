import { rmSync } from 'node:fs';
import { scratch } from './repo.js';

export default function setup() {
  const folder = scratch();
  process.env.RAILCHECK_SCRATCH = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
