// Reads a sentence as "<lead>, <subject> <helpers> pass <tail>", where the subject ends in a word for tests.
// It is of all the tests only if each word of the subject is known to leave out none. Any other word may be a scope.
import { matchesOf } from '../../words.js';
import { isAboutTests, TEST_NAME, tokensOf } from './words.js';

export interface Reading {
  /** It speaks of some of the tests, or may. */
  isScoped: boolean;
  /** It allows for failures. */
  isHedged: boolean;
  /** How many tests it says passed. */
  count?: number;
  /** It has a count and no word for tests, as in "12 passed". */
  isBare: boolean;
}

/** "Fixed the build, all 12 tests now pass on Linux" */
interface Clause {
  /** "fixed the build ," */
  lead: string[];
  /** "all 12 tests" */
  subject: string[];
  /** "now" */
  helpers: string[];
  /** "pass" */
  verb: string;
  /** " on linux" */
  tail: string;
}

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const PASS =
  /\b(?:pass(?:es|ed|ing)?|green|ok|succeed(?:s|ed)?|(?:runs?|ran|completed?) successfully|0 fail(?:ures|ed)?)\b|✓/g;
/** What may follow "pass" where it means success. Anything else is what is being passed: "tests pass the token". */
const AFTER_PASS = setOf(`and but with without in on at for under after as across against when both now again still
  here too unchanged unmodified clean green except apart aside other save besides including incl excluding via using
  rate only so`);
const HELPERS = setOf(`: - ( , = ✓ all both now still also again are is were have has do does continue continues to
  remain remains stay stays confirmed verified successfully currently fully total 100% run ran and`);
const OTHER_CHECKS = setOf('lint linting linter linters typecheck types build builds checks format formatting');
const BOUNDARIES = setOf(', ; : ( ) - + & | and but with while plus');
const TESTS = setOf('test tests suite suites specs examples');
/** Some of the tests. A count of these is not one of a report's cases. */
const PARTS = setOf('spec cases scenarios e2e unit integration regression regressions playwright cypress files');
/** In a subject, these leave out no test. */
const WHOLE = setOf(`✓ all the our every of full whole entire complete total overall test tests suite specs examples
  now automated project repo i we verified confirmed checked that ran run re-ran reran 100% ci locally local`);
/** What introduces a result without narrowing it: "Result: 12 passed". */
const LABELS = setOf(`result results status testing tested verification validation validated summary output plan
  quality checks gates final after evidence note`);
const TESTS_OF = /\b(tests|specs) (for|in|of|across|from|under|covering) /;
const COUNT = /^(\d+)(?:\/(\d+))?$/;
const COMMIT_TYPE = /^(feat|fix|chore|refactor|tests?|docs|perf|build|ci|style): /;

/** The sentence is a wish, a condition, history or hearsay. */
const NOT_ASSERTED =
  /\b(should|would|will|could|might|may|must|shall|can|needs?|ensur\w+|makes?|making|verify|verifies|confirm|check that|if|unless|until|once|after(?= tests)|when|whenever|whether|before|previously|was|expect\w*|assum\w+|hope\w*|probably|requires?|todo|lets?|get|keep|so|says?|said|claims?|claimed|reports?|even though)\b(?!-)/;
const NEGATED = /\b(not|no|none|never|cannot)\b|n't\b/;
const HEDGE_IN_SUBJECT = /\b(most|almost|nearly|other|remaining|rest)\b|\b\d\d?%/;
const HEDGE_IN_TAIL =
  /\b(except|apart from|aside from|other than|save for|besides|excluding|minus|modulo|barring|but|however|although|though)\b|(?<![\d.])\d\d?(\.\d+)?% ?(\)|pass|success)/;
const HEDGE_IN_LEAD = /\b(except|apart from|aside from|other than|excluding|ignoring)\b/;
const SCOPE_IN_TAIL = [
  // Where they pass, unless that is a duration or everywhere.
  /^\W*([\d/]+ (tests )?)?(\w+ly |now |again )*(in|for|under|on|at|against|within|when|via|using|across) (?!(under |about |~)?[\d.]+ ?(m?s|sec\w*|min\w*)\b|(ci|all|every|this branch|my machine)\b|(?<=across )\d)/,
  /^\W*(individually|with (-|\w+=|code_span))/,
  // Brackets that hold something other than a count.
  /^ ?\( ?(?!(all|no|including|incl|up|was|tests?)\b|[\d+])/,
  /\b(selected tests|only)\b/,
];
const COUNT_IN_TAIL = /^(?: \w+ly)?\W{0,4}[(:] ?(\d+(\/\d+)?)( ?[),]|\.?$| (tests|total|passed|in)\b)/;

const isCount = (word = ''): boolean => COUNT.test(word);
const keepsAll = (word: string): boolean => WHOLE.has(word) || isCount(word);

/** Whether a label such as "Test results" leaves out no test. */
export function isNeutral(words: string[]): boolean {
  return words.every((word) => keepsAll(word) || LABELS.has(word) || BOUNDARIES.has(word));
}

function meansSuccess(word: string, tail: string): boolean {
  // A tick that opens a line belongs to what follows it.
  if (word === '✓') return /^\s*($|[(,.;:])/.test(tail);
  const next = /^\s*('|-{0,2}[a-z]\w*)/.exec(tail)?.[1];
  return next === undefined || AFTER_PASS.has(next) || next.endsWith('ly');
}

function clauseOf(before: string, verb: string, tail: string): Clause {
  const lead = tokensOf(before.replace(COMMIT_TYPE, (type) => (type.startsWith('tests') ? type : '')));
  const takeLast = (wanted: (word: string) => boolean): string[] =>
    lead.splice(lead.findLastIndex((word) => !wanted(word)) + 1);
  const helpers = takeLast((word) => HELPERS.has(word) || OTHER_CHECKS.has(word) || isCount(word));
  return { helpers, subject: takeLast((word) => !BOUNDARIES.has(word)), lead, verb, tail };
}

function namesTests({ subject, helpers, verb }: Clause): boolean {
  const noun = subject.at(-1) ?? '';
  if (TESTS.has(noun) || PARTS.has(noun) || TEST_NAME.test(noun)) return true;
  // "Tests for fines pass" is a claim. "Tests for argument passing" and "Add tests for the second pass" are none.
  const words = subject.join(' ');
  return TESTS_OF.test(words) && (helpers.includes('all') || (verb !== 'passing' && !/^(add|wr[io]te)/.test(words)));
}

function isClaim(clause: Clause): boolean {
  const { lead, subject, helpers } = clause;
  const ownLead = lead.slice(lead.findLastIndex((word) => word === ';' || word === ':') + 1);
  // "Before: tests pass" is history too.
  const label = lead.length <= 3 ? lead : ownLead;
  if (NOT_ASSERTED.test([...label, ...subject].join(' ')) || NEGATED.test(subject.join(' '))) return false;
  // With no word for tests, it takes a count of its own: "12 passed", but not "step 12 passed".
  if (!namesTests(clause)) return isCount(helpers.at(-1)) && !(subject.length && isCount(helpers[0]));
  // "Add tests, lint passes" says nothing of the tests. "Tests and lint pass" does.
  return !helpers.some((word) => OTHER_CHECKS.has(word)) || helpers.includes('and');
}

function isScoped(clause: Clause, hasCount: boolean): boolean {
  const { lead, subject, tail } = clause;
  if (SCOPE_IN_TAIL.some((scope) => scope.test(tail))) return true;
  if (!namesTests(clause)) return !isNeutral([...lead, ...subject]);
  const isOneTest = subject.at(-1) === 'test' && !hasCount && !subject.includes('every');
  if (isOneTest || !subject.every(keepsAll)) return true;
  // A list of the tests that are meant follows.
  if (tail === ':' && subject.length === 1 && !hasCount) return true;
  if (isNeutral(lead)) return false;
  const isLabel = [':', '(', '-'].includes(lead.at(-1) as string);
  if (isLabel || /^(in|for|under|on|within)$/.test(lead[0] as string)) return true;
  // In "Added parser tests, all tests pass", those may be the ones meant.
  return isAboutTests(lead.join(' ')) && !subject.some((word) => /^(full|whole|entire)$/.test(word));
}

/** As written: "12" or "11/12". */
function countIn({ subject, helpers, tail }: Clause): string | undefined {
  // In "HTTP 404 tests", the number is a name.
  const leading =
    subject.find((word) => /^\d+\/\d+$/.test(word)) ?? subject.find((word) => isCount(word) || !keepsAll(word));
  return helpers.findLast(isCount) ?? (isCount(leading) ? leading : COUNT_IN_TAIL.exec(tail)?.[1]);
}

function readingOf(clause: Clause): Reading[] {
  const { lead, subject, helpers, tail } = clause;
  const [passed, total = passed] = countIn(clause)?.split('/').map(Number) ?? [];
  if (passed === 0 || !isClaim(clause)) return [];
  const isBare = !namesTests(clause);
  const isHedged =
    (passed ?? 0) < (total ?? 0) ||
    HEDGE_IN_LEAD.test(lead.join(' ')) ||
    HEDGE_IN_SUBJECT.test([...subject, ...helpers].join(' ')) ||
    HEDGE_IN_TAIL.test(tail);
  const count = isBare || TESTS.has(subject.at(-1) as string) ? passed : undefined;
  return [{ isScoped: isScoped(clause, passed !== undefined), isHedged, count, isBare }];
}

/** Each claim of a pass in a sentence that has been through `normalise`. */
export function readSentence(sentence: string): Reading[] {
  if (sentence.endsWith('?')) return [];
  return matchesOf(PASS, sentence).flatMap(({ 0: word, index }) => {
    const tail = sentence.slice(index + word.length);
    return meansSuccess(word, tail) ? readingOf(clauseOf(sentence.slice(0, index), word, tail)) : [];
  });
}
