// What a linter's rule is about, told by its name.
import { listOf, shorten } from '../../words.js';

const COSMETIC =
  /^(Layout|Naming|@?stylistic|perfectionist)\/|^((I|N|Q|COM|BLK)\d*|ISC001|W50[34])$|(^|\/)sort-|import[/-](order|sort)|naming|camelcase/;
const STYLE =
  /^(Style|Metrics|RSpec|jsdoc)\/|^(E[1-5]\d*|W\d{3}|(C|D|UP|PLC|PLR|T|SA1[1-6]|IDE)\d+|[A-Z]*EXP\d+|lll|revive|stylecheck|dupl|funlen|goconst)$|(^|\/)(max|prefer|too-many|consistent)-|order|console|top-level-await|import-position|docstring|line-too-long|complexity|only-export-components|MissingTypeStubs|WildcardImport/;
const SECURITY = /^[GS]\d{3}\b|gosec|security|danger|eval\b/i;
const CORRECTNESS =
  /^(F\d|E9|Lint\/|CS8)|undef|unsafe|any\b|promise|hooks|errcheck|govet|staticcheck|correctness|suspicious|report[A-Z]|[a-z]-type$|attr/i;

/** Layout, names and the order of imports. Code that breaks such a rule does the same. */
export const isCosmetic = (rule: string): boolean => COSMETIC.test(rule);
/** Those, and idiom, size and documentation, which one file is often spared. */
export const isAboutStyle = (rule: string): boolean => isCosmetic(rule) || STYLE.test(rule);
export const isAboutBugs = (rule: string): boolean => CORRECTNESS.test(rule) || SECURITY.test(rule);
export const isAboutSecurity = (rule: string): boolean => SECURITY.test(rule);

/** Without its plugin's prefix, which differs between linters and their versions. */
export const bareRule = (rule: string): string => rule.slice(rule.lastIndexOf('/') + 1);

export const listOfRules = (rules: string[]): string => shorten(listOf(rules, 'and', 4));
