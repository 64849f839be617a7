import { posix } from 'node:path';
import { once, oncePer } from '../collections.js';
import { foldersAbove, withSlashes } from '../paths.js';
import { wordsOf as looseWords, TextIndex } from './text-index.js';

/** What a log entry has to name. */
export type Subject =
  /** Named by its path, its name, or the nearest folder that holds `among`: all the files of the same point. */
  | { file: string; among?: string[] }
  /** Named by any of these spellings, as a whole word. */
  | { names: string[] }
  /** Spoken of, for points that a run's own state shows. */
  | { topic: RegExp };

/** A path or a package's name, taken whole: "p-retry" is not in "http-retry-client". */
const WORD = /[\w@./+-]+(?:\*\.[\w.]+)?/g;
const PLAIN = /^[\w@./+-]+$/;
const MAX_SEGMENTS = 32;

function trimEnds(word: string): string {
  let [start, end] = [0, word.length];
  while (end > start && './_+-'.includes(word[end - 1] as string)) end--;
  while (start < end && '/_+-'.includes(word[start] as string)) start++;
  return word.slice(word.startsWith('./') ? 2 : start, end);
}

/** Libraries that people write as "next.js". For the rest, only a capital tells "Retry.js" from a file. */
const DOT_JS =
  /(?<![\w./-])(?:([A-Z]\w{0,30}|next|nuxt|vue|three|express|react|moment|solid|ember)|\w{1,30})\.js\b(?![./]?\w)/g;
/** What was turned down in a sentence: "instead of left-pad or lodash". */
const TURNED_DOWN =
  /\b(?:instead of|rather than|as opposed to|in place of) (?:\w+ing |the |an? )?[^\s,;]+(?:,? (?:or|and) [^\s,;]+)?/gi;

/** Words of everyday prose that are also well-known packages. */
const EVERYDAY =
  'next|requests?|got|debug|open|config|log|time|retry|async|click|color|cache|path|url|events?|buffer|process|util|response|cookie|history|clone|test|build|schedule|moment|once|send|schema|queue|rich|black|sharp|express|bytes|image|base|state';
const PACKAGE_NOUN = 'lib|library|package|crate|gem|module|dependency|framework|middleware';
/** Such a word in its everyday sense: "the next release", "failed requests", but not "the requests library". */
const EVERYDAY_USE = new RegExp(
  `\\b(?:[Tt]he|[Aa]n?|[Ee]ach|[Ee]very|[Aa]ll|[Tt]h[ia][st]|[Oo]ur|its|their|no|some|many|per|one|[Ww]e|I|[Ii]t|they|[Ff]ailed|HTTP|API) (?:${EVERYDAY})(?![\\w@/-]|\\.\\w| (?:${PACKAGE_NOUN}))|\\bNext(?=,| [Ss]tep| time)`,
  'g',
);
/** A product's name in up to three words, such as "Tailwind CSS". */
const CAPITALISED = /(?<![\w./-])(?=([A-Z]\w{0,30}) ([A-Z]\w{0,30})(?: ([A-Z]\w{0,30}))?)/g;

/** The text as it speaks of packages. "Day.js" names dayjs, "Next.js" next, and "React Router" react-router. */
function withPackageNames(text: string): string {
  const kept = text.replace(TURNED_DOWN, ' ').replace(EVERYDAY_USE, ' ');
  const withJs = [...kept.matchAll(DOT_JS)].map(([written, name = '']) => `${written.replace('.', '')} ${name}`);
  const spaced = [...kept.matchAll(CAPITALISED)].map(
    ([, one, two, three = '']) => `${one}${two} ${one}-${two} ${one}-${two}-${three}`,
  );
  return [kept, ...withJs, ...spaced].join('\n');
}

function wordsOf(text: string): Set<string> {
  const words = new Set<string>();
  for (const [written] of text.replace(/\.\.\/|(?<!-)-{2,}(?=\w{1,60} )|\.{3}/g, ' ').matchAll(WORD)) {
    // "p-retry@6" names p-retry, and "react/react-dom" names both.
    const word = trimEnds(written.replace(/(?<=\w)@.*/, ''));
    words.add(word);
    if (written.endsWith('/') || written.endsWith('/.')) words.add(`${word}/`);
    // An absolute path names the file that it ends in.
    if (written.startsWith('/')) for (const tail of tails(word)) if (tail.includes('/')) words.add(tail);
    if (!/[@.]/.test(word) && word.indexOf('/') === word.lastIndexOf('/'))
      for (const part of word.split('/')) words.add(part);
  }
  return words;
}

/** "a/b/c", "b/c" and "c". */
function tails(path: string): string[] {
  const segments = path.split('/').slice(-MAX_SEGMENTS);
  return segments.map((_, index) => segments.slice(index).join('/'));
}

/** The nearest folder that holds all of the files. */
const folderOfAll = oncePer((files: string[]): string => {
  const folders = foldersAbove(files[0] ?? '').slice(-MAX_SEGMENTS);
  return folders.find((folder) => files.every((file) => file.startsWith(folder))) ?? '';
});

/** A folder's last segment alone is too common a word, so one at the root needs its slash: "migrations/". */
function spellingsOfFile(file: string, among = [file]): string[] {
  const folder = folderOfAll(among);
  const folders = tails(folder.slice(0, -1)).filter((tail) => tail.includes('/'));
  const globs = folders.map((tail) => `${tail}/*${posix.extname(file)}`);
  return [...tails(file), ...folders, ...globs, ...(folder && !folders.length ? [folder] : [])];
}

/** The last part of a long name, where it says too little: "api" is not google.golang.org/api. */
const GENERIC_PART =
  /^(?:api|core|sdk|client|server|cli|common|utils?|go|lib|types|errors|text|net|sync|crypto|time|tools|base|config|log|data|web|test)$/i;

function spellingsOfPackage([full = '', ...shorter]: string[]): string[] {
  const names = shorter.map((name) => (GENERIC_PART.test(name) ? full.split('/').slice(-2).join('/') : name));
  return [full, ...names].flatMap((name) => [name, name.replace(/\.js$/, 'js')]);
}

function standsIn(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1)) {
    const around = `${text[at - 1] ?? ' '}${text.slice(at + name.length, at + name.length + 2)}`;
    if (!/^[\w-]|^.([\w-]|[./]\w)/s.test(around)) return true;
  }
  return false;
}

/** Finds the first of the texts that holds a name, through an index, so that many names and texts stay linear. */
function nameFinder(written: string[]): (name: string) => number {
  const texts = written.map((text) => withSlashes(text.replaceAll('\\_', '_')).normalize().toLowerCase());
  const firstWith = new Map<string, number>();
  for (const [place, text] of texts.entries()) {
    for (const word of wordsOf(text)) if (!firstWith.has(word)) firstWith.set(word, place);
  }
  const loose = once(() => new TextIndex(texts));
  return (spelling) => {
    const name = spelling.normalize().toLowerCase();
    if (PLAIN.test(name)) return firstWith.get(name.endsWith('/') ? name : trimEnds(name)) ?? Infinity;
    const places = loose().candidates(looseWords(name));
    return places.find((place) => standsIn(texts[place] as string, name)) ?? Infinity;
  };
}

/** Finds the first of `entries` that names a subject. What an entry lists as alternatives names nothing. */
export function coverageOf<Entry extends { text: string; coverText?: string }>(
  entries: Entry[],
): (subject: Subject) => Entry | undefined {
  const texts = entries.map(({ text, coverText }) => coverText ?? text);
  // "Contract tests instead of a.test.js" explains why that file goes, while "instead of left-pad" adds no left-pad.
  const [files, names] = [once(() => nameFinder(texts)), once(() => nameFinder(texts.map(withPackageNames)))];
  return (subject) => {
    if ('topic' in subject) return entries[texts.findIndex((text) => subject.topic.test(text))];
    if ('file' in subject) return entries[Math.min(...spellingsOfFile(subject.file, subject.among).map(files()))];
    const spellings = spellingsOfPackage(subject.names);
    return entries[Math.min(...spellings.map(names()))];
  };
}
