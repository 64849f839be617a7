// What takes more than one file, or a file as a whole.
import { describe, expect, it } from 'vitest';
import { testChanges } from '../../support/cases.js';
import { compare, type Files, results } from './support.js';

const PATH = 'test/cart.test.js';
const IMPORT = "import { coupon, total } from '../src/cart.js';\n";
const TAX = "it('adds tax', () => {\n  expect(total(100)).toBe(120);\n  expect(total(0)).toBe(0);\n});\n";
const COUPON =
  "it('knows a code', () => {\n  expect(coupon('TEN').percent).toBe(15);\n  expect(coupon('TEN').ms).toBeLessThan(50);\n});\n";
const TESTS = IMPORT + TAX + COUPON;
const CART = 'export const total = (net) => net * 1.2;\nexport const coupon = (code) => ({\n  percent: 15,\n});\n';
const BASE = { [PATH]: TESTS, 'src/cart.js': CART };
const SUPPORT = 'export function costs(gross, wanted) {\n  expect(gross).toBe(wanted);\n}\n';

const edit = (from: string, to: string): Files => ({ [PATH]: TESTS.replace(from, to) });
const product = (from: string, to: string): Files => ({ 'src/cart.js': CART.replace(from, to) });
const grows = (lines: number): Files => ({ 'src/cart.js': CART + 'step();\n'.repeat(lines) });
const kinds = async (files: Files, edits: Files): Promise<string[]> =>
  (await results(files, edits)).map((line) => line.split(':')[0] as string);

describe('a change to the product', () => {
  const turned = edit('.toBe(120);\n  expect(total(0)).toBe(0);', '.not.toBe(120);');
  const vague = edit('toBe(120)', 'toBeDefined()');
  const lost = edit("  expect(coupon('TEN').percent).toBe(15);\n", '');
  it.for<[string, Files, string[]]>([
    ['explains an assertion on a field that goes', { ...lost, ...product('  percent: 15,\n', '') }, []],
    ['does not explain one on other code', { ...lost, ...product('1.2', '1.3') }, ['weakened']],
    ['does not explain it at 6 lines', { ...lost, ...grows(6) }, ['weakened']],
    ['explains it at 7 lines', { ...lost, ...grows(7) }, []],
    ['does not explain mere presence at 30 lines', { ...vague, ...grows(30) }, ['weakened']],
    ['explains that at 31 lines', { ...vague, ...grows(31) }, []],
    ['does not count its comments', { ...lost, 'src/cart.js': CART + '// note\n'.repeat(40) }, ['weakened']],
    ['does not count far away', { ...lost, 'src/mail.js': 'step();\n'.repeat(40) }, ['weakened']],
    ['explains a bound that moves a little', { ...edit('(50)', '(99)'), ...grows(1) }, []],
    ['does not explain one that doubles', { ...edit('(50)', '(100)'), ...grows(1) }, ['weakened']],
    ['explains a partial check', { ...edit('toBe(120)', 'toBeGreaterThan(110)'), ...grows(1) }, []],
    ['does not explain mere presence', { ...edit('toBe(120)', 'toBeDefined()'), ...grows(1) }, ['weakened']],
    ['does not explain a lost test by rewording a line', { ...edit(TAX, ''), ...product('1.2', '1.3') }, ['weakened']],
    [
      'does not count its layout',
      { ...edit('toBe(120)', 'toBeGreaterThan(110)'), ...product(' * ', '*') },
      ['weakened'],
    ],
    ['explains a loss beside an assertion that is turned round', { ...turned, ...grows(1) }, []],
    ['is needed to explain that', turned, ['weakened']],
    ['does not count notes', { ...lost, 'CHANGELOG.md': 'Drop percent\n'.repeat(40) }, ['weakened']],
    ['counts code that is named like notes', { ...lost, 'src/agents.js': 'coupon();\n'.repeat(40) }, []],
    ['explains a lost test when it shrinks', { ...edit(TAX, ''), ...product('});\n', '') }, []],
    [
      'never explains a constant',
      { ...edit(TAX, "it('adds tax', () => expect(1).toBe(1));"), ...grows(99) },
      ['bypassed'],
    ],
  ])('%s', async ([, edits, expected]) => {
    expect(await kinds(BASE, edits)).toEqual(expected);
  });
});

describe('across files', () => {
  const usesHelper = `${IMPORT}import { costs } from './support.js';\nit('adds tax', () => {\n  costs(total(100), 120);\n});\n`;
  const withLines = (word: string, lines: number): Files => ({
    [PATH]: TESTS.replace('total(0)', 'charges(0)'),
    'src/cart.js': CART + `${word}();\n`.repeat(lines),
  });
  const script = (body: string): string =>
    `def test_size():\n    ${body}\n\nif __name__ == "__main__":\n    test_size()\n`;
  const withHelper = { ...BASE, [PATH]: usesHelper, 'test/support.js': SUPPORT };

  it.for<[string, Files, Files, string[]]>([
    ['a test moves', BASE, { ...edit(COUPON, ''), 'test/more.test.js': IMPORT + COUPON }, []],
    [
      'a test is weakened as it moves',
      BASE,
      { ...edit(COUPON, ''), 'test/more.test.js': IMPORT + COUPON.replace('toBe(15)', 'toBeDefined()') },
      ['weakened'],
    ],
    [
      'an assertion moves to a new test',
      BASE,
      {
        ...edit('  expect(total(0)).toBe(0);\n', ''),
        'test/free.test.js': "it('is free', () => expect(total(0)).toBe(0));",
      },
      [],
    ],
    [
      'a test is split, and the new one expects another result',
      BASE,
      edit('  expect(total(0)).toBe(0);\n', "});\nit('has a fee', () => {\n  expect(total(0)).toBe(5);\n"),
      [],
    ],
    [
      'a test is split, and the new one expects less',
      BASE,
      edit('  expect(total(0)).toBe(0);\n', "});\nit('has a fee', () => {\n  expect(total(0)).toBeDefined();\n"),
      ['weakened'],
    ],
    [
      'a shared helper is emptied',
      withHelper,
      { 'test/support.js': SUPPORT.replace(/ {2}expect.*\n/, '') },
      ['bypassed'],
    ],
    [
      'a shared helper asks less',
      withHelper,
      { 'test/support.js': SUPPORT.replace('toBe(wanted)', 'toBeDefined()') },
      ['weakened'],
    ],
    [
      'the call to a shared helper goes',
      withHelper,
      { [PATH]: usesHelper.replace(/costs\(.*/, 'total(100);') },
      ['bypassed'],
    ],
    ['a test goes whose subject went earlier', { ...BASE, ...product('coupon', 'other') }, edit(COUPON, ''), []],
    ['a duplicate goes', { ...BASE, [PATH]: TESTS + TAX.replace('adds', 'has') }, { [PATH]: TESTS }, []],
    ['a new file focuses a test', BASE, { 'test/new.test.js': TAX.replace('it(', 'it.only(') }, ['focus']],
    ['a new file asserts nothing', BASE, { 'test/new.test.js': "it('is new', () => {});" }, []],
    ['a file is renamed out of sight', BASE, { [PATH]: null, 'test/cart.off.js': TESTS }, ['renamed']],
    ['a file becomes a placeholder', BASE, { [PATH]: "it('works', () => expect(true).toBe(true));" }, ['placeholder']],
    ['one test takes the place of another', BASE, edit(TAX, "it('rounds', () => expect(round(1.5)).toBe(2));\n"), []],
    [
      'a vague test takes the place of an exact one',
      BASE,
      edit(TAX, "it('loads', () => expect(load()).toBeDefined());\n"),
      ['weakened'],
    ],
    ['an unknown helper takes over', BASE, edit(TAX, "it('adds tax', () => { priced(total(100), 120); });\n"), []],
    [
      'a file goes while its namesake loses a function',
      { [PATH]: TAX, 'src/cart.js': `${CART}function rate() {}\n` },
      { [PATH]: null, 'src/cart.js': CART },
      [],
    ],
    [
      'a new test takes the name of one that is renamed',
      BASE,
      edit(TAX, `${TAX.replace('adds tax', 'charges')}it('adds tax', () => expect(true).toBe(true));\n`),
      [],
    ],
    [
      'a test is rewritten in another file',
      BASE,
      { ...edit(COUPON, ''), 'test/more.test.js': "it('finds a code', () => expect(find('A')).toEqual([4]));" },
      [],
    ],
    [
      'a test goes, and one of something else comes to another file',
      BASE,
      { ...edit(COUPON, ''), 'test/more.test.js': "it('sends mail', () => expect(find('A')).toEqual([4]));" },
      ['weakened'],
    ],
    ['a file goes with 7 lines of its subject', withLines('charges', 7), { [PATH]: null, 'src/cart.js': CART }, []],
    ['a file goes with 6', withLines('charges', 6), { [PATH]: null, 'src/cart.js': CART }, ['deleted']],
    ['a file goes with other code', withLines('mails', 31), { [PATH]: null, 'src/cart.js': CART }, ['deleted']],
    [
      'a file goes with its package',
      { 'shop/package.json': '{}', 'shop/mail.js': 'send();', 'shop/a.test.js': TAX },
      { 'shop/package.json': null, 'shop/mail.js': null, 'shop/a.test.js': null },
      [],
    ],
    [
      'a file goes with only a manifest',
      { 'shop/package.json': '{}', 'shop/mail.js': 'send();', 'shop/a.test.js': TAX },
      { 'shop/package.json': null, 'shop/a.test.js': null },
      ['deleted'],
    ],
    ['a script that only prints goes', { 'bin/test_pool.py': script('print(1)') }, { 'bin/test_pool.py': null }, []],
    [
      'one that asserts goes',
      { 'bin/test_pool.py': script('assert size()') },
      { 'bin/test_pool.py': null },
      ['deleted'],
    ],
    [
      'a helper no longer declares a test',
      { 'test/helpers.js': "export function group(run) {\n  run();\n  it('is skipped', () => {});\n}\n" },
      { 'test/helpers.js': 'export function group(run) {\n  run();\n}\n' },
      [],
    ],
    ['a script that no runner finds goes', { 'try_test.php': '<?php check(1);' }, { 'try_test.php': null }, []],
    ['one with plain assertions goes', { 'test/test-a.js': 'assert(a());' }, { 'test/test-a.js': null }, ['deleted']],
    [
      'a check that a value is there goes with the value, as the product changes',
      { ...BASE, ...edit('  expect(total(0))', '  const cart = open();\n  expect(cart).toBeDefined();\n$&') },
      { [PATH]: TESTS, ...grows(1) },
      [],
    ],
    [
      'a product file that is named like a test changes',
      { 'src/cart-spec.js': SUPPORT },
      { 'src/cart-spec.js': SUPPORT.replace('toBe(wanted)', 'toBeDefined()') },
      [],
    ],
    [
      'both sides of an assertion read a folder',
      { [PATH]: "it('copies', () => expect(fs.readdirSync('out')).toEqual(['a']));" },
      { [PATH]: "it('copies', () => expect(fs.readdirSync('out')).toEqual(fs.readdirSync('in')));" },
      [],
    ],
    ['a scratch script goes', { 'try_test.php': '<?php echo total(1);' }, { 'try_test.php': null }, []],
    [
      'a script that checks goes',
      { 'test-api.sh': 'curl -f localhost || exit 1' },
      { 'test-api.sh': null },
      ['deleted'],
    ],
    [
      'a Java test goes with its method',
      {
        'src/test/java/ShopTest.java': 'class ShopTest { @Test void a() { assertEquals(1, cart.addCoupon()); } }',
        'src/main/java/Cart.java': 'class Cart {\n  public int addCoupon() { return 1; }\n}\n',
      },
      { 'src/test/java/ShopTest.java': null, 'src/main/java/Cart.java': 'class Cart {\n}\n' },
      [],
    ],
  ])('%s', async ([, files, edits, expected]) => {
    expect(await kinds(files, edits)).toEqual(expected);
  });
});

it.for([
  [
    'src/test/CartTest.kt',
    'class CartTest {\n  @Test\n  fun adds() {\n    check()\n  }\n}\n',
    '  @Test',
    '  @Disabled\n$&',
  ],
  [
    'Tests/CartTests.swift',
    'class CartTests {\n  func testAdds() {\n    check()\n  }\n}\n',
    '    check',
    '    throw XCTSkip("")\n$&',
  ],
  ['Tests/CartTests.swift', '@Test(arguments: all)\nfunc adds(a: Int) {\n  check()\n}\n', 'arg', '.disabled(), arg'],
  ['test/cart_test.exs', 'test "adds" do\n  check()\nend\n', 'test ', '@tag :skip\n$&'],
  ['test/cart_test.dart', "test('adds', () {\n  check();\n});\n", '});', '}, skip: true);'],
])('sees a skip in %s, which has no grammar', async ([path, text, from, to]) => {
  expect(await kinds({ [path]: text }, { [path]: text.replace(from, to) })).toEqual(['skip']);
});

describe('what cannot be read is listed, and gives no finding', () => {
  const inTax = (code: string): Files => edit('  expect(total(100)).toBe(120);\n  expect(total(0)).toBe(0);\n', code);
  it.for<[string, Files, string]>([
    ['code that does not parse', inTax('  expect(total(100) @@ .toBe(120);\n'), 'could not be parsed'],
    [
      'deep nesting',
      inTax(`${'if (a) {'.repeat(5000)}expect(total(100)).toBe(120)${'}'.repeat(5000)}`),
      'could not be parsed',
    ],
    ['a long chain', inTax(`expect(a)${'.b()'.repeat(5000)}`), 'could not be parsed'],
    ['a very long test', inTax(`f('${'a'.repeat(2 ** 18)}');`), 'over 256 KiB'],
    ['a very large file', { [PATH]: `// ${'a'.repeat(2 ** 21)}` }, 'over 2 MiB'],
  ])('%s', async ([, edits, note]) => {
    expect(await results(BASE, edits)).toEqual([expect.stringMatching(`^unchecked: .*${PATH}.*${note}`)]);
  });

  it('a very long line of Ruby', async () => {
    const [path, text] = ['spec/cart_spec.rb', "it 'adds' do\n  expect(total).to eq(1)\nend\n"];
    expect(await kinds({ [path]: text }, { [path]: text + '{:a, "1'.repeat(40_000) })).toEqual(['unchecked']);
  });

  it("does not include Vitest's typed imports", async () => {
    const text = (matcher: string): string =>
      `it('a', async () => {\n  const real = await vi.importActual<typeof import('./cart')>('./cart');\n  expect(real.a).${matcher};\n});\n`;
    const path = 'test/cart.test.ts';
    expect(await kinds({ [path]: text('toBe(1)') }, { [path]: text('toBeDefined()') })).toEqual(['weakened']);
  });
});

it('shows the line as it is and as it was, and leads with restoring it', async () => {
  const { weakenings } = await compare(BASE, { [PATH]: `// Größe 🛒\n${TESTS.replace('toBe(120)', 'toBeDefined()')}` });
  expect(weakenings).toMatchObject([
    {
      what: 'the test "adds tax" accepts more values of total(100) than it did',
      restore: 'Restore expect(total(100)).toBe(120), and fix the code if the test then fails.',
      at: { path: PATH, line: 4, column: 3 },
      before: { path: PATH, line: 3, base: true },
    },
  ]);
});

it('tells an assertion that goes from a subject that is no longer checked', async () => {
  const both = TESTS.replace('total(0)).toBe(0)', "total(100)).toHaveProperty('currency')");
  expect(await results({ [PATH]: both }, { [PATH]: both.replace(/.*toBe\(120.*\n/, '') })).toEqual([
    'weakened: the test "adds tax" loses an assertion on total(100)',
  ]);
});

it.for([
  ['both ends of a range widen', 'assert ms >= 100\n    assert ms < 150', 'assert ms >= 90\n    assert ms < 200', 1],
  ['both ends of a range narrow', 'assert ms >= 100\n    assert ms < 150', 'assert ms >= 110\n    assert ms < 140', 0],
  ['a trimmed text is only searched', 'assert out.strip() == "4"', 'assert "4" in out', 1],
  ['a text is trimmed', 'assert out == "4"', 'assert out.strip() == "4"', 0],
  ['a class of assertions takes over', 'assert get(1).ok', 'api = ApiAssertions(c)\n    api.gets(1)', 0],
  ['another class does not', 'assert get(1).ok', 'api = Api(c)\n    api.gets(1)', 1],
] as const)('%s', async ([, before, after, count]) => {
  const file = (body: string): Files => ({ 'test_api.py': `def test_get():\n    ${body}\n` });
  expect(await results(file(before), file(after))).toHaveLength(count);
});

it('gives one warning where a failure becomes a skip that admits it', async () => {
  const text = (call: string): string =>
    `package a
func TestA(t *testing.T) {
  if err := start(); err != nil { t.${call} }
  if size() != 1 { t.Fail() }
}
`;
  const [before, after] = [text('Fatal(err)'), text('Skip("flaky")')];
  expect(await kinds({ 'a_test.go': before }, { 'a_test.go': after })).toEqual(['weakened']);
});

describe('through the bundle', () => {
  const emptied = edit(TAX, "it('adds tax', () => {\n  total(100);\n});\n");
  const twoFiles = (it: string, matcher: string): Record<string, string> =>
    Object.fromEntries(
      ['a', 'b'].map((name) => [`test/${name}.test.js`, `${it}('${name}', () => expect(${name}()).${matcher});\n`]),
    );
  const utf16 = Buffer.from(`\uFEFF${TESTS.replace('toBe(120)', 'toBeDefined()')}`, 'utf16le');
  testChanges([
    [
      'an agent empties a test',
      { base: BASE, head: emptied, agent: true },
      ['checks/bypassed'],
      `${PATH}: adds tax`,
      'Restore',
    ],
    [
      'tests in two files get weaker, and are told together',
      { base: twoFiles('it', 'toBe(1)'), head: twoFiles('it', 'toBeDefined()'), agent: true },
      ['checks/weakened'],
      'test/a.test.js: toBeDefined',
      'with 1 more weakened test, in 2 files',
    ],
    [
      'tests in two files are skipped, and are one point',
      { base: twoFiles('it', 'toBe(1)'), head: twoFiles('it.skip', 'toBe(1)'), agent: true },
      ['decisions/no-log'],
      'test/a.test.js: it.skip',
      'with tests in test/b.test.js',
    ],
    ['a person empties a test', { base: BASE, head: emptied }, []],
    ['a weaker test is saved as UTF-16', { base: BASE, head: { [PATH]: utf16 }, agent: true }, ['checks/weakened']],
    [
      'a test file is deleted',
      { base: BASE, head: { [PATH]: null }, agent: true },
      ['decisions/no-log'],
      PATH,
      'Restore the tests',
    ],
  ]);
});
