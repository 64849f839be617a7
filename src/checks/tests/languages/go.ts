import { BRACES } from '../code/folds.js';
import type { Language } from './language.js';

export const GO: Language = {
  name: 'Go',
  nodes: {
    name: 'package_identifier',
    string: 'interpreted_string_literal rune_literal',
    number: 'int_literal',
    opaque: 'slice_type map_type array_type struct_type pointer_type qualified_type',
    drop: 'type_declaration package_clause',
    import: 'import_declaration',
    member: 'selector_expression',
    list: 'literal_value',
    several: 'expression_list',
    pair: 'keyed_element',
    function: 'func_literal',
    assignment: 'short_var_declaration assignment_statement var_spec const_spec',
    switch: 'expression_switch_statement type_switch_statement select_statement',
    case: 'expression_case type_case communication_case default_case',
    first: 'literal_element type_assertion_expression',
    last: 'composite_literal',
    spread: 'statement_list var_declaration var_spec_list const_declaration range_clause for_clause',
    parameter: 'parameter_declaration variadic_parameter_declaration',
  },
  functions: { ...BRACES, start: /^([ \t]*)func /gm, frame: ['func f() {', '}'] },
  // The go tool leaves out files and folders whose names start with "_" or ".", and testdata.
  collected: /^(?!(.*\/)?([_.]|testdata\/)).*_test\.go$/,
  testName: /^(Test(?!Main$)|Fuzz)(?![a-z])/,
  testCall: /^[FXP]?(It|Specify|DescribeTable)$/,
  groupCall: /^[FXP]?(Describe|Context|When)$/,
  subtestCall: /^(t|s|suite)\.Run$/,
  setUp: /^(BeforeEach|BeforeAll|Setup(Test|Suite))$/,
  labels: [
    [/^[XP](It|Specify|Describe|DescribeTable|Context|When)\(|^Pending: /, 'skip'],
    [/^F(It|Specify|Describe|DescribeTable|Context|When)\(|^Focus: /, 'focus'],
    [/^FlakeAttempts\(/, 'retry'],
  ],
  statements: [[/^((t|tb|tt|f|\w+\.T)\.)?Skip(f|Now)?\(/, 'skip']],
  disabledFile:
    /^\/\/ ?(go:build|\+build) +(.*&& *)?(ignored?|never|skip\w*|disabled?|false|broken|exclude|none)\b(?!.*\|\|)/m,
  expectedFirst: true,
  fail: /^(t|tb|tt|b|f|\w+\.[tT])\.(Errorf?|Fatalf?|Fail|FailNow)$|^((assert|require|s)\.)?Fail(Now)?f?$|^panic$/,
};
