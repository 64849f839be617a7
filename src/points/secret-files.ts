// Files that are named for secrets, and hold no credential in a well-known form.
import type { Change } from '../change/change.js';
import type { TextChange } from '../change/text-change.js';
import { mapConcurrently, unique } from '../collections.js';
import type { FileChange } from '../git/snapshot.js';
import { nameOf } from '../paths.js';
import { listOf, shorten } from '../words.js';
import type { Detected } from './detector.js';
import { type Edit, firstLineDifference, movedPaths, placeOfFile, pointsForEdits } from './edits.js';
import { isProduction } from './infra/decisive.js';
import { PROTECTIVE } from './infra/setting.js';

const PUBLIC_PEM = /^(\s*-----BEGIN (CERTIFICATE|(RSA )?PUBLIC KEY)-----[^-]+-----END [A-Z ]+-----)+\s*$/;

/** Programs load these by their name, so real values end up in them. */
const LOADED_ENV = /(^|\/)\.env$|local|prod|staging|secret|live/i;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|PWD|CREDENTIAL|DSN|SALT|PRIVATE/i;
/** Bundlers write these into the page that every visitor gets. */
const PUBLISHED = /^(NEXT|EXPO|NUXT)_PUBLIC_(?!.*(SECRET|PASS|PRIVATE))/;
const IN_A_PHRASE = /(^|[/_-])secret-[^/.]+\.\w+$/i;
/** `vault-plugin-secrets-mail.yaml` is about a plugin. */
const MID_PHRASE = /\w-\w+-secrets?-[^/.]+\.\w+$/i;
/** Nothing, a placeholder, or where to look the value up. */
const NO_VALUE =
  /^(|<.*>|\$\{?\w+\}?|\{\{.*\}\}|[|>][-+]?)$|^(dummy|fake|this[-_]is[-_]not|not[-_]a)[-_a-z]*$|^(ref\+\w+|op):\/\/|(^|[-_])your[-_]|[-_]here$|^(change|replace)[-_]?me$|placeholder|x{5}/i;
const VARIABLE = /^(?:export |- )?["']?([\w.-]+)["']?(?: ?= ?|:(?: |$))(.*)/;
const VALUE = /^"(.*)",?(?: +#.*)?$|^'(.*)'(?: +#.*)?$|^(?:#.*)?$|^(.*?)(?: +#.*)?$/;
/** A long run that is not made of words, or a password in an address or a connection string. */
const OPAQUE =
  /(?<![A-Za-z\d+])(?!(?:[A-Z][a-z]{2,12}){3,6}(?![A-Za-z\d+]))[A-Za-z\d+]{20}|:[^/@]{1,200}@|\b(?:[Pp]assword|[Pp]wd|PWD|PASSWORD)=[^$;]/;
const OF_VARIABLES = /\.env\b|\.(ya?ml|json|toml|ini)$/;
const SWITCH = /^(true|false|[01])$/i;
const VERSION = /^v?\d+(\.\d+)+(-[a-z]+\.?\d*)?$/;

interface Variable {
  /** Absent on a line that sets none. */
  name?: string;
  value: string;
}

function variablesIn(lines: string[]): Variable[] {
  return lines.flatMap((line) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const [, name, rest = line.trim()] = VARIABLE.exec(line.trim()) ?? [];
    return { name, value: VALUE.exec(rest)?.slice(1).find(Boolean) ?? '' };
  });
}

function mayBeSecret({ name, value }: Variable): boolean {
  if (!name && /^\{\{.*\}\}$/.test(value)) return false;
  // A line of base64 can look like a name with no value.
  if (!name || value.startsWith('=') || OPAQUE.test(name)) return true;
  if (NO_VALUE.test(value) || SWITCH.test(value) || PUBLISHED.test(name)) return false;
  return SECRET_NAME.test(name) || OPAQUE.test(value);
}

/** An env file that no program loads by its name, and in which no value may be a secret. */
function holdsNoSecret(path: string, text: string): boolean {
  return /\.env\b/.test(path) && !LOADED_ENV.test(path) && !variablesIn(text.split('\n')).some(mayBeSecret);
}

/** As in `blog/secret-garden.json`, the word only begins the name, and no key in the file is named for a secret. */
function onlyMentionsSecrets(path: string, text: string): boolean {
  if (!IN_A_PHRASE.test(path) || LOADED_ENV.test(path.replace(/secret(?=-)/i, ''))) return false;
  return !SECRET_NAME.test(String(text.match(/^[\s{,-]*["']?[\w.-]+(?=["']? ?[:=])|kind\W+\w*Secret/gm)));
}

/**
 * Projects commit env files of plain settings too. There, a variable counts when it may be secret or guards something.
 * In any other file of secrets every value counts, unless it is only filled in later.
 */
function countsIn(path: string, variable: Variable): boolean {
  const { name = '', value } = variable;
  if (mayBeSecret(variable)) return true;
  if (NO_VALUE.test(value) || VERSION.test(value)) return false;
  if (PUBLISHED.test(name) && !SWITCH.test(value)) return isProduction(path);
  const holdsSettings =
    /\.env\b/.test(path) || (MID_PHRASE.test(path) && !LOADED_ENV.test(nameOf(path).replace(/secret/i, '')));
  return !holdsSettings || isProduction(path) || PROTECTIVE.test(name) || value.includes('://');
}

function editOfValues(path: string, text: TextChange): Pick<Edit, 'does' | 'low'> {
  const changed = variablesIn([...text.addedLines(), ...text.removedLines()].map((line) => line.text));
  const counted = changed.filter((variable) => countsIn(path, variable));
  if (!counted.length) return { does: 'changes only plain settings or placeholders', low: true };
  const names = unique(counted.flatMap(({ name = '' }) => (/^[A-Z]+(_[A-Z\d]+)+$/.test(name) ? shorten(name) : [])));
  return { does: `is a file of secrets, and changes${names.length ? ` ${listOf(names, 'and', 4)}` : ''}` };
}

async function editOf(file: FileChange, change: Change): Promise<Edit> {
  const { path } = file;
  const harmless = (does: string): Edit => ({ path, does, at: placeOfFile(file), low: true });
  if (!file.after) return harmless('is a file of secrets, and is deleted');
  const text = await change.text(file);
  const whole = { path, does: file.before ? 'is a file of secrets, and changes' : 'is a new file of secrets' };
  if (!text?.after) return whole;
  const content = text.after.text;
  if (PUBLIC_PEM.test(content)) return harmless('holds only certificates or public keys');
  if (holdsNoSecret(path, content)) return harmless('holds settings or placeholders, and no secret');
  if (onlyMentionsSecrets(path, content)) return harmless('has "secret" in its name, and holds none');
  if (movedPaths(change).has(path)) return { path, does: 'becomes a file of secrets, by a move' };
  const difference = firstLineDifference(text);
  if (!difference) return harmless('is a file of secrets, in which only comments change');
  const at = { path, line: difference.at.base ? 1 : difference.at.line };
  return { ...whole, at, ...(text.before && OF_VARIABLES.test(path) && editOfValues(path, text)) };
}

export async function findSecretFiles(files: FileChange[], change: Change): Promise<Detected[]> {
  return pointsForEdits(await mapConcurrently(files, (file) => editOf(file, change)));
}
