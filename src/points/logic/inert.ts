// The parts of a syntax tree that cannot change what the code decides.
import { blanked, commentNodes, nodesOfType, type Span } from '../../parse/blank.js';
import type { SyntaxNode } from '../../parse/syntax.js';

const IMPORTS = [
  'import_statement',
  'import_from_statement',
  'future_import_statement',
  'import_declaration',
  'using_directive',
  'use_declaration',
  'namespace_use_declaration',
  'package_clause',
  'package_declaration',
  'file_scoped_namespace_declaration',
  'preproc_nullable',
];
/** TypeScript erases these. Other languages act on their types. */
const ERASED_TYPES = [
  'type_annotation',
  'type_alias_declaration',
  'ambient_declaration',
  'type_arguments',
  'type_parameters',
];
const STRINGS = ['string', 'string_literal', 'interpreted_string_literal', 'template_string', 'encapsed_string'];

const LOG_CALL =
  /^(?:await |void |defer )?(?:[$@]?\w+(?:\.|->)){0,2}[$@_]?(?:console|[sgk]?log|\w*logger|logging|logfire|tracing|metrics|statsd|telemetry|analytics|posthog|span|bugsnag|rollbar|sentry)(?:\(\))?(?:\??\.|::|->)[\w.]+!?[( ]|^(?:debug|info|warn|trace|error)!\(/i;
/** What has such a name only feeds a log or a graph. */
const MEASURES =
  /^(?:\.{3}|await |const |let |var )?[\w.]*(?:[tT]elemetry|[aA]nalytics|[mM]etrics?(?![a-z]))\w*(?:\(| :?= )/;
/** Helpers that report, print or show progress. `logIn` and its kin do more. */
const REPORTING_CALL =
  /^(?:await )?(?:log_?(?!_|[Ii]n(?!fo)|[Oo](?:ut|n|ff))(?:[A-Z]|(?<=_))\w*|e?print(?:ln)?!?|(?:display|print)[A-Z_]\w*|puts|(?:fmt|Console|System\.(?:out|err))\.(?:[Pp]rint|Write)\w*|fmt\.Fprint\w*(?=\(os\.)|toast(?:\.\w+)?|capture(?:Exception|Message)|track(?:Event)?|warnings\.warn|(?:click|typer)\.s?echo|set(?:Is)?Loading)[( ]/;
const NAMES_A_SECRET =
  /(?:token|password|secret|credentials?|api_?key|card(?:_?number)?|cvv)\b(?![^"'`\n]*["'`] *[,)])|\$?\{[\w.]*(?:token|password|secret)\}/i;
/** Starts like a sentence. */
const PROSE = /^[f$]?["'`]\p{Lu}\p{Ll}*[,.:!]? \p{Ll}/u;
const FILLS_IN_A_SECRET = /[{$][^{}]{0,60}?(?:token|password|secret|credentials?|api_?key)\b/i;
const MAKES_AN_ERROR = /(?:Error|Exception|\bErrorf|\berrors\.(?:New|Wrapf?)|\.With(?:Hint|Message)f?)$/;
/** A client acts on a status or a code. */
const STATUS = /\b[1-5]\d\d\b|status|code\b|\b[A-Z]{2,}_[A-Z]|^\W*[a-z]+_[a-z_]+\W*$/i;
/** A function with such a name only answers. */
const QUESTION = /\b(?:is|has|should)[A-Z_]\w*(?=\()/g;
const HELP_LINK = /^(?:const|let) \w*(?:docs?|help)_?(?:url|link) =/i;
const COMPARISON = /binary|comparison|case|pattern|switch|subscript/;

const DESCRIBES = /^(?:description|summary|help|help_text|verbose_name|label|title|placeholder|tooltip)$/;
/** Looks a message up in the user's language. */
const TRANSLATES =
  /^(?:t|_|\$t|translate|(?:i18n|I18n)\.t|(?:intl\.)?formatMessage|[dnp]?gettext(?:_lazy)?)\(|^[\w.]*getString\(R\./;
/** These two say where the code runs. */
const DIRECTIVE = /^["']use (?!server|client)[a-z ]+["'];?$/;
/** Some frameworks also throw a redirect or a status, and those decide where a request goes. */
const THROWS_AN_ERROR = /^(?:throw|raise)(?: (?:new )?[\w.]*(?:Error|Exception)\((?!.*\d{3})| \w+;?$|;?$)/s;

const LOOKS =
  /^(?:className|class|style|sx|css|tw|placeholder|title|alt|aria-\w+|data-testid|\w*(?:[vV]ariant|Icon|Title|Label|Color|Class(?:Name)?)|autoFocus|size|color|icon|label|width|height|gap|align|asChild)$/;
const LAYOUT_TAG =
  /^(?:div|span|p|h[1-6]|section|main|header|footer|article|aside|[uo]l|li|b|i|em|strong|small|br|hr|svg|path|Box|Flex|Grid|[HV]?Stack|Text|Heading|Label|Separator|Skeleton|Spinner|Badge|Card\w*|\w+Icon)$/;

const PICTURE_TAG = /^(?:img|Image|\w*Logo)$/;

export function reports(statement: string): boolean {
  return LOG_CALL.test(statement) || REPORTING_CALL.test(statement) || MEASURES.test(statement);
}

/** A secret that reaches a log is no harmless change. */
export function isLogging({ text }: { text: string }): boolean {
  return reports(text) && !NAMES_A_SECRET.test(text.slice(0, 2000));
}

function isMessage(literal: SyntaxNode): boolean {
  const { text, parent } = literal;
  return PROSE.test(text) && !COMPARISON.test(parent?.type ?? '') && !FILLS_IN_A_SECRET.test(text.slice(0, 2000));
}

/** What an error says. That it is raised, and its status, are logic. */
function errorWords(list: SyntaxNode): SyntaxNode[] {
  if (!MAKES_AN_ERROR.test(list.previousNamedSibling?.text.slice(-40) ?? '')) return [];
  const isWording = ({ text }: SyntaxNode): boolean => {
    const code = text.slice(0, 2000).replace(/"[^"{]* [^"{]*"|'[^'{]* [^'{]*'/g, '');
    return !STATUS.test(code) && !NAMES_A_SECRET.test(code);
  };
  return (list.namedChildren as SyntaxNode[]).filter(isWording);
}

/** `export * from`, and the list of what a React hook depends on. */
function wiringNodes(root: SyntaxNode): SyntaxNode[] {
  const isHook = (list: SyntaxNode): boolean => /^use(Effect|Memo|Callback)$/.test(list.previousSibling?.text ?? '');
  return [
    ...nodesOfType(root, 'export_statement').filter((node) => node.childForFieldName('source')),
    ...nodesOfType(root, 'arguments').flatMap((list) => (isHook(list) && list.namedChild(1)) || []),
  ];
}

/** A name that is taken out of an object and never used. */
function unusedNames(root: SyntaxNode, text: string): SyntaxNode[] {
  return nodesOfType(root, 'shorthand_property_identifier_pattern').filter(
    ({ text: name, parent }) =>
      text.indexOf(name) === text.lastIndexOf(name) && parent?.lastNamedChild?.type !== 'rest_pattern',
  );
}

function isTranslation({ text }: SyntaxNode): boolean {
  return (
    TRANSLATES.test(text.slice(0, 100)) && !NAMES_A_SECRET.test(text.slice(0, 2000).replace(/"[^"]*"|'[^']*'/g, ''))
  );
}

/** The types in the head of a Python function. A framework may act on them where it decorates that, or where they call. */
function hintNodes(root: SyntaxNode): Span[] {
  const plain = nodesOfType(root, 'function_definition').filter(
    ({ parent }) => parent?.type !== 'decorated_definition',
  );
  const hints = plain.flatMap((node) => [
    node.childForFieldName('return_type'),
    ...(node.childForFieldName('parameters')?.namedChildren ?? []).map((one) => one?.childForFieldName('type')),
  ]);
  return hints.flatMap((hint) =>
    hint?.type === 'type' && !hint.text.includes('(')
      ? { startIndex: (hint.previousSibling ?? hint).startIndex, endIndex: hint.endIndex }
      : [],
  );
}

/** An argument or a property such as `description="The plan"`. */
function isDescription({ firstNamedChild: key, lastNamedChild: value }: SyntaxNode): boolean {
  return DESCRIBES.test(key?.text ?? '') && value?.type === 'string' && !value.text.includes('{');
}

function isAboutLooks(attribute: SyntaxNode | null): boolean {
  return LOOKS.test(attribute?.firstChild?.text ?? '');
}

/** The tags of an element such as a plain <div>. What it holds may still be logic. */
function layoutTags(element: SyntaxNode): SyntaxNode[] {
  const tags = element.type === 'jsx_element' ? [element.firstChild, element.lastChild] : [element];
  const name = tags[0]?.childForFieldName('name')?.text ?? 'div';
  const attributes = tags[0]?.childrenForFieldName('attribute') ?? [];
  const isLayout = PICTURE_TAG.test(name)
    ? attributes.every((one) => /^(?!on[A-Z])[\w-]+(=("|\{[\w.]*\})|$)/.test(one?.text ?? ''))
    : LAYOUT_TAG.test(name) && attributes.every(isAboutLooks);
  return isLayout ? (tags as SyntaxNode[]) : [];
}

function markupNodes(root: SyntaxNode): SyntaxNode[] {
  const elements = nodesOfType(root, 'jsx_element', 'jsx_self_closing_element');
  const wrapped = elements.flatMap(({ parent }) => (parent?.type === 'parenthesized_expression' ? parent : []));
  const isText = (node: SyntaxNode | null): boolean =>
    node?.type === 'ternary_expression'
      ? node.namedChildren.slice(1).every(isText) && !node.firstChild?.text.includes('(')
      : node?.type === 'comment' || node?.type === 'string' || Boolean(node && isTranslation(node));
  const isOnlyText = ({ namedChildren }: SyntaxNode): boolean => namedChildren.every(isText);
  return [
    ...nodesOfType(root, 'jsx_text', 'html_character_reference'),
    ...nodesOfType(root, 'jsx_expression').filter((node) => node.parent?.type === 'jsx_element' && isOnlyText(node)),
    ...nodesOfType(root, 'jsx_attribute').filter(isAboutLooks),
    ...elements.flatMap(layoutTags),
    ...wrapped.flatMap(({ firstChild, lastChild }) => [firstChild, lastChild] as SyntaxNode[]),
  ];
}

/** TypeScript's types and casts, and last parameters that are there only to fit a type. */
function typeNodes(root: SyntaxNode): SyntaxNode[] {
  const declared = nodesOfType(root, ...ERASED_TYPES, 'interface_declaration');
  const casts = nodesOfType(root, 'as_expression', 'satisfies_expression', 'non_null_expression');
  const isUsed = (parameter: SyntaxNode | null): boolean => !/^_[\w$]*(?:$|\??:[^=]*$)/.test(parameter?.text ?? '');
  return [
    ...declared.map((node) => (node.parent?.type === 'export_statement' ? node.parent : node)),
    ...casts.flatMap(({ children }) => children.slice(1)),
    ...nodesOfType(root, 'formal_parameters').flatMap(({ namedChildren: all }) =>
      all.slice(all.findLastIndex(isUsed) + 1),
    ),
  ].filter((node) => node !== null);
}

/** `code` has its inert parts blanked. What is left of `node` there, without braces. */
function logicOf(node: SyntaxNode | null | undefined, code: string): string {
  return node
    ? code
        .slice(node.startIndex, node.endIndex)
        .replace(/^[\s{]+/, '')
        .replace(/}$/, '')
        .trim()
    : '';
}

/** An `if` that only reads values, and guards nothing but logging. */
function isIdleBranch(branch: SyntaxNode, code: string): boolean {
  const [condition, body] = [branch.childForFieldName('condition'), branch.childForFieldName('consequence')];
  if (!condition || !body || branch.childForFieldName('alternative') || logicOf(body, code)) return false;
  const test = code.slice(branch.startIndex + 'if'.length, body.startIndex).replace(QUESTION, ' ');
  return !/[\w)\]]\(|\.\(|[^=!<>]=[^=]|\+\+|--/.test(test);
}

/** The frame of a `try` whose every handler throws again. What failed still fails, in other words. */
function rethrowingFrame(attempt: SyntaxNode, code: string): Span[] {
  const body = attempt.childForFieldName('body');
  const clauses = attempt.namedChildren.filter((child) => child?.type.endsWith('_clause')) as SyntaxNode[];
  const rethrows = ({ type, lastNamedChild: block }: SyntaxNode): boolean => {
    const logic = logicOf(block, code);
    return (
      /^(?:catch|except)_/.test(type) &&
      THROWS_AN_ERROR.test(logic) &&
      !NAMES_A_SECRET.test(block?.text.slice(0, 2000) ?? '')
    );
  };
  if (!body || !clauses.length || !clauses.every(rethrows)) return [];
  const brace = Number(code[body.startIndex] === '{');
  return [
    { startIndex: attempt.startIndex, endIndex: body.startIndex + brace },
    { startIndex: body.endIndex - brace, endIndex: attempt.endIndex },
  ];
}

/** `text` without comments, imports, logging, messages, erased types, and the text and looks of markup. */
export function withoutInert(text: string, root: SyntaxNode, isTypeScript: boolean): string {
  // Ruby has no node for a statement.
  const statements = nodesOfType(root, 'expression_statement', 'call', 'spread_element', 'lexical_declaration').filter(
    ({ type, parent }) => type !== 'call' || parent?.type === 'body_statement' || parent?.type === 'then',
  );
  const spansOf = (nodes: Span[]): Span[] => nodes.map(({ startIndex, endIndex }) => ({ startIndex, endIndex }));
  const code = blanked(
    text,
    spansOf([
      ...commentNodes(root),
      ...nodesOfType(root, ...IMPORTS),
      ...statements.filter(
        (statement) => isLogging(statement) || DIRECTIVE.test(statement.text) || HELP_LINK.test(statement.text),
      ),
      ...nodesOfType(root, 'call_expression', 'call', 'method_invocation').filter(isTranslation),
      ...nodesOfType(root, ...STRINGS).filter(isMessage),
      ...nodesOfType(root, 'keyword_argument', 'pair').filter(isDescription),
      ...nodesOfType(root, 'arguments', 'argument_list').flatMap(errorWords),
      ...wiringNodes(root),
      ...unusedNames(root, text),
      ...markupNodes(root),
      ...(isTypeScript ? typeNodes(root) : hintNodes(root)),
    ]),
  );
  return blanked(code, [
    ...spansOf(nodesOfType(root, 'if_statement').filter((branch) => isIdleBranch(branch, code))),
    ...nodesOfType(root, 'try_statement').flatMap((attempt) => rethrowingFrame(attempt, code)),
  ]);
}
