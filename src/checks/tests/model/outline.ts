// Finds a file's tests, groups, helpers and hooks. The bodies of tests are left unread.
import { isTestFile } from '../../../change/file-kinds.js';
import { groupBy } from '../../../collections.js';
import type { Source } from '../../../parse/source.js';
import {
  type Code,
  type Definition,
  dottedName,
  isFunction,
  iteratedBy,
  linksOf,
  type Span,
  spanOf,
  textOf,
} from '../code/code.js';
import { type Reader, readCode } from '../code/convert.js';
import type { Fold } from '../code/folds.js';
import { Scope, type Term } from '../code/scope.js';
import type { Language } from '../languages/language.js';
import { type Declaration, declarationOf } from './declarations.js';
import { labelsOfDecorator, labelsOfVariable } from './labels.js';
import { marksIn, marksInBody, marksOfLabels, whenIs } from './marks.js';
import { emptyFile, type Label, type Mark, type TestFile, type Unit } from './test.js';

interface Group {
  names: string[];
  scope: Scope;
  /** Its own marks, which its statements add to as they are read. */
  marks: (() => Mark[])[];
  parent?: Group;
  /** A class that the runner does not look into. */
  isIgnored?: boolean;
  inTest?: boolean;
  hasComputedName?: boolean;
  /** What the loop around it runs over. */
  over?: Term;
}

/** A quick look that tells whether a function's body may declare tests. */
const DECLARES_TESTS = /\b(it|test|describe|It|Describe|Run)(\.\w+)*\(\s*["'`[]/;

function marksAround(group: Group | undefined): Mark[] {
  return group ? [...marksAround(group.parent), ...group.marks.flatMap((marks) => marks())] : [];
}

/** The line that holds a function's name, below its decorators. */
function headOf(definition: Definition): Span {
  const below = Math.max(definition.start, ...definition.decorators.map(({ end }) => end));
  const start = definition.source.text.indexOf(definition.name, below);
  return start === -1 ? definition : { ...spanOf(definition), start, end: start + definition.name.length };
}

class Outline {
  private readonly isTestFile: boolean;

  constructor(
    private readonly file: TestFile,
    private readonly language: Language,
  ) {
    this.isTestFile = isTestFile(file.source.path);
  }

  readGroup(
    body: Code,
    parent: Group | undefined,
    own: Partial<Group> & { name?: string },
    labels: Label[] = [],
  ): Group {
    const { language } = this;
    const names = own.name ? [...(parent?.names ?? []), own.name] : (parent?.names ?? []);
    // The top of a Rust file with tests in it is the product.
    const scope = new Scope(body, this.isTestFile || parent?.parent ? parent?.scope : undefined);
    const group: Group = { ...parent, ...own, names, scope, parent, marks: [] };
    const isDeclaration = (code: Code): boolean => Boolean(declarationOf(code, scope, language));
    this.mark(group, () => [
      ...marksOfLabels(labels, language.labels, scope),
      ...marksIn(body, { language, scope, isDeclaration }),
    ]);
    this.read(body, group);
    return group;
  }

  private mark(group: Group, find: () => Mark[]): void {
    let marks: Mark[] | undefined;
    group.marks.push(() => {
      marks ??= find().map((mark) => ({ ...mark, group: group.names.at(-1) ?? '' }));
      return marks;
    });
  }

  private read(code: Code, group: Group): void {
    if (code.kind === 'class') this.readClass(code, group);
    else if (code.kind === 'function') this.readFunction(code, code.name, group);
    else if (code.kind === 'if') this.readBranches(code, group);
    else if (code.kind === 'block') this.readStatements(code.parts, group);
    else if (code.kind === 'assignment') this.readAssignment(code, group);
    else {
      const declaration = declarationOf(code, group.scope, this.language, group.inTest);
      const over = iteratedBy(code);
      const inside = over && !group.inTest ? { ...group, over: { code: over, scope: group.scope } } : group;
      if (declaration) this.readDeclaration(code, declaration, group);
      else for (const part of code.parts) this.read(part, inside);
    }
  }

  private readStatements(statements: Code[], outer: Group): void {
    let group = outer;
    for (const code of statements) {
      const found = this.file.tests.length + this.file.helpers.length + this.file.hooks.length;
      this.read(code, group);
      const isPlain = found === this.file.tests.length + this.file.helpers.length + this.file.hooks.length;
      if (isPlain && !group.inTest && code.kind !== 'class') this.file.statements.push(code);
      if (code.kind === 'return') group = this.skipped(group, 'always', code);
    }
  }

  private skipped(parent: Group, when: Mark['when'], at: Span): Group {
    return { ...parent, parent, marks: [(): Mark[] => [{ effect: 'skip', when, at }]] };
  }

  private readBranches(code: Code & { kind: 'if' }, group: Group): void {
    const condition = { code: code.condition, scope: group.scope };
    for (const [branch, runsIf] of [
      [code.yes, true],
      [code.no, false],
    ] as const) {
      const when = whenIs(condition, !runsIf);
      if (branch) this.read(branch, when === 'never' ? group : this.skipped(group, when, code.condition));
    }
  }

  private readAssignment({ target, value }: Code & { kind: 'assignment' }, group: Group): void {
    const name = target.kind === 'name' ? target.name : '';
    const { scope } = group;
    if (this.language.labelVariable?.test(name))
      this.mark(group, () => marksOfLabels(labelsOfVariable(name, value, scope), this.language.labels, scope));
    else if (isFunction(value) && name) this.readFunction(value, name, group);
    else this.read(value, group);
  }

  private readClass(definition: Definition, group: Group): void {
    const { name, params, decorators } = definition;
    const { testClass } = this.language;
    // pytest passes over a plain class that has a constructor.
    const hasConstructor = (): boolean =>
      !params.length && definition.body().parts.some((part) => isFunction(part) && part.name === '__init__');
    const isIgnored = testClass && (!testClass.test(`${name}(${params.join(', ')})`) || hasConstructor());
    const labels = decorators.flatMap((decorator) => labelsOfDecorator(decorator, group.scope));
    this.readGroup(definition.body(), group, { name, isIgnored }, labels);
  }

  private readFunction(definition: Definition, name: string, group: Group): void {
    const { language, file } = this;
    const labels = definition.decorators.flatMap((decorator) => labelsOfDecorator(decorator, group.scope));
    const decorators = definition.decorators.map(({ parts }) => dottedName(parts.flatMap(linksOf)));
    const isFixture = decorators.some((decorator) => /\bfixture$/.test(decorator));
    const isTest =
      decorators.some((decorator) => language.testDecorator?.test(decorator)) ||
      (language.testName?.test(name) && !group.isIgnored && !isFixture);
    const groups = definition.owner ? [...group.names, definition.owner] : group.names;
    const code = { definition, scope: group.scope, labels };
    const unit = { file, name, groups, whole: definition, at: headOf(definition), inside: definition.inside, code };

    if (isTest && !group.inTest) this.addTest(unit, group, []);
    else if ([name, ...labels.map(({ spelling }) => spelling)].some((text) => language.setUp?.test(text)))
      this.addHook(unit, group);
    else {
      // Rust keeps tests beside the product, whose functions are not test helpers.
      const isTestCode = this.isTestFile || groups.some((one) => /test/i.test(one));
      if (name && !group.inTest && isTestCode) file.helpers.push(unit);
      if (language.testCall && (!name || DECLARES_TESTS.test(textOf(definition.inside))))
        this.readGroup(definition.body(), group, {});
    }
  }

  private readDeclaration(call: Code, declaration: Declaration, group: Group): void {
    const { kind, name, definition, labels } = declaration;
    const hasComputedName = declaration.hasComputedName || group.hasComputedName;
    if (kind === 'group') {
      if (definition) this.readGroup(definition.body(), group, { name, hasComputedName }, labels);
      return;
    }
    const code = definition && { definition, scope: group.scope, labels };
    const inside = definition?.inside ?? { ...spanOf(call), start: call.end };
    const unit = { file: this.file, name, groups: group.names, whole: call, at: call, inside, code, hasComputedName };
    if (kind === 'hook') this.addHook(unit, group);
    else
      this.addTest(
        unit,
        group,
        declaration.isEmpty && !this.file.errors.length ? [{ effect: 'skip', when: 'always', at: call }] : [],
        labels,
      );
  }

  private addHook(unit: Unit, group: Group): void {
    this.file.hooks.push(unit);
    this.mark(group, () => marksInBody(unit));
  }

  private addTest(unit: Unit, group: Group, own: Mark[], labels = unit.code?.labels ?? []): void {
    const declaredMarks = (): Mark[] => [
      ...marksAround(group),
      ...marksOfLabels(labels, this.language.labels, group.scope),
      ...own,
    ];
    this.file.tests.push({ ...unit, declaredMarks, over: group.over });
    // The subtests of a test that is the same on both sides are compared as a part of it.
    if (
      unit.code &&
      this.language.subtestCall &&
      !unit.code.definition.isUnchanged &&
      DECLARES_TESTS.test(textOf(unit.inside))
    )
      this.readGroup(unit.code.definition.body(), group, { name: unit.name, inTest: true });
  }
}

/** Where a later function replaces an earlier one of its name, or `del` removes it, the earlier one no longer runs. */
function dropReplaced(file: TestFile): void {
  const named = groupBy(file.tests, ({ name, groups, code }) =>
    code?.definition.name ? `${groups}\0${name}` : undefined,
  );
  const deleted = new Set(
    file.statements.flatMap(
      (code) =>
        textOf(code, 500)
          .match(/^del [\w, ]+$/)?.[0]
          .split(/[, ]+/) ?? [],
    ),
  );
  const replaced = new Set([
    ...[...named.values()].flatMap((same) => same.slice(0, -1)),
    ...file.tests.filter(({ name, groups }) => deleted.has(groups[0] ?? name)),
  ]);
  file.tests = file.tests.filter((test) => !replaced.has(test));
  for (const test of replaced) file.helpers.push(test);
}

export function readOutline(
  source: Source,
  language: Language,
  reader: Reader,
  folds: Fold[],
  isChanged: (line: number) => boolean,
): TestFile {
  // A grammar may stumble over newer syntax. Within one line that did not change, that is the same on both sides.
  const matters = ({ start, end }: Span): boolean =>
    source.lineOf(start) !== source.lineOf(end) || isChanged(source.lineOf(start));
  const { code, errors } = readCode(source, reader, folds, matters);
  const file = { ...emptyFile(source, language.name), language, errors };
  const top = new Outline(file, language).readGroup(code, undefined, {});
  const disabled = language.disabledFile?.exec(source.text);
  if (disabled) {
    const at = { source, start: disabled.index, end: disabled.index + disabled[0].length };
    top.marks.push(() => [{ effect: 'skip', when: 'always', at, group: '' }]);
  }
  if (language.redefines) dropReplaced(file);
  return file;
}
