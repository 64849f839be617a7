import type { Change } from '../change/change.js';
import type { TextChange } from '../change/text-change.js';
import { unique } from '../collections.js';
import type { FileChange } from '../git/snapshot.js';
import { scanOutComments, withoutComments } from '../parse/blank.js';
import { grammarOf } from '../parse/grammars.js';
import type { Location, Source } from '../parse/source.js';
import { listOf, matchesOf } from '../words.js';
import { readDangerChange } from './dangers/read.js';
import { rollbackLines } from './dangers/rollback.js';
import { listDangers } from './dangers/tell.js';
import { type Detected, isSubmodule } from './detector.js';
import { leavesDatabaseAlone } from './django.js';
import { type Edit, editsOf, firstLineDifference, movedPaths, pointsForEdits } from './edits.js';
import { readLogicChange } from './logic/read.js';
import { isPartOfSweep } from './logic/sweeps.js';

const VERSIONED = /\.(sql|cql|xml)$|(migrat\w+|versions|changelog)\/.*\d/i;
const MIGRATES =
  /\b(?:def|function|func|fn|void|async|const|exports\.) ?(?:up|down|upgrade|downgrade|change)\b|^[ \t]*(?:up|down) ?[(:]|(?:[(.:<] ?|extends |implements |use )[\w.:\\]*Migration(?:Interface)?\b(?! \w{3})|\b(?:create|alter|drop)[\s_]?table\b(?! if not exists \W*\w*migrations)|changeSet/im;

/** In Python and Ruby, whose helpers often hold SQL too. */
const DECLARES = /^\s*(def (self\.)?(up|upgrade|change|migrate|forwards?)\b|class (Migration\(|.*::Migration\b))/m;
const STATEMENT = /\b(select|insert|update|delete|alter|create|drop|truncate|rename|remove|add)\b/i;

/** Helpers and runners live beside migrations. One with no version in its name has to look like a migration. */
function isMigration({ path }: FileChange, text: TextChange | undefined): boolean {
  const shape = /\.(py|rb)$/.test(path) ? DECLARES : MIGRATES;
  return VERSIONED.test(path) || !text || shape.test((text.after ?? text.before)?.text ?? '');
}

/** What a new migration builds, in SQL or in the usual libraries. The last group is the table or the column. */
const BUILDS: [form: RegExp, does: string][] = [
  [
    /\b(?:create[ _]?table(?: if not exists)?|Schema::create)(?:\(\s{0,40}(?:name: )?| ):?["'`[]?(?:\w+["`\]]?\.["`[]?)?(\w+)/gi,
    'creates the table',
  ],
  [
    /\b(?:alter table(?: if exists| only)*|add_?column|alter_column|change_column\w*|Schema::table)(?:\(\s{0,40}| ):?["'`[]?(?:\w+["`\]]?\.["`[]?)?(\w+)(?![\w:(])/gi,
    'alters the table',
  ],
  [/\bCreateModel\(\s{0,40}name=["'](\w+)/g, 'creates the model'],
  [/\b(?:Add|Alter|Rename)(?:Field|Index|Constraint)\w*\(\s{0,40}model_name=["'](\w+)/g, 'alters the model'],
];

async function firstBuilt(
  source: Source,
  isRollback: (line: number) => boolean,
): Promise<{ does: string; at: Location } | undefined> {
  const code = await withoutComments(source);
  for (const [form, does] of BUILDS) {
    const found = matchesOf(form, code).filter(({ index }) => !isRollback(source.lineOf(index)));
    const names = unique(found.map(([, name]) => name as string));
    if (found[0])
      return {
        does: `${does}${names.length > 1 ? 's' : ''} ${listOf(names, 'and', 4)}`,
        at: source.atLine(source.lineOf(found[0].index)),
      };
  }
  return undefined;
}

/** A program's migration that is only kept compiling, as when a library is renamed all over. Its statements stay. */
async function isOnlyKeptUp(text: TextChange, change: Change): Promise<boolean> {
  const lines = [...text.addedLines(), ...text.removedLines()];
  // Logic is read without its sentences, which in a migration may be data.
  const mayBeData = lines.some((line) => STATEMENT.test(line.text) || /["'`]\p{Lu}\p{Ll}*[,.:!]? /u.test(line.text));
  if (mayBeData || !grammarOf(text.after?.path ?? '')) return false;
  const { before, after, difference } = await readLogicChange(text);
  return !difference || isPartOfSweep(before, after, change, STATEMENT);
}

/** Nothing but an empty transaction, or the empty functions with which Alembic merges two branches. */
function isEmpty(source: Source): boolean {
  const code = scanOutComments(source);
  if (source.path.endsWith('.sql')) return /^BEGIN;\s*COMMIT;$/i.test(code.trim());
  return (
    /^down_revision\b.*= *[([]/m.test(code) && /\ndef upgrade\(.*\s+pass\s+def downgrade\(.*\s+pass\s*$/.test(code)
  );
}

/** Lost data weighs most, then rewritten history. */
async function judge({ path }: FileChange, text: TextChange, change: Change): Promise<Omit<Edit, 'path'>> {
  if (movedPaths(change).has(path))
    return { does: 'is a migration that moves or is renamed, and so may run again', weight: 2 };
  if (!text.after) return { does: 'is a migration that is already on the base branch, and is deleted', weight: 2 };
  const isRollback = rollbackLines(text.after);
  const { added } = await readDangerChange(text);
  const losses = added.filter(({ kind, at }) => kind === 'danger.data' && !isRollback(at.line));
  const destroys = listDangers(losses);
  if (!text.before) {
    if (isEmpty(text.after) || (await leavesDatabaseAlone(text.after, change.base)))
      return { does: 'is a new migration that changes nothing in the database', low: true };
    const effect = losses[0] ? { does: destroys, at: losses[0].at } : await firstBuilt(text.after, isRollback);
    return {
      does: `is a new migration${effect ? ` that ${effect.does}` : ''}`,
      at: effect?.at,
      weight: losses[0] ? 3 : Number(Boolean(effect)),
    };
  }
  // Such a file sums the migrations up, so one that comes with it says more.
  if (/\/(latest|schema|structure)\.sql$/i.test(path) && !destroys) return { does: 'changes the schema', weight: -1 };
  if (await isOnlyKeptUp(text, change)) return { does: 'is a migration, and does what it did', low: true };
  // Some tools keep all their migrations, or a list of them, in one file.
  const [removed] = text.removedLines();
  if (!removed && !destroys && /\/migrations\.\w+$/.test(path))
    return { does: 'gains a migration', at: firstLineDifference(text)?.at };
  // In SQL even a comment counts: most tools keep a checksum of what they ran.
  const [edited] = text.addedLines();
  const at = losses[0]?.at ?? firstLineDifference(text)?.at ?? (edited && text.after.atLine(edited.line));
  return {
    does: `edits a migration that is already on the base branch${destroys && `, and now ${destroys}`}`,
    at,
    // One with no version in its name may only keep track of the others.
    weight: losses[0] ? 4 : VERSIONED.test(path) ? 2 : -1,
  };
}

/** A change's migrations are one decision, however many files and dialects they take. */
export async function findMigrations(files: FileChange[], change: Change): Promise<Detected[]> {
  const texts = await Promise.all(
    files.map((file) => (VERSIONED.test(file.path) || isSubmodule(file) ? undefined : change.text(file))),
  );
  const migrations = files.filter((file, index) => isMigration(file, texts[index]));
  const edits = await editsOf(migrations, change, (file, text) => judge(file, text, change));
  return pointsForEdits(edits);
}
