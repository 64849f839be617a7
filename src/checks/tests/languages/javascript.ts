import { BRACES } from '../code/folds.js';
import type { Language } from './language.js';

export const JAVASCRIPT: Language = {
  name: 'JavaScript',
  nodes: {
    name: 'property_identifier private_property_identifier shorthand_property_identifier shorthand_property_identifier_pattern',
    string: 'template_string',
    opaque: 'regex jsx_element jsx_self_closing_element',
    drop: 'type_annotation optional_chain interface_declaration type_alias_declaration accessibility_modifier',
    import: 'import_statement',
    call: 'new_expression',
    member: 'member_expression',
    list: 'object object_pattern array_pattern',
    pair: 'pair_pattern',
    parameter: 'required_parameter optional_parameter assignment_pattern',
    function: 'arrow_function function_expression generator_function generator_function_declaration method_definition',
    loop: 'for_in_statement',
    case: 'switch_case switch_default',
    block: 'statement_block',
    first: 'non_null_expression as_expression satisfies_expression',
    spread: 'export_statement lexical_declaration variable_declaration switch_body',
  },
  functions: {
    ...BRACES,
    start: /^([ \t]*)(?:(?:it|test|(?:before|after)(?:Each|All))(?!\.describe)[.(]|(?:export )?(?:async )?function )/gm,
    frame: ['function f() {', '}'],
  },
  collected: /[._-](tests?|spec|cy|e2e)\.[cm]?[jt]sx?$|(^|\/)__tests__\/.*\.[cm]?[jt]sx?$/,
  testCall:
    /^([xf]?it|x?test|x?specify|(Deno|QUnit|t)\.test|(it|test)[A-Z]\w*|[a-z]\w*Test)(?!\.(describe|step|use|before|after|extend|set|slow|info))(\.\w+)*$/,
  groupCall: /^(test\.)?([xf]?(describe|context|suite)|describe[A-Z]\w*)(?!\.configure)(\.\w+)*$/,
  setUp: /^(test\.)?before(Each|All)?$/,
  labels: [
    [/^(skip|todo|fixme|ignore|x(it|test|specify|describe|context))\(/, 'skip'],
    [/^(skipIf\(|(skip|todo|ignore): )/, 'skip', 'if'],
    [/^(runIf|if)\(/, 'skip', 'unless'],
    [/^(fails|failing|fail)\(|^(fails|expectFailure): true/, 'expect-failure'],
    [/^(only|fit|fdescribe)\(|^only: true/, 'focus'],
    [/^(retry|retries): /, 'retry', 'if'],
  ],
  statements: [
    [/^((this|t|ctx|context|test|testInfo)\.)?(skip|fixme)\(|^(t\.todo|pending)\(/, 'skip', 'if'],
    [/^(test|testInfo)\.fail\(/, 'expect-failure', 'if'],
    [/^(jest\.retryTimes|this\.retries)\(/, 'retry', 'if'],
    [/^test\.describe\.configure\(.*\bretries: *[1-9]/s, 'retry'],
  ],
  table: /^(each|for|with)\(/,
  fail: /^((assert|expect|t|done)\.)?(fail|unreachable)$/,
  catchesFailure: /^catch/,
  mock: /^(vi|jest|sinon|mock|t\.mock|td)\.(mock|doMock|unstable_mockModule|module|spyOn|stub|replace|method)$/,
};
