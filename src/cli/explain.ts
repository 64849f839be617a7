import { openAudit } from '../change/open.js';
import { groupBy } from '../collections.js';
import { CannotRun } from '../errors.js';
import { type Explained, explainAll } from '../facts/explain.js';
import { Repository } from '../git/repository.js';
import { HARNESSES } from '../harnesses/index.js';
import type { Problem } from '../parse/problem.js';
import { openFacts, readOrgPolicy } from '../policies.js';
import { printable, safeJson } from '../report/escape.js';
import { JSON_VERSION, valueJson } from '../report/json.js';
import { placeName } from '../report/phrases.js';
import { columns, type Paint, paintFor, tint, wrap } from '../report/terminal.js';
import { findRule, RULES } from '../rules/index.js';
import type { Rule } from '../rules/rule.js';
import { redact } from '../secrets.js';
import type { Assignment, Setting } from '../settings/layers.js';
import { showValue } from '../settings/scale.js';
import { nearMiss, quote } from '../words.js';
import { printLines } from './output.js';

interface ExplainFlags {
  repo: string;
  head?: string;
  live?: boolean;
  orgPolicy?: string;
  format: 'text' | 'json';
}

type Scoped = Setting & { scope: string };

const ruleFor = ({ kind }: Problem): Rule => findRule(`config/${kind}`) as Rule;

function explainRule({ id, severity, approvable = false, summary, remedy }: Rule, json: boolean, paint: Paint): void {
  if (json) {
    process.stdout.write(safeJson({ version: JSON_VERSION, rule: id, severity, approvable, summary, remedy }));
    return;
  }
  const cleared = approvable
    ? "A human's approval clears it."
    : `Approval does not clear it. It can be waived in the policy or, on GitHub, with the review line "/railcheck waive ${id} <reason>".`;
  printLines([
    `${paint.bold(id)} (${tint(paint, severity)(severity)} by default)`,
    '',
    ...wrap(summary),
    '',
    ...wrap(remedy),
    '',
    ...wrap(cleared),
    '',
    `To change its severity, in .github/railcheck.yml:  rules: { ${id}: ${severity === 'error' ? 'warning' : 'error'} }`,
  ]);
}

/** The policy's own keys may be given as they are written in it: "mode" for "railcheck.mode". */
function fullKey(all: Explained[], written: string): string {
  const keys = all.flatMap(({ settings }) => settings.keys());
  const isPrefix = (prefix: string): boolean => keys.some((key) => `${key}.`.startsWith(`${prefix}.`));
  const inPolicy = [`railcheck.${written}`, `railcheck.decisions.impact.${written}`].find(isPrefix);
  return isPrefix(written) ? written : (inPolicy ?? written);
}

/** The settings in use that a key or a prefix names; failing those, the defaults of a harness not in use. */
function select(all: Explained[], wanted: string | undefined): { settings: Scoped[]; problems: Problem[] } {
  const named = ({ settings }: Explained): Setting[] => {
    const exact = wanted === undefined ? undefined : settings.all().find(({ key }) => key === wanted);
    return exact ? [exact] : settings.all().filter(({ key }) => key.startsWith(wanted ?? ''));
  };
  const matching = all.filter((one) => named(one).length);
  const chosen = matching.some(({ inUse }) => inUse) ? matching.filter(({ inUse }) => inUse) : matching;
  if (!chosen.length) {
    const keys = all.flatMap(({ settings }) => settings.keys());
    const near =
      nearMiss(wanted ?? '', [...RULES.map(({ id }) => id), ...keys]) ?? keys.find((key) => key.endsWith(`.${wanted}`));
    throw new CannotRun(
      `There is no setting or rule ${quote(wanted)}. ${near ? `Did you mean "${near}"?` : '"railcheck explain" lists the settings.'}`,
    );
  }
  return {
    // Where two sources give the same key, the first is shown.
    settings: [
      ...groupBy(
        chosen.flatMap((one) => named(one).map((setting) => ({ ...setting, scope: one.scope }))),
        ({ scope, key }) => scope + key,
      ).values(),
    ].map(([first]) => first as Scoped),
    problems: chosen.flatMap(({ settings }) => settings.problems).filter(({ kind }) => kind !== 'shadowed'),
  };
}

function assignmentJson({ value, source, at }: Assignment): object {
  const place = at?.();
  return { value: valueJson(value), source, path: place?.path ?? null, line: place?.line ?? null };
}

function settingRows({ key, value, source, at, overridden }: Setting): string[][] {
  const origin = (layer: string, place?: Problem['at']): string => (place ? `${layer}, ${placeName(place)}` : layer);
  const own =
    Array.isArray(value) && value.length
      ? value.map((entry, index) => [index ? '' : key, entry, origin(source, at?.(entry))])
      : [[key, showValue(value), origin(source, at?.())]];
  // An overridden default is shown only when it is set and differs from the value.
  const below = overridden.filter(
    (one) => one.at || !['none', 'not set', showValue(value)].includes(showValue(one.value)),
  );
  return [...own, ...below.map((one) => ['', `overrides ${showValue(one.value)}`, origin(one.source, one.at?.())])];
}

function textLines(settings: Scoped[], problems: Problem[], paint: Paint): string[] {
  const groups = groupBy(settings, ({ key, scope }) => `${key.split('.', 1)[0]}${scope && ` in ${scope}`}`);
  const sections = [...groups].flatMap(([title, group]) => {
    const rows = group.flatMap(settingRows).map((row) => row.map(printable));
    const isQuiet = ([key, value, origin]: string[]): boolean =>
      origin === 'default' || (!key && Boolean(value?.startsWith('overrides ')));
    return [
      paint.bold(printable(title)),
      ...columns(rows, (cell, _column, row) => (isQuiet(rows[row] as string[]) ? paint.dim(cell) : cell)).map(
        (line) => `  ${line}`,
      ),
      '',
    ];
  });
  const faults = problems.flatMap((problem) => {
    const { id, severity } = ruleFor(problem);
    return [
      `${tint(paint, severity)(id)} ${printable(`${placeName(problem.at)}: ${problem.message}`)}`,
      ...wrap(printable(problem.help), '  '),
      '',
    ];
  });
  return [...sections, ...faults].slice(0, -1);
}

async function explainLive(): Promise<Explained[]> {
  const all = await Promise.all(HARNESSES.flatMap(({ liveSettings }) => liveSettings?.() ?? []));
  return all.map((settings) => ({ scope: '', settings, inUse: true }));
}

export async function runExplain(wanted: string | undefined, flags: ExplainFlags): Promise<void> {
  const paint = paintFor(process.stdout);
  const rule = findRule(wanted ?? '');
  if (rule) return explainRule(rule, flags.format === 'json', paint);
  const all = flags.live
    ? await explainLive()
    : await Repository.use(flags.repo, async (repo) => {
        const orgPolicy = await readOrgPolicy(flags.orgPolicy, repo.root);
        return explainAll(await openFacts(await openAudit(repo, flags.head), { orgPolicy }));
      });
  const { settings, problems } = select(all, wanted && fullKey(all, wanted));
  process.exitCode = problems.some((problem) => ruleFor(problem).severity === 'error') ? 1 : 0;
  if (flags.format === 'text') return printLines(textLines(settings, problems, paint));
  process.stdout.write(
    safeJson({
      version: JSON_VERSION,
      settings: settings.map((setting) => ({
        key: setting.key,
        scope: setting.scope,
        ...assignmentJson(setting),
        overridden: setting.overridden.map(assignmentJson),
      })),
      problems: problems.map(({ kind, at, message, help }) => ({
        rule: `config/${kind}`,
        path: at.path,
        line: at.line,
        message: redact(message),
        help,
      })),
    }),
  );
}
