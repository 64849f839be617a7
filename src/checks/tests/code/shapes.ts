// Builds a node of the shared tree from a grammar's node. Grammars agree on most field names, so each shape is built once.
import {
  type Code,
  type Constant,
  type Definition,
  type Handler,
  identifiersIn,
  type Node,
  nameAt,
  type Span,
  spanOf,
  statementsOf,
  stringOf,
  textOf,
} from './code.js';

export interface Child {
  type: string;
  field: string;
  code: Code;
}

type Build = (span: Span, children: Child[]) => Code;

const NO_PARTS: Code[] = [];
const CONSTANTS = new Map<string, Constant>([
  ['true', true],
  ['false', false],
  ...['null', 'nil', 'none', 'undefined'].map((word): [string, null] => [word, null]),
]);
const OPERATORS = new Map([
  ['===', '=='],
  ['is', '=='],
  ['!==', '!='],
  ['is not', '!='],
  ['and', '&&'],
  ['or', '||'],
  ['not', '!'],
]);

const codes = (children: Child[]): Code[] => children.map(({ code }) => code);

function field(children: Child[], ...names: string[]): Code | undefined {
  return children.find((child) => names.includes(child.field))?.code;
}

function plain<Kind extends Code['kind']>(kind: Kind, span: Span, parts: (Code | undefined)[]): Node<Kind> {
  const { source, start, end } = span;
  return { kind, source, start, end, parts: parts.filter((part) => part !== undefined) };
}

function nameIn(code: Code | undefined): string {
  if (!code) return '';
  return code.kind === 'name' ? code.name : (stringOf(code) ?? textOf(code, 200));
}

export function operation(span: Span, operator: string, parts: Code[]): Code {
  return { ...plain('operation', span, parts), operator };
}

function callOf(span: Span, callee: Code | undefined, args: Code[]): Code {
  const isNamed = callee?.kind === 'name' || callee?.kind === 'member';
  const target = callee?.kind === 'member' ? callee.target : isNamed ? undefined : callee;
  const types =
    isNamed && callee.source.text[callee.end - 1] === '>'
      ? (/<(.*)>$/.exec(textOf({ ...callee, start: Math.max(callee.start, callee.end - 100) }))?.[1] ?? '')
      : '';
  const { source, start, end } = span;
  const parts = target ? [target, ...args] : args;
  return { kind: 'call', source, start, end, parts, target, name: isNamed ? callee.name : '', args, types };
}

function memberOf(span: Span, target: Code, name: Code | undefined): Code {
  const { source, start, end } = span;
  return { kind: 'member', source, start, end, parts: [target], target, name: nameIn(name) };
}

const call: Build = (span, children) => {
  const list = children.find(
    ({ field, type }) => field === 'arguments' || /argument_list$|^(arguments|token_tree)$/.test(type),
  );
  const args = !list ? [] : list.code.kind === 'list' ? list.code.parts : [list.code];
  const receiver = field(children, 'object', 'receiver', 'scope');
  const named = field(children, 'function', 'method', 'name', 'macro', 'constructor', 'type');
  const callee = receiver ? memberOf(named ?? span, receiver, named) : (named ?? children[0]?.code);
  const block = field(children, 'block');
  return callOf(span, callee, block ? [...args, block] : args);
};

function operatorBetween({ source }: Span, start: number, end: number): string {
  const written = source.text.slice(start, end).replace(/(\/\/|#).*|[()]/g, '');
  const operator = written.trim().replace(/\s+/g, ' ');
  return OPERATORS.get(operator) ?? operator;
}

/** Python's `a < b < c` is two comparisons. */
const binary: Build = (span, children) => {
  const operands = codes(children);
  const steps = operands.slice(1).map((right, index) => {
    const left = operands[index] as Code;
    return operation(span, operatorBetween(span, left.end, right.start), [left, right]);
  });
  return steps.length === 1 ? (steps[0] as Code) : operation(span, '&&', steps);
};

const unary: Build = (span, children) => {
  const operand = children[0]?.code;
  if (!operand) return plain('other', span, []);
  const operator = operatorBetween(span, span.start, operand.start);
  if (operator === '-' && operand.kind === 'literal' && typeof operand.value === 'number')
    return { ...operand, ...spanOf(span), value: -operand.value };
  return operator === '&' ? operand : operation(span, operator, [operand]);
};

function branch(span: Span, condition: Code, yes: Code | undefined, no: Code | undefined): Code {
  return { ...plain('if', span, [condition, yes, no]), condition, yes: yes ?? plain('block', span, []), no };
}

function conditional(span: Span, children: Child[], negate: boolean): Code {
  const test = field(children, 'condition');
  // Python writes `yes if condition else no`, and its grammar names none of the three.
  if (!test) return branch(span, children[1]?.code ?? plain('other', span, []), children[0]?.code, children[2]?.code);
  const no = codes(children.filter((child) => child.field === 'alternative')).reduceRight<Code | undefined>(
    (rest, other) => (rest && other.kind === 'if' ? branch(other, other.condition, other.yes, rest) : other),
    undefined,
  );
  const yes =
    field(children, 'consequence', 'body') ?? plain('block', span, codes(children.filter((child) => !child.field)));
  const whole = branch(span, negate ? operation(test, '!', [test]) : test, yes, no);
  const first = field(children, 'initializer');
  return first ? plain('block', span, [first, whole]) : whole;
}

const loop: Build = (span, children) => {
  const body = field(children, 'body') ?? plain('block', span, []);
  const unnamed = codes(children.filter((child) => !child.field));
  const item = field(children, 'left', 'pattern', 'name') ?? unnamed[1];
  const over = field(children, 'right', 'value') ?? (item && unnamed[0]);
  const condition = field(children, 'condition') ?? (over ? undefined : unnamed[0]);
  return { ...plain('loop', span, codes(children)), item, over, condition, body };
};

const attempt: Build = (span, children) => {
  const handlers = codes(children).filter((code): code is Handler => code.kind === 'handler');
  if (!handlers.length) return plain('block', span, codes(children));
  const isAfter = ({ type }: Child): boolean => /^(finally|ensure|else)/.test(type);
  const body = plain(
    'block',
    span,
    codes(children.filter((child) => child.code.kind !== 'handler' && !isAfter(child))),
  );
  const after = codes(children.filter(isAfter));
  return { ...plain('try', span, [body, ...handlers, ...after]), body, handlers, after };
};

const handler: Build = (span, children) => {
  const last = children.at(-1)?.code;
  const body = last?.kind === 'block' ? last : plain('block', { ...span, start: span.end }, []);
  return { ...plain('handler', span, [body]), caught: textOf({ ...span, end: body.start }, 200), body };
};

const assignment: Build = (span, children) => {
  const target = field(children, 'left', 'name', 'pattern') ?? children[0]?.code;
  const last = children.length > 1 && children.at(-1)?.field !== 'type' ? children.at(-1)?.code : undefined;
  const value = field(children, 'right', 'value') ?? last;
  if (!target || !value) return plain('other', span, []);
  const assigned: Code = { ...plain('assignment', span, [value]), target, value };
  // Rust's `let Some(x) = y else { … }`.
  const otherwise = field(children, 'alternative');
  if (!otherwise) return assigned;
  return plain('block', span, [assigned, branch(span, value, undefined, otherwise)]);
};

const pair: Build = (span, children) => {
  const [key, value] = [children[0]?.code, children.at(-1)?.code];
  if (!value || key === value) return value ?? plain('other', span, []);
  return { ...plain('pair', span, [value]), name: nameIn(key), value };
};

function literal(span: Span, value: Constant): Code {
  return { kind: 'literal', source: span.source, start: span.start, end: span.end, parts: NO_PARTS, value };
}

const name: Build = (span) => {
  const written = textOf(span, 200).replace(/^\$|<.*|^[\w\\]*\\/s, '');
  return { kind: 'name', source: span.source, start: span.start, end: span.end, parts: NO_PARTS, name: written };
};

const string: Build = (span) => {
  const text = textOf(span);
  const [opening = '', prefix = '', quotes = ''] = /^([\w@$#]*)("""|'''|["'`])|^:/.exec(text) ?? [];
  const hasHoles = /[f$]/i.test(prefix)
    ? text.includes('{')
    : quotes !== "'" && /[$#]\{|^".*\$\w/.test(text.slice(0, 2000));
  return hasHoles ? plain('other', span, []) : literal(span, text.slice(opening.length, text.length - quotes.length));
};

const number: Build = (span) => {
  const value = Number(textOf(span, 60).replace(/_|(?<!^0x.*)([iuf]\d+|[iu]size|[lfdmu]+)$/gi, ''));
  return Number.isNaN(value) ? plain('other', span, []) : literal(span, value);
};

function container(
  kind: 'block' | 'list' | 'await' | 'return' | 'throw' | 'jump' | 'switch' | 'case' | 'with' | 'other',
): Build {
  return (span, children) => plain(kind, span, codes(children));
}

/** Shapes whose children are never read. */
export const LEAVES = {
  name,
  string,
  number,
  constant: (span) => literal(span, CONSTANTS.get(textOf(span).toLowerCase()) ?? null),
  import: (span) => plain('import', span, []),
  opaque: (span) => plain('other', span, []),
} satisfies Record<string, Build>;

export const BRANCHES = {
  call,
  binary,
  unary,
  loop,
  handler,
  assignment,
  pair,
  try: attempt,
  if: (span, children) => conditional(span, children, false),
  unless: (span, children) => conditional(span, children, true),
  member: (span, children) => {
    const [target, last] = [children[0]?.code, children.at(-1)?.code];
    return target && target !== last ? memberOf(span, target, last) : (target ?? name(span, []));
  },
  index: (span, children) => {
    const [target, key] = codes(children);
    // `it['skip']` is `it.skip`.
    const isMark = target && /^(skip|only|todo)$/.test(stringOf(key) ?? '');
    return isMark ? memberOf(span, target, key) : operation(span, '[]', codes(children));
  },
  assert: (span, children) => ({
    ...plain('call', span, codes(children)),
    name: 'assert',
    args: codes(children),
    types: '',
  }),
  /** Rust's `?` fails a test as `unwrap` does. */
  unwrap: (span, children) => ({
    ...plain('call', span, codes(children)),
    target: children[0]?.code,
    name: 'unwrap',
    args: [],
    types: '',
  }),
  decorator: (span, children) => plain('decorator', span, codes(children)),
  annotation: (span, children) => plain('decorator', span, [call(span, children)]),
  /** Brackets, casts and other wrappers stand for what they wrap. */
  first: (span, children) => children[0]?.code ?? plain('block', span, []),
  last: (span, children) => children.at(-1)?.code ?? plain('block', span, []),
  /** A list only where it has several items, as the left side of `a, b := f()`. */
  several: (span, children) =>
    children.length === 1 ? (children[0] as Child).code : plain('list', span, codes(children)),
  block: container('block'),
  list: container('list'),
  await: container('await'),
  return: container('return'),
  throw: container('throw'),
  jump: container('jump'),
  switch: container('switch'),
  case: container('case'),
  with: container('with'),
  other: container('other'),
} satisfies Record<string, Build>;

/** PHPUnit takes `@test` and `@dataProvider rows` in a doc comment for attributes. */
export function docTags(span: Span): Code | undefined {
  const text = span.source.path.endsWith('.php') ? textOf(span, 2000) : '';
  const [tag, provider] = /@dataProvider +(\w+)/.exec(text) ?? /@test\b/.exec(text) ?? [];
  if (!tag || !text.startsWith('/**')) return undefined;
  const start = span.start + text.indexOf(tag) + tag.length - (provider?.length ?? 0);
  const args = provider ? [name({ ...span, start, end: start + provider.length }, [])] : [];
  const test = /@test\b/.test(text) ? nameAt(span, 'test') : undefined;
  const label = provider ? callOf(span, nameAt(span, 'DataProvider'), args) : undefined;
  return plain('decorator', span, [label && test ? memberOf(span, label, test) : (label ?? test)]);
}

/** `inside` is the body's place, and `body` reads it. */
export function definition(
  kind: Definition['kind'],
  span: Span,
  children: Child[],
  content: Pick<Definition, 'inside' | 'body' | 'isUnchanged'>,
): Definition {
  const list =
    field(children, 'parameters', 'parameter', 'superclasses', 'superclass') ??
    children.find(({ type }) => /^base_/.test(type))?.code;
  const params = (list?.kind === 'list' ? list.parts : list ? [list] : [])
    .flatMap(statementsOf)
    .map((param) => (kind === 'class' ? textOf(param, 200) : nameIn(param)));
  const receiver = field(children, 'receiver');
  return {
    kind,
    source: span.source,
    start: span.start,
    end: span.end,
    parts: NO_PARTS,
    name: nameIn(field(children, 'name')),
    params,
    owner: receiver && identifiersIn(textOf(receiver)).at(-1),
    decorators: codes(children).filter((code) => code.kind === 'decorator'),
    inside: content.inside,
    body: content.body,
    isUnchanged: content.isUnchanged,
  };
}

/** A parameter stands for its name. Go's `got, want int` declares several. */
export const parameter: Build = (span, children) => {
  const names = codes(children.filter((child) => ['name', 'pattern', 'left'].includes(child.field)));
  return names.length > 1 ? plain('block', span, names) : (names[0] ?? children[0]?.code ?? plain('other', span, []));
};
