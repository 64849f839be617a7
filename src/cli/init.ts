import { createInterface } from 'node:readline/promises';
import { mapConcurrently, unique } from '../collections.js';
import { CannotRun } from '../errors.js';
import { agentWorkOf } from '../facts/agent.js';
import { type Commit, Repository } from '../git/repository.js';
import { openFacts } from '../policies.js';
import { printable } from '../report/escape.js';
import { columns, paintFor, wrap } from '../report/terminal.js';
import { type Choices, install, type Written } from '../setup/install.js';
import { agentNamed } from '../setup/stop-hooks.js';
import { PLACEHOLDER_ACTION } from '../setup/templates.js';
import { quote } from '../words.js';
import { changeMadeBy, recentCommits } from './history.js';
import { printLines } from './output.js';

interface InitFlags {
  repo: string;
  uses?: string;
  solo?: boolean;
  assumeAgent?: boolean;
  hook?: string[];
}

const ACTION = /^([\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/;
const RECENT_CHANGES = 30;
/** Below this share of marked changes, most of what agents do here would pass as a person's work. */
const FEW_MARKS = 0.1;

/** Undefined where the clone lacks the commit's content. */
async function isMarked(repo: Repository, commit: Commit): Promise<boolean | undefined> {
  try {
    return Boolean(await agentWorkOf(await openFacts(await changeMadeBy(repo, commit))));
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return undefined;
  }
}

/** A sentence for the user, if few or none of the recent changes have an agent's mark. */
async function lackOfMarks(repo: Repository): Promise<string | undefined> {
  // A new repository, or a clone of one commit, has no history to go by.
  if (!(await repo.resolve('HEAD^'))) return undefined;
  const marks = await mapConcurrently(await recentCommits(repo, RECENT_CHANGES), (commit) => isMarked(repo, commit));
  const known = marks.filter((mark) => mark !== undefined);
  const marked = known.filter(Boolean).length;
  if (marked >= known.length * FEW_MARKS) return undefined;
  return `Recent changes with an agent's mark: ${marked} of ${known.length}. Unmarked work is judged as a person's.`;
}

/** Asks only on a terminal, and only what the flags leave open. */
async function complete(flags: InitFlags, lack: string | undefined): Promise<InitFlags> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return flags;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const agrees = async (question: string): Promise<boolean> =>
    /^y/i.test(await terminal.question(`${question} [y/N] `));
  try {
    const uses =
      flags.uses ??
      ((await terminal.question('Where is the Action, as OWNER/REPO@REF? [leave a placeholder] ')).trim() || undefined);
    const solo = flags.solo ?? (await agrees('Do you work alone, and approve your own pull requests?'));
    const assumeAgent = lack ? await agrees(`${lack}\nTreat every change as an agent's?`) : flags.assumeAgent;
    return { ...flags, uses, solo, assumeAgent };
  } finally {
    terminal.close();
  }
}

function nextSteps(written: Written[], { action, solo, assumeAgent, hooks }: Choices, lack?: string): string[] {
  const isNew = (part: string): boolean =>
    written.some(({ path, outcome }) => path.includes(part) && outcome === 'created');
  const keptPolicy = !isNew('.github/railcheck.');
  return [
    action === PLACEHOLDER_ACTION &&
      isNew('workflows/') &&
      `Replace ${PLACEHOLDER_ACTION} in the workflows with the Action's repository and version.`,
    action !== PLACEHOLDER_ACTION && !isNew('workflows/') && `The workflows were kept: check that they use ${action}.`,
    solo && keptPolicy && 'The policy was kept: check that its approvals.accept has "author".',
    assumeAgent && keptPolicy && 'The policy was kept: check that it sets agents.assume.',
    lack && `${lack} If agents commit under your name, set agents.assume in the policy: "agents: { assume: true }".`,
    hooks.length > 0 &&
      'Install railcheck on each machine that runs the stop hook. The agent may ask you to trust the hook.',
    written.some(({ outcome }) => outcome === 'created' || outcome === 'extended') &&
      'Commit these files and open a pull request. The pull request that adopts railcheck always passes.',
    'Make "guardrails" a required check, and protect .github/ with CODEOWNERS.',
  ].filter((step) => typeof step === 'string');
}

export async function runInit(flags: InitFlags): Promise<void> {
  const hooks = unique(flags.hook?.map(agentNamed) ?? []);
  await Repository.use(flags.repo, async (repo) => {
    if (repo.bare) throw new CannotRun('A bare repository has no files to write to.');
    const lack = flags.assumeAgent ? undefined : await lackOfMarks(repo);
    const { uses: action = PLACEHOLDER_ACTION, solo = false, assumeAgent } = await complete(flags, lack);
    if (!ACTION.test(action))
      throw new CannotRun(`${quote(action)} does not name an Action. Write it as OWNER/REPO@REF.`);
    const choices = { action, solo, assumeAgent: assumeAgent ?? false, hooks };
    const written = await install(repo, choices);
    const paint = paintFor(process.stdout);
    const steps = nextSteps(written, choices, assumeAgent === undefined ? lack : undefined);
    printLines([
      ...columns(
        written.map(({ outcome, path }) => [outcome, printable(path)]),
        (cell, column) => (column ? cell : (/^(created|extended)/.test(cell) ? paint.green : paint.dim)(cell)),
      ),
      '',
      paint.bold('Next'),
      ...steps.flatMap((step, index) => wrap(step, `  ${index + 1}. `)),
    ]);
  });
}
