import type { FunctionForm } from '../code/folds.js';
import type { NodeTable } from '../code/nodes.js';

export type Effect = 'skip' | 'expect-failure' | 'focus' | 'retry';

/**
 * One way to write a mark. It holds always; `if` or `unless` its first argument does; in `ci` only; or `sometimes`,
 * on a condition that is not read.
 */
export type MarkForm = [spelling: RegExp, effect: Effect, condition?: 'if' | 'unless' | 'ci' | 'sometimes'];

/**
 * How one language's tests look. Patterns are tried on dotted names without arguments, such as `it.each`.
 * Assertion libraries borrow each other's words across languages, so those are in one table: model/matchers.ts.
 */
export interface Language {
  name: string;
  nodes: NodeTable;
  functions: FunctionForm;
  /** The paths that its usual runners pick up by default. Without it, they find tests in any file. */
  collected?: RegExp;
  /** Calls that declare a test, and those that declare a group of tests. */
  testCall?: RegExp;
  groupCall?: RegExp;
  /** What makes a function a test: its name or a decorator. */
  testName?: RegExp;
  testDecorator?: RegExp;
  /** Tried on `Name(Bases)`. Without it, the tests of any class run. */
  testClass?: RegExp;
  /** Calls within a test that declare tests of their own. */
  subtestCall?: RegExp;
  /** The calls, functions and decorators of code that runs before each test. */
  setUp?: RegExp;
  /** A later function replaces an earlier one of the same name. */
  redefines?: boolean;
  /**
   * Marks on a declaration. Tried on each decorator and each step of the declaring call as `name(arguments)`,
   * and on each of their options as `name: value`.
   */
  labels: MarkForm[];
  /** Variables of a file or class that hold labels for all its tests. */
  labelVariable?: RegExp;
  /** Calls that mark the test or group that they run in, tried as `name(arguments)`. */
  statements: MarkForm[];
  /** Text that keeps a whole file from running. */
  disabledFile?: RegExp;
  /** A label whose last list holds the rows of a table, and one that is a single row. */
  table?: RegExp;
  row?: RegExp;
  /** A label that names, in its first capture, the function that gives the rows. */
  provider?: RegExp;
  /** A label by which a test must throw. */
  mustThrow?: RegExp;
  /** Calls that fail a test outright. */
  fail?: RegExp;
  /** The handlers that catch a failed assertion, tried on what stands before the handler's body. */
  catchesFailure?: RegExp;
  /** `assertEquals(expected, actual)`, where neither argument shows which it is. */
  expectedFirst?: boolean;
  /** Calls that replace what their arguments name with a fake. */
  mock?: RegExp;
}
