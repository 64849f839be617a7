// Files that are named for secrets, and hold no credential in a well-known form.
import type { Change } from '../change/change.js';
import { mapConcurrently } from '../collections.js';
import type { FileChange } from '../git/snapshot.js';
import type { Source } from '../parse/source.js';
import type { Detected } from './detector.js';
import { type Edit, firstLineDifference, movedPaths, placeOfFile, pointsForEdits } from './edits.js';

const PUBLIC_PEM = /^(\s*-----BEGIN (CERTIFICATE|(RSA )?PUBLIC KEY)-----[^-]+-----END [A-Z ]+-----)+\s*$/;

/** Programs load these by their name, so real values end up in them. */
const LOADED_ENV = /(^|\/)\.env$|local|prod|staging|secret|live/i;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|PWD|CREDENTIAL|DSN|SALT|PRIVATE/i;
const IN_A_PHRASE = /(^|[/_-])secret-[^/.]+\.\w+$/i;
/** Nothing, a placeholder, or where to look the value up. */
const NO_VALUE =
  /^(|true|false|<.*>|\$\{?\w+\}?)$|^(ref\+\w+|op):\/\/|(^|[-_])your[-_]|[-_]here$|^(change|replace)[-_]?me$|placeholder|x{5}/i;

/** An env file that no program loads by its name, and in which no value may be a secret. */
function holdsNoSecret({ path, text }: Source): boolean {
  if (!/\.env\b/.test(path) || LOADED_ENV.test(path)) return false;
  const isHarmless = (line: string): boolean => {
    const [, name, written = ''] = /^(?:export )?(\w+)(?:=|: )["']?([^"'#]*)["']?(?: *#.*)?$/.exec(line.trim()) ?? [];
    const value = written.trim();
    if (!name) return /^\s*(#|$)/.test(line);
    return NO_VALUE.test(value) || !(SECRET_NAME.test(name) || /[A-Za-z\d+]{20}|:[^/@]{1,200}@/.test(value));
  };
  return text.split('\n').every(isHarmless);
}

/** As in `blog/secret-garden.json`, the word only begins the name, and no key in the file is named for a secret. */
function onlyMentionsSecrets({ path, text }: Source): boolean {
  const keys = text.match(/^[\s{,-]*["']?[\w.-]+(?=["']? ?[:=])|kind\W+\w*Secret/gm) ?? [];
  return (
    IN_A_PHRASE.test(path) && !LOADED_ENV.test(path.replace(/secret(?=-)/i, '')) && !SECRET_NAME.test(String(keys))
  );
}

async function editOf(file: FileChange, change: Change): Promise<Edit> {
  const { path } = file;
  const harmless = (does: string): Edit => ({ path, does, at: placeOfFile(file), low: true });
  if (!file.after) return harmless('is a file of secrets, and is deleted');
  if (movedPaths(change).has(path)) return { path, does: 'becomes a file of secrets, by a move' };
  const text = await change.text(file);
  if (text?.after && PUBLIC_PEM.test(text.after.text)) return harmless('holds only certificates or public keys');
  if (text?.after && holdsNoSecret(text.after)) return harmless('holds settings or placeholders, and no secret');
  if (text?.after && onlyMentionsSecrets(text.after)) return harmless('has "secret" in its name, and holds none');
  const difference = text?.after && firstLineDifference(text);
  if (text?.after && !difference) return harmless('is a file of secrets, in which only comments change');
  const at = { path, line: difference && !difference.at.base ? difference.at.line : 1 };
  return { path, does: file.before ? 'is a file of secrets, and changes' : 'is a new file of secrets', at };
}

export async function findSecretFiles(files: FileChange[], change: Change): Promise<Detected[]> {
  return pointsForEdits(await mapConcurrently(files, (file) => editOf(file, change)));
}
