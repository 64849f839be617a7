// Whether the change also takes away what a test file tests.
import type { Change } from '../../../change/change.js';
import { isSourceCode, isTestFile } from '../../../change/file-kinds.js';
import { wordsOf } from '../../../change/in-effect.js';
import { mapConcurrently } from '../../../collections.js';
import type { Source } from '../../../parse/source.js';
import { folderOf, foldersAbove, nameOf } from '../../../paths.js';
import { phrasesOf, plainKey, stemOf, topicsOf } from '../files.js';
import { importsOf } from '../model/imports.js';
import type { TestFile } from '../model/test.js';
import { mentionsIn } from './text.js';

const DEFINITION =
  /^[ \t]{0,8}(?:(?:export|default|pub(?:\(crate\))?|public|private|protected|internal|static|sealed|partial|abstract|final|async) )*(?:function|class|def|func|fn|struct|module|interface|record|enum|(?<=^(?:export )?)(?:const|type)) (?:\([^)\n]{0,80}\) |self\.)?(\w+)/gm;

/** A method in Java or C#, which has no keyword. */
const METHOD =
  /^[ \t]{0,8}(?:(?:public|private|protected|internal|static|final|async|override|virtual) )+[\w<>[\],.?]+(?: [\w<>[\],.?]+){0,3}? (\w+)(?:<\w+>)?\(/gm;

const DROPPING_MIGRATION = /migrat.*[_-](drop|remove)[_-][^/]*$/i;
const MAX_MODULES = 200;
const MANIFEST = /\/(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|pom\.xml|composer\.json)$/;

/** The code that the change deletes, and does not put elsewhere. */
export interface GoneCode {
  /** Each file's stem, with its path. */
  modules: Map<string, string>;
  /** The stems of the files that lose a function or class and gain no line, and what new migrations are named to drop. */
  trimmed: Set<string>;
  /** Functions and classes. */
  names: Set<string>;
  /** The folders of packages that lose their manifest and some source code. */
  packages: Set<string>;
}

function definedIn(source: Source | undefined): string[] {
  const forms = /\.(java|cs)$/.test(source?.path ?? '') ? [DEFINITION, METHOD] : [DEFINITION];
  return forms.flatMap((form) => Array.from(source?.text.matchAll(form) ?? [], ([, name]) => name as string));
}

export async function readGoneCode(change: Change): Promise<GoneCode> {
  const files = change.files.filter(({ path }) => isSourceCode(path) && !isTestFile(path));
  const arrived = new Set(files.flatMap(({ path, before, after }) => (before ? [] : [after?.id, stemOf(path)])));
  const deleted = files.filter(
    ({ path, before, after }) => !after && !arrived.has(before?.id) && !arrived.has(stemOf(path)),
  );
  const defined = await mapConcurrently(files, async (file) => {
    const text = await change.text(file);
    const [old, now] = [new Set(definedIn(text?.before)), new Set(definedIn(text?.after))];
    const [added] = text?.addedLines() ?? [];
    return {
      stem: added || !file.after ? undefined : stemOf(file.path),
      lost: [...old].filter((name) => !now.has(name)),
      gained: [...now].filter((name) => !old.has(name)),
    };
  });
  const moved = new Set(defined.flatMap(({ gained }) => gained));
  const thinned = new Set(deleted.flatMap(({ path }) => foldersAbove(path)));
  const unpackaged = change.files.flatMap(({ path, after }) => (!after && MANIFEST.test(path) ? folderOf(path) : []));
  return {
    packages: new Set(unpackaged.filter((folder) => thinned.has(folder))),
    modules: new Map(deleted.map(({ path }) => [stemOf(path), path])),
    trimmed: new Set([
      ...defined.flatMap(({ stem, lost }) => (stem && lost.some((name) => !moved.has(name)) ? stem : [])),
      ...change.files.flatMap(({ path, before }) => (!before && DROPPING_MIGRATION.test(path) ? phrasesOf(path) : [])),
    ]),
    names: new Set(defined.flatMap(({ lost }) => lost).filter((name) => !moved.has(name))),
  };
}

/** A test can import only code of its own kind: `cart.sh` is not the `cart` of a JavaScript test. */
function familyOf(path: string): string {
  const ending = path.slice(path.lastIndexOf('.') + 1);
  if (/^([cm]?[jt]sx?|vue|svelte|astro)$/.test(ending)) return 'js';
  return /^(sh|bash|bats)$/.test(ending) ? 'sh' : ending.replace(/^(kt|groovy|scala)$/, 'java').replace(/^exs$/, 'ex');
}

export function subjectIsGone(file: TestFile, gone: GoneCode): boolean {
  const { path, text } = file.source;
  if (foldersAbove(path).some((folder) => gone.packages.has(folder))) return true;
  const isGoneModule = (stem: string): boolean => {
    const module = gone.modules.get(stem);
    return module !== undefined && (familyOf(module) === familyOf(path) || text.includes(nameOf(module)));
  };
  // `test_sasl.rb` goes with `sasl_authentication.rb`.
  const topics = topicsOf(path);
  const isOnTopic = ([stem, module]: [string, string]): boolean =>
    topics.length > 0 && topics.every((word) => topicsOf(module).includes(word)) && isGoneModule(stem);
  if ([...gone.modules].slice(0, MAX_MODULES).some(isOnTopic)) return true;
  const imports = importsOf(file);
  const imported = new Set(imports.flatMap(({ names }) => names));
  // A name of one word, such as "get", turns up in tests of anything.
  const isGoneName = (name: string): boolean =>
    (gone.names.has(name) || isGoneModule(plainKey(name))) &&
    (wordsOf(name).length > 1 || imported.has(name) || plainKey(name) === stemOf(path));
  const stems = [stemOf(path), ...phrasesOf(path), ...imports.map(({ stem }) => stem)];
  return gone.trimmed.has(stemOf(path)) || stems.some(isGoneModule) || [...mentionsIn(file).keys()].some(isGoneName);
}
