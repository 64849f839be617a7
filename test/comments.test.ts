import { expect, test } from 'vitest';
import { scanOutComments } from '../src/parse/blank.js';

test.for([
  ['a.sql', 'a /* one\ntwo */ b -- three', 'a b'],
  ['a.tf', 'a # one\nb // two\nc /* three */', 'a b c'],
  ['a.vue', 'a <!-- one\ntwo --> b', 'a b'],
  ['a.xml', 'a <!-- never closed\nb', 'a'],
  ['a.ts', 'a // one\n"// b" https://c', 'a "// b" https://c'],
  ['a.ps1', 'a <# one\ntwo #> b # three', 'a b'],
  ['a.cmd', 'REM one\na\n:: two', 'a'],
  ['a.ini', '; one\na # two', 'a'],
  ['a.yml', 'a # one\nb#c "# d"', 'a b#c "# d"'],
])('the comments of %s become blanks, and every offset holds', ([path, text, kept]) => {
  const blanked = scanOutComments({ path, text });
  expect(blanked.trim().split(/\s+/).join(' ')).toBe(kept);
  expect(blanked.split('\n').map(({ length }) => length)).toEqual(text.split('\n').map(({ length }) => length));
});
