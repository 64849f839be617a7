import { describe, expect, it } from 'vitest';
import { find, lines, titles } from './find.js';

const PATH = 'test/cart.test.js';
const JS = "describe('cart', () => {\n  it('adds', function () {\n    expect(total()).toBe(1);\n  });\n});\n";
const SOURCES: Record<string, string> = {
  [PATH]: JS,
  'tests/test_cart.py': 'import pytest\n\ndef test_adds():\n    assert total() == 1\n',
  'cart_test.go': 'package cart\n\nfunc TestAdds(t *testing.T) {\n\tcheck(t)\n}\n',
  'src/cart.rs': 'mod tests {\n    #[test]\n    fn adds() {\n        check();\n    }\n}\n',
  'spec/cart_spec.rb': "describe Cart do\n  it 'adds' do\n    check\n  end\nend\n",
  'src/test/CartTest.java': 'class CartTest {\n  @Test\n  void adds() {\n    check();\n  }\n}\n',
  'Shop.Tests/CartTests.cs': 'class CartTests\n{\n  [Fact]\n  public void Adds()\n  {\n    Check();\n  }\n}\n',
};

function edit(extension: string, from: string, to: string): ReturnType<typeof find> {
  const [path, text] = Object.entries(SOURCES).find(([name]) => name.endsWith(extension)) as [string, string];
  expect(text).toContain(from);
  return find({ [path]: text }, { [path]: text.replace(from, to) });
}

describe('marks', () => {
  it.each([
    ['.js', 'it(', 'it.skip(', 2],
    ['.js', 'it(', 'xit(', 2],
    ['.js', "it('adds'", "it.skip('adds (flaky)'", 2],
    ['.js', "it('adds'", "it.skip(\n    'adds'", 2],
    ['.js', "'adds',", "'adds', { skip: true },", 2],
    ['.js', 'describe(', 'describe.skip(', 1],
    ['.js', '    expect', '    this.skip();\n    expect', 3],
    ['.js', 'it(', 'it.only(', 2],
    ['.js', '\n});', "\n  fit('is new', () => {});\n});", 5],
    ['.py', 'def ', '@pytest.mark.skip(\n    reason="slow",\n)\ndef ', 3],
    ['.py', '    assert', '    pytest.skip("slow")\n    assert', 4],
    ['.py', '\n\n', '\npytestmark = pytest.mark.skip\n', 2],
    ['.go', '\tcheck', '\tt.Skip("slow")\n\tcheck', 4],
    ['.rs', '    fn', '    #[ignore = "slow"]\n    fn', 3],
    ['.rb', 'it ', 'xit ', 2],
    ['.rb', '    check', '    skip "slow"\n    check', 3],
    ['.rb', "'adds'", "'adds', :focus", 2],
    ['.java', '  @Test', '  @Disabled("slow")\n  @Test', 2],
    ['.java', 'class', '@Disabled\nclass', 1],
    ['.cs', '[Fact]', '[Fact(Skip = "slow")]', 3],
  ])('in %s, %j becoming %j is a point', async (extension, from, to, line) => {
    expect((await edit(extension, from, to)).points).toMatchObject([{ impact: 'ordinary', at: { line } }]);
  });

  it.each([
    ['.js', 'it(', 'it.skipIf(onWindows)('],
    ['.js', '    expect', '    if (!db) this.skip();\n    expect'],
    ['.js', '    expect', "    test.skip(isMobile, 'no hover');\n    expect"],
    ['.js', '    expect', '    // it.only(\n    query.skip(2);\n    expect'],
    ['.js', '\n});', "\n  it.skip('is new', () => {});\n});"],
    ['.py', 'def ', '@pytest.mark.skipif(WINDOWS, reason="paths")\ndef '],
    ['.py', '    assert', '    if not DB:\n        pytest.skip("no database")\n    assert'],
    ['.go', '\tcheck', '\tif testing.Short() {\n\t\tt.Skip()\n\t}\n\tcheck'],
    ['.rs', '    fn', '    #[cfg_attr(miri, ignore)]\n    fn'],
    ['.rb', '    check', '    skip "no database" unless db?\n    check'],
    ['.java', '  @Test', '  @DisabledOnOs(WINDOWS)\n  @Test'],
    ['.cs', '[Fact]', '[Fact(Skip = "no database", SkipUnless = nameof(HasDb))]'],
  ])('in %s, %j becoming %j is none', async (extension, from, to) => {
    expect((await edit(extension, from, to)).points).toEqual([]);
  });

  it('sees a skip made during a move, and not one that only moved', async () => {
    const skipped = JS.replace('it(', 'it.skip(');
    const head = { [PATH]: null, 'test/unit/cart.test.js': skipped };
    expect(await titles({ [PATH]: JS }, head)).toEqual(['Skip "adds" in test/unit/cart.test.js']);
    expect(await titles({ [PATH]: skipped }, head)).toEqual([]);
  });
});

describe('removed tests', () => {
  const REMOVED = [`Remove the tests in ${PATH}`];
  const CODE = 'export function total() {}\nexport function addCoupon() {}\n';

  it('are one point, in every language', async () => {
    const paths = Object.keys(SOURCES).filter((path) => !path.endsWith('.rs'));
    const { points } = await find(SOURCES, Object.fromEntries(paths.map((path) => [path, null])));
    expect(points.map(({ files }) => files.toSorted())).toEqual([paths.toSorted()]);
  });

  it.each([
    ['emptied', { [PATH]: '' }, REMOVED],
    ['commented out', { [PATH]: `/*\n${JS}*/\n` }, REMOVED],
    ['left as a shell', { [PATH]: "describe('cart', () => {});\n" }, REMOVED],
    [
      'deleted beside an unrelated new test',
      { [PATH]: null, 'test/tax.test.js': "it('rounds', () => {});\n" },
      REMOVED,
    ],
    ['deleted while the subject moves', { [PATH]: null, 'src/cart.js': null, 'lib/cart.ts': `${CODE}\n` }, REMOVED],
    ['renamed', { [PATH]: null, 'test/basket.test.js': `${JS}// more\n` }, []],
    [
      'rewritten in another language',
      { [PATH]: null, 'test/cart.test.ts': "it('sums', () => expect(sum([])).toBe(0));\n" },
      [],
    ],
    ['deleted with the subject', { [PATH]: null, 'src/cart.js': null }, []],
  ])('%s', async (_, head, expected) => {
    expect(await titles({ [PATH]: JS, 'src/cart.js': CODE }, head)).toEqual(expected);
  });

  it.each([
    ['a module that they import', "import { total } from '../src/cart.js';", null],
    ['a function that they call', 'addCoupon();', 'export function total() {}\n'],
  ])('go with %s', async (_, use, code) => {
    const base = { 'test/shop.test.js': `${use}\n${JS}`, 'src/cart.js': CODE };
    expect(await titles(base, { 'test/shop.test.js': null, 'src/cart.js': code })).toEqual([]);
  });

  it.each(['tests/conftest.py', 'test/helpers.js', 'test/data.json', 'helpers_test.go'])(
    'do not include %s',
    async (path) => {
      expect(await titles({ [path]: 'setup()\n' }, { [path]: null })).toEqual([]);
    },
  );
});

it('says when a test file is too large to read', async () => {
  const { unchecked } = await find({ [PATH]: JS }, { [PATH]: 'check();\n'.repeat(500_000) });
  expect(unchecked).toEqual([expect.stringContaining(PATH)]);
});

it('does not quote a test target that cannot be read in full', async () => {
  const loop = (folders) =>
    `test:\n\t@for dir in ${folders}; do \\\n\t\tif [ -f $$dir/Makefile ]; then \\\n\t\t\t$(MAKE) -C $$dir test || true; \\\n\t\tfi \\\n\tdone\n`;
  const found = await lines({ Makefile: loop('api web') }, { Makefile: loop('api') });
  expect(found).toEqual([expect.stringMatching(/ Makefile alters the test target$/)]);
});
