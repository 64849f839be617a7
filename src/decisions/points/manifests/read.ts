import { isProductFile, isTestFile } from '../../../change/file-kinds.js';
import type { TextChange } from '../../../change/text-change.js';
import type { FileChange, TreeEntry } from '../../../git/snapshot.js';
import { conflictIn, decode, MAX_BYTES, type Read, unreadable } from '../../../parse/read.js';
import { type Source, wholeFile } from '../../../parse/source.js';
import { isOwnFile } from '../scope.js';
import { CARGO_TOML } from './cargo.js';
import { DOTNET_PROJECT } from './dotnet.js';
import { GO_MOD } from './go.js';
import type { Ecosystem, Manifest, ManifestFormat } from './manifest.js';
import { PACKAGE_JSON } from './npm.js';
import { PYPROJECT_TOML, REQUIREMENTS_TXT } from './python.js';
import { GEMFILE } from './ruby.js';

const FORMATS = [PACKAGE_JSON, REQUIREMENTS_TXT, PYPROJECT_TOML, GO_MOD, CARGO_TOML, GEMFILE, DOTNET_PROJECT];

/** Both versions of a manifest. A side on which the file is absent is undefined. */
export interface ManifestChange {
  path: string;
  ecosystem: Ecosystem;
  before?: Manifest;
  after?: Manifest;
}

export function manifestFormatOf(path: string): ManifestFormat | undefined {
  const format = FORMATS.find(({ files }) => files.test(path));
  // .NET's test and sample projects show which of the centrally listed packages are not shipped.
  const counts = format === DOTNET_PROJECT ? isProductFile(path) : format && isOwnFile(path) && !isTestFile(path);
  return counts ? format : undefined;
}

async function readSide(format: ManifestFormat, entry?: TreeEntry, source?: Source): Promise<Read<Manifest>> {
  if (entry?.kind !== 'file') return {};
  if (!source) return { problem: unreadable(wholeFile(entry.path), 'it is binary or UTF-16, not UTF-8 text') };
  if (Buffer.byteLength(source.text) > MAX_BYTES) return { problem: decode(entry.path, undefined, 'head').problem };
  const problem = conflictIn(source);
  return problem ? { problem } : format.read(source);
}

/** `text` is undefined for a file that was too large to load. */
export async function readManifestChange(
  format: ManifestFormat,
  file: FileChange,
  text: TextChange | undefined,
): Promise<{ manifest?: ManifestChange; unchecked?: string }> {
  const [before, after] = text
    ? await Promise.all([readSide(format, file.before, text.before), readSide(format, file.after, text.after)])
    : [{}, { problem: decode(file.path, undefined, 'head').problem }];
  const problem = after.problem ?? before.problem;
  if (!problem)
    return { manifest: { path: file.path, ecosystem: format.ecosystem, before: before.value, after: after.value } };
  if (!file.after || !isOwnFile(file.path)) return {};
  return { unchecked: `${after.problem ? '' : 'At the base, '}${problem.message}. Its dependencies were not checked.` };
}
