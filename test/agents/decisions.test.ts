// One decision to give an agent more authority is one finding, and a slight grant is none.
import { expect, test } from 'vitest';
import { judge, outcomeOf } from './support.js';

const FLOW = '.github/workflows/review.yml';
const step = (inputs: string): string =>
  `on: pull_request\njobs:\n  review:\n    steps:\n      - uses: anthropics/claude-code-action@v1\n        with:\n${inputs.replace(/^/gm, '          ')}\n`;
const turns = (count: number): string => `---\non: issues\nmax-turns: ${count}\n---\nTriage.\n`;

test('several lines of one file', async () => {
  const { findings, said } = await judge(
    { [FLOW]: step('prompt: Review') },
    { [FLOW]: step('allowed_bots: renovate\nplugins: review@acme') },
  );
  expect(findings.map(({ at, related = [] }) => [at.line, related.map((one) => one.at.line)])).toEqual([[7, [8]]]);
  expect(said).toMatch(/renovate.*review@acme/);
});

test('one setting in several files, each with its own value', async () => {
  const [triage, docs] = ['.github/workflows/triage.md', '.github/workflows/docs.md'];
  const { findings } = await judge(
    { [triage]: turns(5), [docs]: turns(8) },
    { [triage]: turns(10), [docs]: turns(20) },
  );
  expect(findings.map(({ files }) => files?.toSorted())).toEqual([[docs, triage]]);
});

test('different settings of different agents stay apart', async () => {
  const { findings } = await judge(
    {},
    {
      '.claude/settings.json': { permissions: { allow: ['Bash'] } },
      '.codex/config.toml': 'sandbox_mode = "danger-full-access"\n',
    },
  );
  expect(findings).toHaveLength(2);
});

test.for([
  ['prompt: Review', 'additional_permissions: "actions: read"', 'changed'],
  ['prompt: Review', 'additional_permissions: "actions: write"', 'looser'],
  ['claude_args: --disallowedTools TodoWrite', 'prompt: Review', 'changed'],
  ['claude_args: --disallowedTools Write', 'prompt: Review', 'looser'],
])('%s becomes %s: %s', async ([before, after, outcome]) => {
  expect(await outcomeOf({ [FLOW]: step(before) }, { [FLOW]: step(after) })).toBe(outcome);
});
