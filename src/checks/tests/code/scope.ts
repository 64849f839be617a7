import { cached, once } from '../../../collections.js';
import { matchesOf } from '../../../words.js';
import { type Code, countWhile, isDefinition, spanOf, textOf, visit } from './code.js';

/** An expression, with the scope that gives its names their values. */
export interface Term {
  code: Code;
  scope: Scope;
}

interface Binding {
  /** Where it takes effect. */
  from: number;
  /** Undefined where the value is not known, as for a loop's variable. */
  value?: Code;
}

/** An assignment, an update or the taking of an address. */
const WRITE =
  /\b(\w+)(?: *: *[\w<>[\]|. ]{1,40}?)? *(?::?=(?![=>~])|[-+*/|&?]{1,2}=|\+\+|--|<<)|(?:\+\+|--|&(?:mut )?\$?|\b(?:ref|out) )(\w+)/g;

/** Takes `{ a, b } = value` and `a, b := value` apart. */
function bindPattern(target: Code, value: Code | undefined, bind: (name: string, value?: Code) => void): void {
  if (target.kind === 'name') bind(target.name, value);
  if (target.kind !== 'list') return;
  const byName = textOf(target, 1) === '{';
  target.parts.forEach((part, index) => {
    const name = byName && 'name' in part ? part.name : `#${index}`;
    const item: Code | undefined = value && { ...spanOf(value), kind: 'member', parts: [value], target: value, name };
    const written = value?.kind === 'list' && !byName ? value.parts[index] : undefined;
    bindPattern(part.kind === 'pair' ? part.value : part, written ?? item, bind);
  });
}

function bindingsIn(body: Code): Map<string, Binding[]> {
  const bindings = new Map<string, Binding[]>();
  const bindFrom = (from: number) => (name: string, value?: Code) => {
    cached(bindings, name, (): Binding[] => []).push({ from, value });
  };
  visit(body, (code) => {
    if (code.kind === 'assignment') bindPattern(code.target, code.value, bindFrom(code.end));
    else if (code.kind === 'loop' && code.item) bindPattern(code.item, undefined, bindFrom(code.start));
    else if (isDefinition(code) && code.name) bindFrom(code.start)(code.name, code);
  });
  return bindings;
}

function countsOf(names: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** The names of one file, class or function, and what they were last set to. */
export class Scope {
  private readonly bindings = once(() => bindingsIn(this.body));
  private readonly writes = once(() =>
    countsOf(matchesOf(WRITE, textOf(this.body)).map((match) => match[1] ?? match[2] ?? '')),
  );
  private readonly mentions = once(() => countsOf(textOf(this.body).match(/\w+/g) ?? []));

  /** `args` has every parameter, with its value where the caller is known. */
  constructor(
    private readonly body: Code,
    private readonly parent?: Scope,
    private readonly args = new Map<string, Term | undefined>(),
  ) {}

  /** The value of a name that is used at `position`. With `fixed`, only if nothing else ever sets it. */
  lookUp(name: string, position: number, fixed = false): Term | undefined {
    const bindings = this.bindings().get(name) ?? [];
    const first = bindings[0];
    // A function can be called above its definition.
    const last = bindings[countWhile(bindings, ({ from }) => from <= position) - 1];
    const binding = last ?? (isDefinition(first?.value) ? first : undefined);
    if (binding) {
      const changes = fixed && (bindings.length > 1 || (this.writes().get(name) ?? 0) > 1);
      return binding.value && !changes ? { code: binding.value, scope: this } : undefined;
    }
    if (this.args.has(name)) return fixed && this.writes().has(name) ? undefined : this.args.get(name);
    return this.parent?.lookUp(name, Number.POSITIVE_INFINITY, fixed);
  }

  /** How often a name is written in this scope's text. */
  mentionsOf(name: string): number {
    return this.mentions().get(name) ?? 0;
  }
}

const MAX_STEPS = 8;

/** Follows names and `await` to the expression that gives a term its value. */
export function follow(term: Term, fixed = false): Term {
  let at = term;
  for (let step = 0; step < MAX_STEPS; step++) {
    const { code, scope } = at;
    const awaited = code.kind === 'await' ? code.parts[0] : undefined;
    const next =
      code.kind === 'name' ? scope.lookUp(code.name, code.start, fixed) : awaited && { code: awaited, scope };
    if (!next) break;
    at = next;
  }
  return at;
}
