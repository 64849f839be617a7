// The bodies of untouched functions are not parsed. That must never change what is found.
import { describe, expect, it } from 'vitest';
import { foldsOf } from '../../../src/checks/tests/code/folds.js';
import { LANGUAGES } from '../../../src/checks/tests/languages/index.js';
import type { Language } from '../../../src/checks/tests/languages/language.js';
import type { Grammar } from '../../../src/parse/grammars.js';
import { Source } from '../../../src/parse/source.js';
import { results } from './support.js';

const PATH = 'test/cart.test.js';
const test = (name: string, body: string): string => `it('${name}', () => {\n  ${body}\n});\n`;
const TAX = test('adds tax', 'expect(total(100)).toBe(120);');
const WEAK_TAX = test('adds tax', 'expect(total(100)).toBeDefined();');

describe('the bodies that are left out', () => {
  it.for<[Grammar, string]>([
    ['javascript', "it('NAME', async () => {\n  BODY;\n});\n"],
    ['python', 'def test_NAME(\n    cart,\n):\n    BODY\n'],
    ['go', 'func TestNAME(t *testing.T) {\n\tBODY\n}\n'],
    ['rust', '    #[test]\n    fn NAME() {\n        BODY;\n    }\n'],
    ['java', '  @Test\n  void NAME() throws Exception {\n    BODY;\n  }\n'],
    ['c-sharp', '    [Fact]\n    public async Task NAME()\n    {\n        BODY;\n    }\n'],
    ['ruby', "  it 'NAME' do\n    BODY\n  end\n"],
    ['php', '    public function testNAME(): void\n    {\n        BODY;\n    }\n'],
  ])('are those that both versions have, in %s', ([grammar, form]) => {
    const versions = ['old()', 'now()'].map((body) => {
      const text = form.replace('BODY', 'same()') + form.replace('NAME', 'Other').replace('BODY', body);
      return new Source('cart', Buffer.from(text), 'head');
    });
    const folds = foldsOf(versions, (LANGUAGES[grammar] as Language).functions);
    const bodies = folds.map((own, side) => own.map(({ start, end }) => versions[side]?.text.slice(start, end)));
    expect(bodies).toEqual([[expect.stringMatching(/^same\(\);?$/)], [expect.stringMatching(/^same\(\);?$/)]]);
  });

  it('do not hide a comment that new tests open and close around an old one', async () => {
    const after = test('first', '/*') + TAX + test('last', '*/');
    expect(await results({ [PATH]: TAX }, { [PATH]: after })).toEqual([`placeholder: ${PATH}`]);
  });

  it('are no tests where they stand in a comment', async () => {
    const comment = `/*\n${test('old', 'expect(1).toBe(2);')}*/\n`;
    expect(await results({ [PATH]: comment + TAX }, { [PATH]: comment + WEAK_TAX })).toEqual([
      expect.stringMatching(/^weakened: the test "adds tax"/),
    ]);
  });

  it('may hold code that the grammar cannot parse', async () => {
    const odd = test('is odd', 'cart |> total(%);\n  ) ) ;');
    expect(await results({ [PATH]: odd + TAX }, { [PATH]: odd + WEAK_TAX })).toEqual([
      expect.stringMatching(/^weakened: the test "adds tax"/),
    ]);
  });
});
