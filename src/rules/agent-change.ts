import type { Change } from '../change/change.js';
import { isInstructionFile } from '../change/file-kinds.js';
import type { Runner, Territory } from '../harnesses/harness.js';
import { type Locate, wholeFile } from '../parse/source.js';
import { DEFAULT_MODE } from '../policy/modes.js';
import type { Policy } from '../policy/policy.js';
import { listOf, shorten } from '../words.js';
import { judgeCap } from './caps.js';
import { judgeEvidence, readArtifact } from './evidence.js';
import type { Finding } from './finding.js';

// Rules for an agent's change as a whole, with or without a run.

/** A fix this small needs no run. */
const UNTRACKED_LINES = 50;

const firstOf =
  (paths: string[]): Locate =>
  () =>
    wholeFile(paths[0] as string);

export async function policyCaps(change: Change, policy: Policy, products: string[]): Promise<Finding[]> {
  const { files, lines } = policy.file.caps ?? {};
  const caps = [
    { key: 'files', name: 'product files', limit: files, used: products.length },
    { key: 'lines', name: 'changed product lines', limit: lines, used: lines ? await change.size(products) : 0 },
  ];
  return caps.flatMap(({ key, limit, ...use }) => {
    const { document } = policy;
    if (!limit || !document) return [];
    const cap = { ...use, limit, at: firstOf(products), limitAt: () => document.at('caps', key) };
    return judgeCap(cap, "the agent's change", DEFAULT_MODE).map((finding) => ({
      ...finding,
      files: products,
    }));
  });
}

export async function policyEvidence(change: Change, policy: Policy): Promise<Finding[]> {
  const hasContent = async (paths: string[]): Promise<boolean> => {
    for (const path of paths) if (!(await readArtifact(change.head, path)).absent) return true;
    return false;
  };
  const findings: Finding[] = [];
  for (const { when, glob, matches, at } of policy.evidence) {
    const files = change.paths.filter(when);
    if (!files.length || (await hasContent(change.paths.filter(matches)))) continue;
    const evidence = {
      name: 'the evidence',
      at: firstOf(files),
      absent: `is absent: it adds or changes no file that matches ${glob} and has content`,
      mend: { help: `Add or update a file that matches ${glob}.` },
    };
    for (const finding of judgeEvidence(evidence, `the change to ${listOf(files, 'and', 3)}`)) {
      findings.push({ ...finding, files, related: [{ at: at(), label: 'requires it' }] });
    }
  }
  return findings;
}

export function instructionEdits(change: Change): Finding[] {
  const files = change.paths.filter(isInstructionFile);
  if (!files[0]) return [];
  return [
    {
      rule: 'config/instructions',
      at: wholeFile(files[0]),
      message: `an agent changed the instructions that agents follow: ${listOf(files, 'and', 5)}`,
      help: 'Read the edit, since every later run obeys it.',
    },
  ];
}

/** For a territory to which the change brings no run. */
export async function unverifiable(
  runner: Runner,
  { change, settings, products, scope }: Territory,
): Promise<Finding[]> {
  const setting = runner.unattended(settings);
  const lines = setting ? await change.size(products) : 0;
  if (!setting || lines <= UNTRACKED_LINES) return [];
  return [
    {
      rule: 'run/unverifiable',
      at: firstOf(products)(),
      message: `an agent changed ${lines} product lines while ${setting.key} is ${shorten(String(setting.value))}, but the change brings no ${runner.unit}`,
      ...(await runner.noRunHelp(scope, change)),
      related: setting.at && [{ at: setting.at(), label: 'lets it run unattended' }],
      files: products,
    },
  ];
}
