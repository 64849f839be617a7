import type { core } from 'zod/mini';
import { type Document, entriesOf, isRecord, type KeyPath } from '../parse/document.js';
import { invalid, type Problem } from '../parse/problem.js';
import { listOf, nearMiss, quote, suggest } from '../words.js';
import { type PolicyFile, policySchema } from './schema.js';
import type { Vocabulary } from './vocabulary.js';

const TYPES: Record<string, string> = {
  array: 'a list, such as ["a", "b"]',
  object: 'keys and values',
  record: 'keys and values',
  string: 'text',
  boolean: 'true or false',
  number: 'a positive whole number',
  int: 'a positive whole number',
};

const GROUPS = ['agents', 'decisions', 'caps', 'approvals', 'rules'];

/** A key with nothing after it, as when its lines are commented out, is not set. */
function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    entriesOf(value).flatMap(([key, one]) => (one === null ? [] : [[key, withoutBlanks(one)]])),
  );
}

function keysAllowedAt(path: KeyPath, vocabulary: Vocabulary): string[] {
  let def: core.$ZodTypes['_zod']['def'] = policySchema(vocabulary)._zod.def;
  const enter = (schema: core.$ZodType): void => {
    def = (schema as core.$ZodTypes)._zod.def;
    if (def.type === 'optional') enter(def.innerType);
  };
  for (const key of path) {
    const { shape, element } = def as Partial<core.$ZodObjectDef & core.$ZodArrayDef>;
    enter((element ?? shape?.[key]) as core.$ZodType);
  }
  return 'shape' in def ? Object.keys(def.shape) : vocabulary.rules.map(({ id }) => id);
}

/** Besides a typo, the usual slips are a group in place of a rule, and a key that belongs one level down. */
function hintForKey(key: string, section: KeyPath, known: string[], vocabulary: Vocabulary): string {
  if (nearMiss(key, known)) return suggest(key, known);
  if (section.join() === 'rules') {
    const group = known.filter((id) => id.startsWith(`${key.split('/', 1)[0]}/`));
    return group.length ? suggest(key, group) : '"railcheck explain rules" lists the rules.';
  }
  const groups = [...GROUPS, ...vocabulary.sections.map((one) => one.key)];
  const home = section.length ? undefined : groups.find((one) => keysAllowedAt([one], vocabulary).includes(key));
  return home ? `Put it under "${home}".` : `Use ${listOf(known, 'or', known.length)}.`;
}

function explainIssue(issue: core.$ZodIssue, document: Document, vocabulary: Vocabulary): Problem[] {
  const path = issue.path as (string | number)[];
  if (issue.code === 'unrecognized_keys' || issue.code === 'invalid_key') {
    const [section, keys] = issue.code === 'invalid_key' ? [path.slice(0, -1), path.slice(-1)] : [path, issue.keys];
    const known = keysAllowedAt(section, vocabulary);
    return keys.map((key) =>
      invalid(
        document.atKey(...section, key),
        `the policy has no key ${quote([...section, key].join('.'))}`,
        hintForKey(String(key), section, known, vocabulary),
      ),
    );
  }
  const written = document.get(...path) ?? undefined;
  const name = path.join('.') || 'the policy';
  const message = written === undefined ? `the policy lacks ${name}` : `${name} cannot be ${quote(written)}`;
  let help = issue.message;
  if (issue.code === 'invalid_value')
    help =
      issue.values.length > 1 ? suggest(written, issue.values.map(String)) : `Write "${name}: ${issue.values.join()}".`;
  if (issue.code === 'invalid_type') help = `Use ${TYPES[issue.expected] ?? issue.expected}.`;
  if (issue.code === 'invalid_union' && path[0] === 'require')
    help = 'Write the whole dotted key and one value, such as "soe.max_fix_cycles: 5".';
  if (issue.code === 'too_big') help = `The limit is ${issue.maximum}.`;
  return [invalid(document.at(...path), message, help)];
}

export function validatePolicy(document: Document, vocabulary: Vocabulary): { file?: PolicyFile; problems: Problem[] } {
  const { data, error } = policySchema(vocabulary).safeParse(withoutBlanks(document.value));
  return { file: data, problems: error?.issues.flatMap((issue) => explainIssue(issue, document, vocabulary)) ?? [] };
}
