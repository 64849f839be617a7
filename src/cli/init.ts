import { createInterface } from 'node:readline/promises';
import { CannotRun } from '../errors.js';
import { Repository } from '../git/repository.js';
import { printable } from '../report/escape.js';
import { columns, paintFor } from '../report/terminal.js';
import { install } from '../setup/install.js';
import { PLACEHOLDER_ACTION } from '../setup/templates.js';
import { quote } from '../words.js';
import { printLines } from './output.js';

interface InitFlags {
  repo: string;
  uses?: string;
  solo?: boolean;
}

const ACTION = /^([\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/;

/** Asks only on a terminal, and only what the flags leave open. */
async function complete(flags: InitFlags): Promise<InitFlags> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || (flags.uses && flags.solo)) return flags;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    const uses =
      flags.uses ??
      ((await terminal.question('Where is the Action, as OWNER/REPO@REF? [leave a placeholder] ')).trim() || undefined);
    const solo =
      flags.solo ??
      /^y/i.test(await terminal.question('Do you work alone, and approve your own pull requests? [y/N] '));
    return { ...flags, uses, solo };
  } finally {
    terminal.close();
  }
}

export async function runInit(flags: InitFlags): Promise<void> {
  await Repository.use(flags.repo, async (repo) => {
    if (repo.bare) throw new CannotRun('A bare repository has no files to write to.');
    const { uses, solo = false } = await complete(flags);
    if (uses !== undefined && !ACTION.test(uses))
      throw new CannotRun(`${quote(uses)} does not name an Action. Write it as OWNER/REPO@REF.`);
    const written = await install(repo, uses ?? PLACEHOLDER_ACTION, solo);
    const paint = paintFor(process.stdout);
    const isNew = (part: string): boolean =>
      written.some(({ path, outcome }) => path.includes(part) && outcome === 'created');
    const next = [
      !uses &&
        isNew('workflows/') &&
        `Replace ${PLACEHOLDER_ACTION} in the workflows with the Action's repository and version.`,
      solo && !isNew('.github/railcheck.') && 'The policy was kept: see that its approvals.accept has "author".',
      written.some(({ outcome }) => outcome !== 'kept') &&
        'Commit these files and open a pull request. The one that adopts railcheck passes.',
      'Make "guardrails" a required check, and protect .github/ with CODEOWNERS.',
    ].filter((step) => typeof step === 'string');
    printLines([
      ...columns(
        written.map(({ outcome, path }) => [outcome, printable(path)]),
        (cell, column) => (column ? cell : (cell.startsWith('kept') ? paint.dim : paint.green)(cell)),
      ),
      '',
      paint.bold('Next'),
      ...next.map((step, index) => `  ${index + 1}. ${step}`),
    ]);
  });
}
