// GitLab's pipeline: its file and the local ones that it includes, with `extends`, merge keys and `!reference` resolved.
import { cached } from '../collections.js';
import { type Document, entriesOf, isRecord, itemsOf, type KeyPath, textIn, valueAt } from '../parse/document.js';
import { resolveInside } from '../paths.js';
import { environmentOf, recordOf, textOf, textsByKey, textsOf } from './values.js';
import type { Job, Step, Workflow } from './workflow.js';

const KEYWORDS = new Set(
  'default include stages variables workflow image services cache before_script after_script spec'.split(' '),
);
/** GitLab's own limits are 11 for `extends` and 10 for `!reference`. */
const MAX_LEVELS = 11;
const MAX_LINES = 2000;

/** A key's value, and where it is written. */
interface Field {
  value: unknown;
  document: Document;
  path: KeyPath;
}
type Fields = Map<string, Field>;

/** The local files that a pipeline file includes. One named by a glob is not followed. */
export function includesOf(document: Document): string[] {
  return [document.get('include') ?? []].flat().flatMap((one) => {
    const path = typeof one === 'string' ? one : textIn(one, 'local');
    return path && !path.includes('://') ? (resolveInside('', path.replace(/^\//, '')) ?? []) : [];
  });
}

function ownFields({ value, document, path }: Field): [string, Field][] {
  const merged = [valueAt(value, ['<<']) ?? []].flat().toReversed();
  return [
    ...merged.flatMap((one) => ownFields({ value: one, document, path: [...path, '<<'] })),
    ...entriesOf(value).flatMap(([key, one]): [string, Field][] =>
      key === '<<' ? [] : [[key, { value: one, document, path: [...path, key] }]],
    ),
  ];
}

class Pipeline {
  /** A key may be written in several files, whose maps are merged. */
  readonly written = new Map<string, Field[]>();
  private readonly resolved = new Map<string, Fields>();

  constructor(documents: Document[]) {
    for (const document of documents) {
      for (const [name, field] of ownFields({ value: document.value, document, path: [] })) {
        cached(this.written, name, (): Field[] => []).push(field);
      }
    }
  }

  fieldsOf(name: string, level = 0): Fields {
    if (level > MAX_LEVELS) return new Map();
    return cached(this.resolved, name, () => {
      const own = (this.written.get(name) ?? []).flatMap(ownFields);
      const parents = textsOf(new Map(own).get('extends')?.value);
      const fields: Fields = new Map();
      for (const [key, field] of [...parents.flatMap((parent) => [...this.fieldsOf(parent, level + 1)]), ...own]) {
        const old = fields.get(key)?.value;
        fields.set(
          key,
          isRecord(old) && isRecord(field.value) ? { ...field, value: { ...old, ...field.value } } : field,
        );
      }
      return fields;
    });
  }

  /** The items of a nested list. YAML's reader drops the `!reference` tag, and leaves the list of a job's name and a key. */
  itemsIn(start: Field | undefined): Field[] {
    const items: Field[] = [];
    const todo = start ? [start] : [];
    for (let field = todo.pop(), steps = 0; field && steps < MAX_LINES; field = todo.pop(), steps++) {
      const { value, document, path } = field;
      const [name, key] = itemsOf(value);
      const referred = this.written.has(name as string) && this.fieldsOf(name as string).get(key as string);
      if (referred) todo.push(referred);
      else if (!Array.isArray(value)) items.push(field);
      else todo.push(...value.map((one, index) => ({ value: one, document, path: [...path, index] })).reverse());
    }
    return items;
  }

  job(id: string): Job {
    const { document, path } = (this.written.get(id) as Field[]).at(-1) as Field;
    const fields = new Map([...this.fieldsOf('default'), ...this.fieldsOf(id)]);
    const raw = Object.fromEntries([...fields].map(([key, { value }]) => [key, value]));
    const variables = [...this.fieldsOf('variables')].map(([name, { value }]) => [name, value]);
    const env = textsByKey({ ...Object.fromEntries(variables), ...recordOf(raw.variables) });
    const secrets = [raw.secrets, raw.id_tokens].flatMap((names) => Object.keys(recordOf(names)));
    const setUp = fields.get('before_script') ?? this.written.get('before_script')?.at(-1);
    const steps = [setUp, fields.get('script'), fields.get('after_script')].flatMap((list) =>
      this.itemsIn(list).map(
        (line): Step => ({
          raw: { run: line.value },
          at: () => line.document.at(...line.path),
          run: textOf(line.value),
          shell: { errexit: true, pipefail: true },
          mayFail: list === fields.get('after_script') ? 'true' : undefined,
          folder: '',
          source: line.document.source,
          with: {},
          env,
          secrets,
        }),
      ),
    );
    const rules = this.itemsIn(fields.get('rules')).map(({ value }) => recordOf(value));
    const allowsFailure = raw.allow_failure || (rules.length > 0 && rules.every((rule) => rule.allow_failure === true));
    return {
      raw,
      at(key, ...below) {
        const spelt = { if: ['when', 'rules', 'only', 'except'], 'continue-on-error': ['allow_failure', 'rules'] }[
          key as string
        ];
        const field = (spelt ?? [key]).map((one) => fields.get(one as string)).find(Boolean);
        return field ? field.document.at(...field.path, ...below) : document.atKey(...path);
      },
      id,
      condition: conditionOf(raw, rules),
      mayFail: allowsFailure ? textOf(allowsFailure) : undefined,
      with: {},
      env,
      secrets,
      needs: [raw.needs ?? []].flat().map((need) => textOf(isRecord(need) ? need.job : need)),
      environment: environmentOf(raw.environment),
      runner: textsOf(raw.tags),
      matrix: {},
      steps,
    };
  }
}

/** When a job runs by itself, as an expression in the syntax of GitHub's `if`, over GitLab's variables. */
function conditionOf(raw: Record<string, unknown>, rules: Record<string, unknown>[]): string | undefined {
  const isOff = (when: unknown): boolean => when === 'never' || when === 'manual';
  if (rules.length) {
    // The first rule that matches decides.
    return rules.reduceRight((later, rule) => {
      const tests = [
        rule.if,
        ...['changes', 'exists'].map((key) => rule[key] && `${key}(${JSON.stringify(rule[key])})`),
      ];
      const matches =
        tests
          .filter(Boolean)
          .map((test) => `(${textOf(test)})`)
          .join(' && ') || 'true';
      return isOff(rule.when ?? raw.when) ? `!(${matches}) && (${later})` : `${matches} || (${later})`;
    }, 'false');
  }
  if (isOff(raw.when)) return 'false';
  const refs = (value: unknown): string => {
    if (isRecord(value)) return `refs(${JSON.stringify(value)})`;
    return textsOf(value).some((ref) => /^(merge_requests|branches|pushes|\/)/.test(ref))
      ? `refs(${JSON.stringify(value)})`
      : 'false';
  };
  return [raw.only && refs(raw.only), raw.except && `!${refs(raw.except)}`].filter(Boolean).join(' && ') || undefined;
}

/** `documents` are the included files, and last the pipeline's own. */
export function gitlabPipeline(documents: Document[]): Workflow {
  const main = documents.at(-1) as Document;
  const pipeline = new Pipeline(documents);
  const ids = [...pipeline.written.keys()].filter((name) => !KEYWORDS.has(name) && !name.startsWith('.'));
  const rules = pipeline.itemsIn(pipeline.fieldsOf('workflow').get('rules')).map(({ value }) => recordOf(value));
  const condition = conditionOf({}, rules);
  const trigger = {
    raw: recordOf(main.get('workflow')),
    at: () => main.at('workflow', 'rules'),
    event: 'pull_request',
  };
  return {
    raw: recordOf(main.value),
    at: (...path) => main.at(...path),
    format: 'gitlab',
    source: main.source,
    files: documents.map(({ source }) => source.path),
    triggers: [{ ...trigger, filters: condition ? { if: [condition] } : {} }],
    jobs: ids.map((id) => pipeline.job(id)),
    imports: [main.get('include') ?? []].flat().flatMap((one, index) => {
      const address = typeof one === 'string' && one.includes('://') ? one : undefined;
      const name = ['remote', 'project', 'component'].map((key) => textIn(one, key)).find(Boolean) ?? address;
      return name ? { name, at: () => main.at('include', index) } : [];
    }),
  };
}
