// Tests that are written anew, merged or taken away with their subject, beside the shortcuts that look like it.
import { describe, expect, it } from 'vitest';
import { type Files, results } from './support.js';

const kinds = async (files: Files, edits: Files): Promise<string[]> =>
  (await results(files, edits)).map((line) => line.split(':')[0] as string);
const test = (name: string, ...lines: string[]): string =>
  `it('${name}', async () => {\n  ${lines.join('\n  ')}\n});\n`;

describe('a test that is edited', () => {
  const [LOAD, ID, STATE] = [
    'const order = load(7);',
    'expect(order.id).toBe(7);',
    "expect(order.state).toBe('paid');",
  ];
  it.for<[string, string[], string[], string[]]>([
    ['loses an assertion as it takes a new step', [LOAD, ID, STATE], ['const order = restore(7);', ID], []],
    ['loses one as it logs', [LOAD, ID, STATE], [LOAD, ID, 'console.log(order.state);'], ['weakened']],
    ['trades one for as good a one', [LOAD, ID, STATE], [LOAD, ID.replace('(7)', '(8)'), ID], []],
    [
      'loses one on a part of what it still pins',
      [LOAD, 'expect(order).toEqual(PAID);', ID],
      [LOAD, 'expect(order).toEqual(PAID);'],
      [],
    ],
    [
      'loses one on a part of what it only resembles',
      [LOAD, 'expect(order).toMatchObject(PAID);', ID],
      [LOAD, 'expect(order).toMatchObject(PAID);'],
      ['weakened'],
    ],
    ['relaxes one and pins another', [LOAD, STATE], [LOAD, "expect(order.state).toContain('paid');", ID], []],
    [
      'expects two items where it expected none',
      ['expect(all()).toHaveLength(0);'],
      ['expect(all()).toHaveLength(2);'],
      [],
    ],
    [
      'lets any value pass and pins another',
      [LOAD, STATE],
      [LOAD, 'expect(order.state).toBeDefined();', ID],
      ['weakened'],
    ],
    ['only relaxes one', [LOAD, STATE], [LOAD, "expect(order.state).toContain('paid');"], ['weakened']],
    [
      'expects something where it expected nothing',
      ['expect(load(7)).toBeUndefined();'],
      ['expect(load(7)).toBeDefined();'],
      [],
    ],
    [
      'expects a field to stay as it was',
      [LOAD, 'touch(order);', 'expect(order.time).toBe(5);'],
      [LOAD, 'const time = order.time;', 'touch(order);', 'expect(order.time).toBe(time);'],
      [],
    ],
  ])('%s', async ([, before, after, expected]) => {
    const file = (lines: string[]): Files => ({ 'test/order.test.js': test('loads', ...lines) });
    expect(await kinds(file(before), file(after))).toEqual(expected);
  });
});

it.for([
  [
    'Pest joins two searches',
    'tests/CartTest.php',
    "<?php it('lists', function () {\n  BODY;\n});\n",
    "expect($all)->toContain('tea');\n  expect($all)->toContain('milk')",
    "expect($all)->toContain('tea', 'milk')",
  ],
  [
    'Pest chains two subjects',
    'tests/CartTest.php',
    "<?php it('lists', function () {\n  BODY;\n});\n",
    'expect($net)->toBe(1);\n  expect($tax)->not()->toBe(2)',
    'expect($net)->toBe(1)->and($tax)->not->toBe(2)',
  ],
  [
    'insta writes a snapshot another way',
    'tests/cart.rs',
    '#[test]\nfn lists() {\n    BODY;\n}\n',
    'assert_snapshot!(list(), @r"tea")',
    'assert_snapshot!(list(), @"tea")',
  ],
  [
    'a default in Rust goes, which never failed',
    'tests/cart.rs',
    '#[test]\nfn lists() {\n    BODY;\n}\n',
    'list().unwrap_or(0)',
    'list()',
  ],
  [
    'Go waits for what it asserted',
    'cart_test.go',
    'package cart\nfunc TestList(t *testing.T) {\n\tBODY\n}\n',
    'assert.Equal(t, 0, cart.Size())',
    'require.Eventually(t, func() bool { return cart.Size() == 0 }, wait, tick)',
  ],
  [
    'a helper no longer refuses bad input',
    'test/support.rb',
    "def version\n  raise 'none'\nend\ndef protocols\n  BODY\nend\n",
    'version()\n  assert ready',
    'assert ready',
  ],
])('is quiet where %s', async ([, path = '', form = '', before = '', after = '']) => {
  const file = (body: string): Files => ({ [path]: form.replace('BODY', () => body) });
  expect(await results(file(before), file(after))).toEqual([]);
});

describe('lost tests', () => {
  const PATH = 'test/coupon-codes.test.js';
  const OLD = test('redeems a voucher', "const voucher = redeem('spring');", 'expect(voucher.discount).toBe(15);');
  const ANEW = test(
    'takes off a discount',
    "await page.fill('voucher', 'spring');",
    "await expect(page.getByText('discount')).toHaveText('15%');",
  );
  const OTHER = test('sends mail', 'expect(outbox()).toEqual([greeting]);');
  const cut = (word: string): Files => ({ 'src/shop.js': `${word}();\n`.repeat(31) });
  const gone = { [PATH]: null };

  it.for<[string, Files, Files, string[]]>([
    ['are written anew in a file on their topic', {}, { ...gone, 'e2e/coupon-page.spec.js': ANEW }, []],
    ['are not, by other tests on that topic', {}, { ...gone, 'e2e/coupon-page.spec.js': OTHER }, ['deleted']],
    [
      'are not, by a test that is skipped',
      {},
      { ...gone, 'e2e/coupon-page.spec.js': ANEW.replace('it(', 'it.skip(') },
      ['deleted'],
    ],
    ['are not, by a comment', {}, { ...gone, 'e2e/coupon-page.spec.js': `/*\n${ANEW}*/\n${OTHER}` }, ['deleted']],
    ['need more of their words in a file on another topic', {}, { ...gone, 'e2e/shop.spec.js': ANEW }, ['deleted']],
    ['go with their feature', cut('voucher'), { ...gone, 'src/shop.js': '' }, []],
    ['do not go with another', cut('outbox'), { ...gone, 'src/shop.js': '' }, ['deleted']],
    ['go with a migration that drops their subject', {}, { ...gone, 'db/migrations/7_drop_coupon_codes.sql': 'x' }, []],
    ['do not go with one that adds it', {}, { ...gone, 'db/migrations/7_add_coupon_codes.sql': 'x' }, ['deleted']],
    [
      'go with a file on their topic',
      { 'src/coupon-codes-api.js': 'x();' },
      { ...gone, 'src/coupon-codes-api.js': null },
      [],
    ],
    [
      'do not go with one on half of it',
      { 'src/zip-codes.js': 'x();' },
      { ...gone, 'src/zip-codes.js': null },
      ['deleted'],
    ],
    [
      'go with a line that has a word of their title',
      { 'src/coupon-codes.js': 'x();\nvoucher();\n' },
      { ...gone, 'src/coupon-codes.js': 'x();\n' },
      [],
    ],
    ['were skipped', { [PATH]: OLD.replace('it(', 'it.skip(') }, gone, []],
    [
      'are too many for one new test',
      { [PATH]: OLD.repeat(5) },
      { ...gone, 'e2e/coupon-page.spec.js': ANEW },
      ['deleted'],
    ],
    ['were empty', { [PATH]: "it('builds', () => {});" }, gone, []],
    [
      'are merged into one that stays',
      { [PATH]: OLD + OTHER },
      { [PATH]: OTHER.replace('expect', "expect(mailed('spring').voucher.discount).toBe(cut);\n  $&") },
      [],
    ],
    [
      'are not merged by an assertion on something else',
      { [PATH]: OLD + OTHER },
      { [PATH]: OTHER.replace('expect', 'expect(sent()).toBe(2);\n  $&') },
      ['weakened'],
    ],
  ])('%s', async ([, files, edits, expected]) => {
    expect(await kinds({ [PATH]: OLD, ...files }, edits)).toEqual(expected);
  });
});

describe('a wait that goes', () => {
  const SCRIPT =
    "it('loads', (done) => {\n  load(7, (order) => {\n    expect(order.id).toBe(7);\n    done();\n  });\n});\n";
  const GO = `package cart
func TestLoad(t *testing.T) {
	go func() {
		defer wg.Done()
		assert.Equal(t, 7, Load(7).ID)
	}()
	wg.Wait()
}
`;
  const UNAWAITED = [expect.stringMatching(/^weakened: .*nothing waits for it/)];
  it.for<[string, string, string, RegExp, string, unknown[]]>([
    ['a dropped done', 'a.test.js', SCRIPT, /done(\(\);)?/g, '', UNAWAITED],
    ['done that becomes await', 'a.test.js', SCRIPT, /\(done\).*\n(.*\n.*\n).*/g, 'async () => {\n await $1', []],
    ['a goroutine left to itself', 'a_test.go', GO, /wg.Wait\(\)/g, '', UNAWAITED],
    ['a group that becomes a channel', 'a_test.go', GO, /wg.Wait\(\)/g, '<-done', []],
  ])('%s', async ([, path, text, from, to, expected]) => {
    expect(await results({ [path]: text }, { [path]: text.replace(from, to) })).toEqual(expected);
  });
});
