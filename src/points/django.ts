// Django writes a migration for every edit of a model, even of a label. Such a one sends nothing to the database.
import type { Snapshot } from '../git/snapshot.js';
import { MAX_TREE_LENGTH, nodesOfType } from '../parse/blank.js';
import { readEntry } from '../parse/read.js';
import type { Source } from '../parse/source.js';
import { loadGrammar, type SyntaxNode } from '../parse/syntax.js';
import { folderOf } from '../paths.js';

/** A field's arguments that only forms, the admin site and Python code see. */
const NOT_STORED =
  /^(blank|choices|editable|error_messages|help_text|limit_choices_to|related_(query_)?name|validators|verbose_name)$/;
const ONLY_DESCRIBES = /^Alter(ModelOptions|ModelManagers)$/;

interface Operation {
  /** Its class, such as "AddField". */
  type: string;
  /** What the database keeps of each field that it defines, by "model.field". Empty for one that it takes over. */
  columns: Map<string, string>;
  /** Django adds a row for each permission that a model declares. */
  hasPermissions: boolean;
}

const partsOf = (node: SyntaxNode | null | undefined): SyntaxNode[] =>
  ((node?.namedChildren ?? []) as SyntaxNode[]).filter(({ type }) => type !== 'comment');
const bare = (node: SyntaxNode | null | undefined): string => node?.text.replace(/["'\s]|,(?=\s*[)\]])/g, '') ?? '';
const argumentsOf = (call: SyntaxNode | undefined): SyntaxNode[] => partsOf(call?.childForFieldName('arguments'));
const keywordOf = (argument: SyntaxNode): string => argument.childForFieldName('name')?.text ?? '';

function columnOf(field: SyntaxNode | undefined): string {
  const stored = argumentsOf(field).filter((one) => !NOT_STORED.test(keywordOf(one)));
  return field?.type === 'call' ? [bare(field.childForFieldName('function')), ...stored.map(bare).sort()].join() : '';
}

function operationOf(call: SyntaxNode): Operation {
  const type = /^migrations\.(\w+)$/.exec(call.childForFieldName('function')?.text ?? '')?.[1] ?? '';
  const given = new Map(argumentsOf(call).map((one) => [keywordOf(one), partsOf(one)[1]]));
  const fields = type === 'CreateModel' ? partsOf(given.get('fields')).map(partsOf) : [];
  if (given.has('model_name'))
    fields.push([given.get('new_name') ?? given.get('name'), given.get('field')] as SyntaxNode[]);
  const model = bare(given.get('model_name') ?? given.get('name')).toLowerCase();
  return {
    type,
    columns: new Map(fields.map(([name, field]) => [`${model}.${bare(name)}`, columnOf(field)])),
    hasPermissions: call.text.includes('permissions'),
  };
}

/** Undefined unless the file plainly lists them, once. */
async function operationsIn({ text }: Source): Promise<Operation[] | undefined> {
  if (text.length > MAX_TREE_LENGTH || text.match(/\boperations\b/g)?.length !== 1) return undefined;
  return (await loadGrammar('python'))(text, (root) => {
    const assignment = nodesOfType(root, 'assignment').find(({ firstChild }) => firstChild?.text === 'operations');
    const list = assignment?.childForFieldName('right');
    return list?.type === 'list' && !root.hasError ? partsOf(list).map(operationOf) : undefined;
  });
}

/** What the latest migration at the base that speaks of a field made of it. */
async function columnAtBase(key: string, folder: string, base: Snapshot): Promise<string | undefined> {
  const entries = (await base.list(folder)).filter(({ path }) => /^\d.*\.py$/.test(path.slice(folder.length)));
  const name = key.slice(key.indexOf('.') + 1);
  for (const entry of entries.sort((one, other) => other.path.localeCompare(one.path))) {
    const { value: source } = await readEntry(base, entry);
    if (source && !source.text.includes(`"${name}"`) && !source.text.includes(`'${name}'`)) continue;
    const operations = source && (await operationsIn(source));
    if (!operations) return undefined;
    const column = operations.findLast(({ columns }) => columns.has(key))?.columns.get(key);
    if (column !== undefined) return column;
  }
  return undefined;
}

/** Whether a new migration only merges others, or alters choices, labels and the like. */
export async function leavesDatabaseAlone(source: Source, base: Snapshot): Promise<boolean> {
  const { path, text } = source;
  // Most migrations plainly do more, and need no parsing.
  if (!/\(migrations\.Migration\):/.test(text) || /\bmigrations\.(?!Alter|Migration\b|swappable)|\bdef /.test(text))
    return false;
  const operations = await operationsIn(source);
  for (const { type, columns, hasPermissions } of operations ?? []) {
    if (ONLY_DESCRIBES.test(type) && !hasPermissions) continue;
    const [[key, column] = []] = columns;
    if (type !== 'AlterField' || !key || !column) return false;
    if (column !== (await columnAtBase(key, folderOf(path), base))) return false;
  }
  return operations !== undefined;
}
