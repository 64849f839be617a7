// What a linter's rule is about, told by its name.
import { listOf, shorten } from '../../words.js';

const STYLE =
  /^(Layout|Style|Naming|Metrics|RSpec|@?stylistic|jsdoc|perfectionist)\/|^(E[1-5]\d*|W\d{3}|(C|D|I|N|UP|PLC|PLR|T|SA1[1-6]|IDE)\d+|[A-Z]*EXP\d+|lll|revive|stylecheck|dupl|funlen|goconst)$|(^|\/)(max|prefer|sort|too-many|consistent)-|order|naming|camelcase|console|top-level-await|import-position|docstring|line-too-long|complexity|only-export-components|MissingTypeStubs|WildcardImport/;
const SECURITY = /^(G|S|B)\d{3}\b|gosec|security|danger|eval\b/i;
const CORRECTNESS =
  /^(F\d|E9|Lint\/|CS8)|undef|unsafe|any\b|promise|hooks|errcheck|govet|staticcheck|correctness|suspicious|report[A-Z]|[a-z]-type$|attr/i;

/** Layout, names, size and the order of imports, which one file is often spared. */
export const isAboutStyle = (rule: string): boolean => STYLE.test(rule);
export const isAboutBugs = (rule: string): boolean => CORRECTNESS.test(rule) || SECURITY.test(rule);
export const isAboutSecurity = (rule: string): boolean => SECURITY.test(rule);

/** Without its plugin's prefix, which differs between linters and their versions. */
export const bareRule = (rule: string): string => rule.slice(rule.lastIndexOf('/') + 1);

export const listOfRules = (rules: string[]): string => shorten(listOf(rules, 'and', 4));
