import { BRACES } from '../code/folds.js';
import type { Language } from './language.js';

export const C_SHARP: Language = {
  name: 'C#',
  nodes: {
    name: 'generic_name implicit_parameter predefined_type',
    string: 'verbatim_string_literal character_literal interpolated_string_expression',
    number: 'real_literal',
    drop: 'modifier implicit_type file_scoped_namespace_declaration preproc_region preproc_endregion preproc_pragma',
    import: 'using_directive',
    call: 'invocation_expression',
    member: 'member_access_expression qualified_name conditional_access_expression',
    binary: 'is_pattern_expression is_expression',
    unary: 'prefix_unary_expression',
    index: 'element_access_expression',
    list: 'attribute_argument_list initializer_expression collection_expression tuple_expression base_list',
    pair: 'argument attribute_argument',
    function: 'local_function_statement constructor_declaration anonymous_method_expression',
    class: 'namespace_declaration record_declaration',
    annotation: 'attribute',
    if: 'preproc_if',
    case: 'switch_section',
    block: 'compilation_unit using_statement preproc_else',
    first:
      'arrow_expression_clause postfix_unary_expression member_binding_expression constant_pattern global_statement',
    last: 'local_declaration_statement field_declaration variable_declaration implicit_array_creation_expression',
    spread: 'attribute_list switch_body bracketed_argument_list',
  },
  functions: {
    ...BRACES,
    start:
      /^([ \t]*)(?:(?:public|private|protected|internal|static|async|override) ){1,4}(?!record|class|static)[\w<>[\]?]+ \w+\(/gm,
    frame: ['async void f() {', '}'],
  },
  testDecorator: /(^|\.)(\w*(Fact|Theory|TestMethod)|Test|TestCase|TestCaseSource)(Attribute)?$/,
  setUp: /^(SetUp|OneTimeSetUp|TestInitialize|ClassInitialize)\(/,
  labels: [
    [/^\w*(Fact|Theory)\(.*\bSkip(When|Unless)\b/s, 'skip', 'sometimes'],
    [/^(Ignore|Explicit)\(|^\w*(Fact|Theory)\(.*\b(Skip *=(?! *null)|Explicit *= *true)/s, 'skip'],
    [/^Retry(Fact|Theory)?\(/, 'retry'],
  ],
  statements: [
    [/^Assert\.(Ignore|Skip|Inconclusive)\(/, 'skip'],
    [/^(Assert\.SkipWhen|Skip\.If)\(/, 'skip', 'if'],
    [/^(Assert\.SkipUnless|Skip\.IfNot|Assume\.That)\(/, 'skip', 'unless'],
  ],
  provider: /^(?:MemberData|TestCaseSource|DynamicData)\(nameof\((\w+)/,
  row: /^(InlineData|TestCase|DataRow|Arguments)\((?!.*\b(Skip|Ignore) *=)/s,
  mustThrow: /^ExpectedException\(/,
  fail: /^Assert\.Fail$/,
  catchesFailure: /^catch\s*$|\b(Xunit|Assert\w*|Equal)?Exception\b(?!.*\bwhen\b)/,
  expectedFirst: true,
  mock: /^\w+\.Setup$|^\w+\.(?!Setup)\w+\.Returns$/,
};
