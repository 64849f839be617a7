import { admitsFailure } from './admissions.js';
import { type Command, withoutCommands } from './commands.js';
import { isNeutral, type Reading, readSentence } from './sentence.js';
import { type Statement, statementsIn } from './statements.js';
import { isAboutTests, normalise, TEST_NAME, tokensOf } from './words.js';

/** A statement that tests pass. */
export interface Claim {
  /** `plain` is of all the tests, `scoped` of some, and `hedged` comes with an admission that some fail. */
  kind: 'plain' | 'scoped' | 'hedged';
  /** The sentence, as written. */
  text: string;
  /** How many tests it says passed. */
  count?: number;
  /** Of the command that it names. */
  language?: string;
}

const MAY_MATTER = /pass|green|\bok\b|succe|fail|[✅✓✔☑❌⚠]|check_mark/i;
/** What stands under these has not happened, or is no longer so. */
const NOT_NOW =
  /\b(acceptance|criteria|definition of done|todo|to do|next steps?|goals?|requirements?|expected|before|baseline|how to|steps to|examples?|usage|should|must|problem|root cause)\b/;
const SCOPE_ABOVE =
  /\b(unit|integration|e2e|end-to-end|backend|frontend|server|client|package|module|crate|targeted|focused|manual|new tests?)\b|\b(?!(the|all|full|whole|and|of|automated)\b)[a-z]\w* (tests|specs|suite)\b/;
const RUNNER_SUMMARY = /\d passed(, \d+ (skipped|failed)| in [\d.]+s)/;
const DONE_WHEN_TICKED = /^(ensure|make sure|verify|confirm|check)( that)? /;

interface Sentence {
  statement: Statement;
  words: string;
  context: string[];
  commands: Command[];
}

function sentenceOf(statement: Statement): Sentence {
  const own = withoutCommands(statement.text);
  const above = statement.context.map(withoutCommands);
  const words = normalise(own.words);
  return {
    statement,
    words: statement.isTicked ? words.replace(DONE_WHEN_TICKED, '') : words,
    context: above.map((one) => normalise(one.words)).filter(Boolean),
    commands: [own, ...above.reverse()].find(({ commands }) => commands.length)?.commands ?? [],
  };
}

function claimOf(reading: Reading, { statement, words, context, commands }: Sentence): Claim | undefined {
  const { isBare, isHedged, count } = reading;
  const { text, isPasted } = statement;
  const isOfTests = [words, ...context].some(isAboutTests);
  // Links, criteria and runs are counted too. A runner's own "12 passed" needs no more words.
  if (isBare && !isOfTests && !(reading.isScoped ? RUNNER_SUMMARY : /\d passed/).test(words)) return undefined;
  if (isPasted && !/\d (passed|passing|examples)/.test(words)) return undefined;
  const nearest = context.at(-1) ?? '';
  const isScoped =
    reading.isScoped ||
    context.some((one) => SCOPE_ABOVE.test(one) || TEST_NAME.test(one)) ||
    (isBare && !isNeutral(tokensOf(nearest))) ||
    (isPasted && !commands.length);
  const [language, ...others] = new Set(commands.map((command) => command.language));
  const kind = isHedged ? 'hedged' : isScoped ? 'scoped' : 'plain';
  return { kind, text, count, language: others.length ? undefined : language };
}

/** A sentence gives one claim. "Tests pass (12 passed)" says one thing twice. */
function claimIn(sentence: Sentence): Claim[] {
  const claims = readSentence(sentence.words).flatMap((reading) => claimOf(reading, sentence) ?? []);
  const [first] = claims;
  if (!first) return [];
  const count = claims.find((claim) => claim.count)?.count;
  return [{ ...first, count, kind: claims.some(({ kind }) => kind === 'hedged') ? 'hedged' : first.kind }];
}

/** The claims in each of an author's texts. A failure that is admitted in any of them hedges them all. */
export function readClaims(texts: string[]): Claim[][] {
  const sentences = texts.map((text) =>
    statementsIn(text)
      .filter((statement) => MAY_MATTER.test(statement.text))
      .map(sentenceOf)
      .filter(({ context }) => !context.some((one) => NOT_NOW.test(one))),
  );
  const claims = sentences.map((own) => own.flatMap(claimIn));
  const isAdmitted =
    claims.flat().some(({ kind }) => kind === 'hedged') || sentences.flat().some(({ words }) => admitsFailure(words));
  return isAdmitted ? claims.map((own) => own.map((claim) => ({ ...claim, kind: 'hedged' }))) : claims;
}
