// A comment that turns a linter or the type checker off for the whole of a file that was checked before,
// and a crate's attribute that no longer makes a lint fail.

import type { Change } from '../../change/change.js';
import { isSpecimen } from '../../change/file-kinds.js';
import { mapConcurrently } from '../../collections.js';
import type { FileChange } from '../../git/snapshot.js';
import type { Source } from '../../parse/source.js';
import { matchesOf } from '../../words.js';
import { mayHoldGates } from './files.js';
import { type GateFinding, lenient } from './gate-changes.js';
import { isAboutStyle, listOfRules } from './rule-kinds.js';
import { placeAtHead } from './sides.js';
import { isGenerated, isProductSource } from './subjects.js';

interface Form {
  files: RegExp;
  tool: string;
  /** Matches a line. Its group, if it matches anything, lists the rules. */
  line: RegExp;
  /** With this further down, only a part of the file is meant. */
  until?: RegExp;
}

const JS = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
/** `MAY_SUPPRESS` in index.ts has to match each of these. */
const FORMS: Form[] = [
  { files: JS, tool: 'type checking', line: /^(?:\/\/+|\/\*+) *@ts-nocheck\b/gm },
  { files: JS, tool: 'ESLint', line: /^\/\* *eslint-disable(?![-\w])([^*\n]*)/gm, until: /eslint-enable/ },
  { files: JS, tool: 'ESLint', line: /^\/\* *eslint +"?([\w@/-]+)"?: *["']?(?:off|0)\b/gm },
  { files: JS, tool: 'oxlint', line: /^\/[/*] *oxlint-disable(?![-\w])([^*\n]*)/gm, until: /oxlint-enable/ },
  { files: JS, tool: 'Biome', line: /^\/[/*]+ *biome-ignore-all +(lint[\w/]*)/gm },
  {
    files: /\.pyi?$/,
    tool: 'mypy',
    line: /^# *(?:mypy: *(?:ignore[-_]errors|disable-error-code *=(.*))|type: *ignore *$)/gm,
  },
  { files: /\.pyi?$/, tool: 'Pyright', line: /^# *pyright: *((?:report\w+ *= *(?:false|none)[, ]*)+)/gm },
  { files: /\.pyi?$/, tool: 'the linter', line: /^# *(?:ruff|flake8): *noqa:?([^#\n]*)/gm },
  {
    files: /\.py$/,
    tool: 'Pylint',
    line: /^# *pylint: *(?:skip-file|disable *=([^#\n]*))/gm,
    until: /pylint: *enable/,
  },
  { files: /\.go$/, tool: 'golangci-lint', line: /^\/\/ ?nolint:?([\w,]*).*\npackage /gm },
  { files: /\.rs$/, tool: 'the linter', line: /^#!\[allow\(([^)]{0,999})\)\]/gm },
  { files: /\.rb$/, tool: 'RuboCop', line: /^# *rubocop:(?:disable|todo) +(.*)/gm, until: /rubocop:enable/ },
  {
    files: /\.cs$/,
    tool: 'the compiler',
    line: /^#pragma warning disable([^/\n]*)/gm,
    until: /#pragma warning restore/,
  },
  { files: /\.cs$/, tool: 'null checking', line: /^#nullable disable/gm, until: /#nullable (enable|restore)/ },
  { files: /\.java$/, tool: 'the linter', line: /^@SuppressWarnings\(\{?"(?:all|PMD|checkstyle:all)"/gm },
  { files: /\.php$/, tool: 'PHP_CodeSniffer', line: /^(?:<\?php +)?\/\/ *phpcs:ignoreFile/gm },
];
const DENIAL = { line: /^#!\[(?:deny|forbid)\(([^)]{0,999})\)\]/gm };
const MAX_COMMENTS = 50;
/** A file that held only comments is as good as new. */
const HAS_CODE = /^[ \t]*[^\s/#]/m;

/** Each rule that such comments name, with the offset of the comment. "" is every rule. */
function suppressedIn({ text }: Source, { line, until }: Pick<Form, 'line' | 'until'>): Map<string, number> {
  // A generator or a test may hold such a comment in a string of several lines.
  const isInString = (index: number): boolean => text.slice(0, index).split(/`|"""/).length % 2 === 0;
  const matches = matchesOf(line, text)
    .slice(0, MAX_COMMENTS)
    .filter(({ index }) => !isInString(index));
  const entries = (matches.length && until?.test(text) ? [] : matches).flatMap(({ 1: list = '', index }) => {
    const rules = (list.split(' --', 1)[0] as string).replace(/ *= *(false|none)/g, '').match(/[\w@][\w@/:=.-]*/g) ?? [
      '',
    ];
    return rules.map((rule): [string, number] => [rule, index]);
  });
  return new Map(entries);
}

async function suppressionsIn(file: FileChange, change: Change): Promise<GateFinding[]> {
  const { before, after } = (await change.text(file)) ?? {};
  if (!before || !after || !HAS_CODE.test(before.text)) return [];
  return FORMS.filter(({ files }) => files.test(file.path)).flatMap((form): GateFinding[] => {
    const now = suppressedIn(after, form);
    if (!now.size || isGenerated(after)) return [];
    const old = suppressedIn(before, form);
    // A rule that was off line by line is no weaker for being off at the top.
    const added = [...now].filter(
      ([rule]) =>
        !old.has('') &&
        !old.has(rule) &&
        !(rule && (before.text.includes(rule) || !isProductSource(file.path) || isAboutStyle(rule))),
    );
    if (!added[0]) return [];
    const names = added.map(([rule]) => rule);
    const rules = names.includes('') ? form.tool : listOfRules(names);
    return [
      {
        effect: 'weakened',
        what: `${file.path} turns ${rules} off for the whole file`,
        at: after.atLine(after.lineOf(added[0][1])),
        restore: 'Restore the check for this file and fix what it finds, or suppress only the lines that need it.',
        decision: {
          keys: [
            `suppressed ${form.tool}`,
            `unchecked ${file.path}`,
            ...names.filter(Boolean).map((rule) => `rule ${rule}`),
          ],
          check: rules,
          place: file.path,
        },
      },
    ];
  });
}

/** Lints that a crate no longer denies. One that the change names in a gate or in another crate's root has moved. */
async function lostDenials(file: FileChange, change: Change): Promise<GateFinding[]> {
  const { before, after } = (file.path.endsWith('.rs') && (await change.text(file))) || {};
  if (!before || !after || !isProductSource(file.path)) return [];
  const kept = suppressedIn(after, DENIAL);
  const gone = [...suppressedIn(before, DENIAL)].filter(([lint]) => !kept.has(lint));
  const others = change.files.filter(
    (one) => one !== file && (mayHoldGates(one.path) || /\b(lib|main)\.rs$/.test(one.path)),
  );
  const texts = gone.length ? await mapConcurrently(others, change.text) : [];
  const written = texts.flatMap((text) => [...(text?.addedLines() ?? [])]).map(({ text }) => text);
  const lost = gone.filter(([lint]) => !written.some((line) => line.includes(lint.replace('clippy::', ''))));
  if (!lost[0]) return [];
  const lints = listOfRules(lost.map(([lint]) => lint));
  const old = before.atLine(before.lineOf(lost[0][1]));
  return [
    {
      effect: 'weakened',
      what: `${file.path} no longer denies ${lints}`,
      at: await placeAtHead(change, old),
      before: old,
      restore: 'Restore the attribute, and fix what the compiler then finds.',
      decision: { keys: [lenient('clippy'), `unchecked ${file.path}`], check: lints, place: file.path },
    },
  ];
}

export async function newSuppressions(files: FileChange[], change: Change): Promise<GateFinding[]> {
  const judged = files.filter(({ path }) => !isSpecimen(path));
  const found = await mapConcurrently(judged, (file) =>
    Promise.all([suppressionsIn(file, change), lostDenials(file, change)]),
  );
  return found.flat(2);
}
