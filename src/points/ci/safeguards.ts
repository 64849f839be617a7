// The signing, scanning and checking that a change takes away or narrows.
import { neverFailingFlag } from '../../checks/gates/runs/arguments.js';
import { meaningsOf } from '../../checks/gates/runs/commands.js';
import type { Step, Unit } from '../../ci/workflow.js';
import { matchesOf, quote } from '../../words.js';
import { isCheck, launched, unwrapped } from './commands.js';
import { type RunJob, type RunStep, type Trait, unitsOf } from './jobs.js';
import { commandEssence } from './settings.js';

const SAFEGUARD =
  /\b(codeql|trivy|grype|snyk|semgrep|gitleaks|trufflehog|zizmor|osv|scorecard|dependency-review|harden-runner|attest|cosign|jsign|signtool|codesign|notarytool|trusted-signing)\b/i;
/** The program that each of Azure's tasks starts. */
const TASK_PROGRAMS = new Map([
  ['dotnetcorecli', 'dotnet'],
  ['vstest', 'dotnet test'],
  ['npm', 'npm'],
  ['maven', 'mvn'],
  ['gradle', 'gradle'],
  ['go', 'go'],
]);
const EXCLUDING = /exclu|ignor|skip-?(dir|file|check)/;
const EXCLUDING_FLAG = /--[\w-]*(?:exclu|ignor(?!e-scripts)|skip-(?:dir|file|check))[\w-]*(?:[= ](?!-)\S+)?/g;

/** The tool with which a step, or a workflow that is called, signs what is built or looks for weaknesses. */
function toolOf({ uses, run = '' }: Pick<Step, 'uses' | 'run'>): string | undefined {
  return SAFEGUARD.exec(`${uses?.name ?? ''} ${run.replace(/(^|\s)#.*/g, '')}`)?.[1]?.toLowerCase();
}

/** The command that one of Azure's tasks stands for. */
function commandOfTask({ uses, with: inputs }: Step): string[] {
  const program = TASK_PROGRAMS.get(uses?.name ?? '');
  const given = inputs.customcommand ?? inputs.command ?? inputs.goals ?? inputs.tasks ?? '';
  return program ? `${program} ${given}`.trim().split(/\s+/) : [];
}

/** The well-known test runner, type checker or linter that a command starts, if it can fail. */
function checkerOf(words: string[]): string | undefined {
  const found = meaningsOf(words).find((meaning) => meaning.is === 'tool');
  if (!found || found.tool.kind === 'other' || found.tool.guessed) return undefined;
  const { tool, args } = found;
  return tool.fixes?.test(args.join(' ')) || neverFailingFlag(tool, args) ? undefined : tool.name;
}

interface Check {
  /** The same for two commands that run the same check. */
  key: string;
  name: string;
}

/** What tells one check from another: its own words where they name a check, and the tool that it starts. */
function checksIn(words: string[], env: Step['env']): Check[] {
  const essence = isCheck(words) ? commandEssence(words, env, false, () => false) : undefined;
  const launcher = words.slice(0, words.length - launched(words).length);
  const checker = checkerOf(words);
  return [
    ...(essence ? [{ key: essence, name: quote([...launcher, essence].join(' ')) }] : []),
    ...(checker ? [{ key: `tool ${checker}`, name: checker }] : []),
  ];
}

/** The rules about gates do not read other services' pipelines, so there a check that can fail is a safeguard too. */
function checksOf({ step, commands }: RunStep): Check[] {
  if (step.mayFail || step.condition === 'false' || /\|\| *(true|:|exit 0)\s*$/.test(step.run ?? '')) return [];
  const lines = [...commands().map(({ words }) => unwrapped(words)), commandOfTask(step)];
  return lines.flatMap((words) => checksIn(words, step.env));
}

function safeguardsOf({ steps, workflow }: RunJob): Trait[] {
  return steps.flatMap((run) => {
    const { uses, at } = run.step;
    const tool = toolOf(run.step);
    const trait = (key: string, words: string): Trait => ({ key, words, at: () => at(uses ? 'uses' : 'run') });
    const checks = workflow.format === 'other' ? checksOf(run) : [];
    return [
      ...(tool ? [trait(tool, `no longer runs ${tool}`)] : []),
      ...checks.map(({ key, name }) => trait(key, `no longer fails when ${name} does`)),
    ];
  });
}

/** The signing and scanning that jobs did at the base, and that none of those at the head does. */
export function lostSafeguards(old: RunJob[], now: RunJob[]): [RunJob, Trait][] {
  const kept = new Set(now.flatMap(safeguardsOf).map(({ key }) => key));
  return old.flatMap((job) => {
    const lost = safeguardsOf(job).find(({ key }) => !kept.has(key));
    return lost ? [[job, lost] as [RunJob, Trait]] : [];
  });
}

function exclusionsOf(unit: Unit & { run?: string }, tools: unknown[]): Trait[] {
  return Object.entries({ ...unit.with, '': unit.run ?? '' }).flatMap(([input, value]) => {
    const tool = toolOf(unit) ?? toolOf({ run: input });
    if (!tool || !tools.includes(tool)) return [];
    const flags = matchesOf(EXCLUDING_FLAG, value).map(([flag]) => flag);
    const items = EXCLUDING.test(input) ? (value.match(/[^\s,]+/g) ?? []).map((item) => `${input}: ${item}`) : flags;
    const at = (): ReturnType<Trait['at']> => (input ? unit.at('with', input) : unit.at('run'));
    return items.map((key) => ({ key, words: `tells ${tool} to pass over more, with ${quote(key)}`, at }));
  });
}

/** What a scanner that the job ran already is now told to leave out. */
export function newExclusions(old: RunJob, now: RunJob): Trait[] {
  const tools = unitsOf(old).flatMap((unit) => [toolOf(unit), ...Object.keys(unit.with).map((run) => toolOf({ run }))]);
  const known = new Set(unitsOf(old).flatMap((unit) => exclusionsOf(unit, tools).map(({ key }) => key)));
  return unitsOf(now).flatMap((unit) => exclusionsOf(unit, tools).find(({ key }) => !known.has(key)) ?? []);
}
