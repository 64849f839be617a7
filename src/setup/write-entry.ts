import { mkdirSync } from 'node:fs';
import { CannotRun } from '../errors.js';
import { logPathsOf } from '../facts/facts.js';
import { DISK } from '../git/disk.js';
import { appendEntry } from '../logs/reader/append.js';
import { conflictIn } from '../parse/read.js';
import { nameOf } from '../paths.js';
import { DEFAULT_POLICY, type Policy } from '../policy/policy.js';
import { addToFile, writablePath } from './edit-file.js';
import { withLock } from './lock.js';

type NewEntry = Parameters<typeof appendEntry>[2];

/** "0007-" or "adr-7_", and not the start of a date. */
const RECORD_NUMBER = /^(adr[-_]?)?(\d{1,5})[-_](?!\d\d-\d\d)/i;

/** The next number after those in `names`, written as they write it, and the decision's first words. */
function nextRecordName(names: string[], decision: string): string {
  const numbered = names.map((name) => RECORD_NUMBER.exec(name)).filter((match) => match !== null);
  const [, prefix = '', digits = '0000'] = numbered.sort((one, other) => Number(other[2]) - Number(one[2]))[0] ?? [];
  const words = decision.toLowerCase().match(/[a-z\d]+/g) ?? ['decision'];
  const number = String(Number(digits) + 1).padStart(digits.length, '0');
  return `${prefix}${number}-${words.slice(0, 8).join('-').slice(0, 60)}.md`;
}

async function append(root: string, path: string, entry: NewEntry): Promise<string> {
  await addToFile(root, path, (source) => {
    const conflict = conflictIn(source);
    if (conflict) throw new CannotRun(`${conflict.message}. ${conflict.help}`);
    return appendEntry(path, source.text, entry, logPathsOf(DEFAULT_POLICY).isRecord);
  });
  return path;
}

/** Adds an entry to `log`, a file or a folder of one-record files, and gives the path that it wrote to. */
export async function writeEntry(root: string, log: string, entry: NewEntry, policy: Policy): Promise<string> {
  if (!log.endsWith('/')) {
    if (/\.(md|markdown|txt|jsonl)$/i.test(log) || policy.isLog(log)) return append(root, log, entry);
    throw new CannotRun(`${log} is no Markdown or JSON-lines log.`);
  }
  const folder = writablePath(root, log);
  mkdirSync(folder, { recursive: true });
  // The folder is locked from choosing a number until the record that takes it is there.
  return withLock(`${folder}next`, async () => {
    const names = (await DISK.list(folder)).map(({ path }) => nameOf(path));
    return append(root, log + nextRecordName(names, entry.decision), entry);
  });
}
