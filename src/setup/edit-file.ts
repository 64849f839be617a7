import {
  closeSync,
  existsSync,
  fchmodSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CannotRun } from '../errors.js';
import { DISK } from '../git/disk.js';
import { LOCK_SUFFIX } from '../git/work-tree.js';
import { readSource } from '../parse/read.js';
import { Source } from '../parse/source.js';

const LOCK_WAIT_MS = 10_000;

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

/** Where a path leads once its links are followed. A link in a repository must not steer a write out of it. */
function targetInside(root: string, path: string): string {
  const target = realPath(join(root, path));
  const [first] = relative(root, target).split(sep);
  if (first === '..' || first === '.git' || isAbsolute(relative(root, target)))
    throw new CannotRun(`${path} leads outside the repository's files.`);
  return target;
}

async function lock(path: string): Promise<number> {
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(10 + Math.random() * 30)) {
    try {
      return openSync(path, 'wx');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      if (Date.now() > deadline)
        throw new CannotRun(`${path} is in the way. If no other railcheck is running, remove it.`);
    }
  }
}

/** Puts what `edited` has more than `text` into the file's own bytes, whose encoding and line ends stay as they are. */
function splice(bytes: Buffer, text: string, edited: string): Buffer {
  let at = 0;
  while (at < text.length && text[at] === edited[at]) at++;
  const added = edited.length - text.length;
  // Back to the start of the line, where the same insertion can be placed without decoding anything.
  while (at > 0 && at < text.length && text[at - 1] !== '\n' && edited[at - 1] === edited[at - 1 + added]) at--;
  if (edited.slice(at + added) !== text.slice(at))
    throw new CannotRun('The edit would have changed what is there, so nothing was written.');
  const raw = bytes.toString('latin1');
  const ends = [...raw.matchAll(/\r\n?|\n/g)];
  const before = text.slice(0, at).split('\n');
  const end = ends[before.length - 2];
  const lineStart = end ? end.index + end[0].length : raw.startsWith('\xEF\xBB\xBF') ? 3 : 0;
  const offset = at === text.length ? bytes.length : lineStart + Buffer.byteLength(before.at(-1) as string);
  const insertion = edited.slice(at, at + added).replaceAll('\n', ends[0]?.[0] ?? '\n');
  return Buffer.concat([bytes.subarray(0, offset), Buffer.from(insertion), bytes.subarray(offset)]);
}

/**
 * Adds text to a file, or creates it. `edit` returns the text with one insertion, or undefined to leave it.
 * As git does, it writes a lock file and renames that, so parallel writers queue and a crash leaves the old file whole.
 */
export async function addToFile(
  root: string,
  path: string,
  edit: (source: Source, exists: boolean) => string | undefined,
): Promise<void> {
  const target = targetInside(root, path);
  const temporary = target + LOCK_SUFFIX;
  mkdirSync(dirname(target), { recursive: true });
  const descriptor = await lock(temporary);
  let written = false;
  try {
    const { value, problem } = await readSource(DISK, target);
    if (problem) throw new CannotRun(`${problem.message}. ${problem.help}`);
    const source = new Source(path, value?.text ?? '');
    const edited = edit(source, value !== undefined);
    if (edited === undefined) return;
    if (value) fchmodSync(descriptor, statSync(target).mode);
    writeFileSync(descriptor, value ? splice(readFileSync(target), source.text, edited) : edited, { flush: true });
    written = true;
  } finally {
    closeSync(descriptor);
    if (written) renameSync(temporary, target);
    else rmSync(temporary);
  }
}
