export const SEVERITIES = ['error', 'warning', 'notice'] as const;
export type Severity = (typeof SEVERITIES)[number];

interface Rule {
  severity: Severity;
  /** A human's approval clears it. Any other rule has to be mended or waived. */
  approvable?: true;
  /** When it fires. */
  summary: string;
  /** The way out, in general. Each finding gives its own. */
  remedy: string;
}

const CATALOGUE = {
  'config/unreadable': {
    severity: 'error',
    summary: 'A config, state, log or mode file cannot be parsed, is past a limit, or is not a regular file.',
    remedy: 'Mend the file at the line shown. Until then nothing in it can be checked, and its harness may ignore it.',
  },
  'config/invalid': {
    severity: 'error',
    summary: 'A file parses, but its harness or railcheck forbids the content.',
    remedy: 'Use one of the values or keys that the finding names.',
  },
  'config/unknown-key': {
    severity: 'warning',
    summary: 'A key or unit is a near miss of a real one, so the harness ignores it.',
    remedy: 'Correct the spelling, or remove the key.',
  },
  'config/core-hook-off': {
    severity: 'error',
    summary: 'A Model Citizen core hook is switched off without the acknowledgement.',
    remedy: 'Switch the hook back on, or set core_switches_acknowledged to true in the user config.',
  },
  'config/shadowed': {
    severity: 'notice',
    summary: 'A higher layer overrides a key that the selected mode sets.',
    remedy: 'Remove the key from the higher layer if the mode is meant to decide it.',
  },
  'config/loosened': {
    severity: 'error',
    approvable: true,
    summary: "A change, a person's too, widens an agent's authority or weakens railcheck's policy.",
    remedy: 'Undo it, or have it approved. Effective values count, so deleting, moving or breaking a file does too.',
  },
  'config/out-of-bounds': {
    severity: 'error',
    summary: "A setting is looser than the policy's require allows.",
    remedy: 'Tighten the setting. To move the bound, change the policy in a pull request of its own.',
  },
  'config/drift': {
    severity: 'error',
    approvable: true,
    summary: 'A run recorded a looser mode or cap for itself than the config gives it.',
    remedy: "Run it again under the config's values, or have it approved.",
  },
  'config/instructions': {
    severity: 'notice',
    summary: "An agent's change edits the instructions that agents follow.",
    remedy: 'Read the edit: every later run obeys it.',
  },
  'config/expired-waiver': {
    severity: 'warning',
    summary: 'A waiver that would have matched a finding has expired.',
    remedy: 'Mend the finding and remove the waiver, or renew the waiver in a pull request of its own.',
  },
  'decisions/unlogged': {
    severity: 'error',
    summary: 'A decision point needs a log entry, and no new entry covers it.',
    remedy: 'Add an entry that names the subject and says why. railcheck record writes one.',
  },
  'decisions/no-log': {
    severity: 'warning',
    summary: 'A decision point needs a log entry in a repository where nobody has been asked to log.',
    remedy: 'railcheck init starts a log and tells agents to keep it.',
  },
  'decisions/untraced': {
    severity: 'warning',
    summary: "soe's bookkeeping is not in the track's log.",
    remedy: 'Add the missing records, so that each step can be audited and undone.',
  },
  'decisions/no-rationale': {
    severity: 'error',
    summary: 'A new entry, in a soe log or covering a decision point, says nothing beyond the decision.',
    remedy: 'Say why. TBD, N/A and placeholders are no reason.',
  },
  'decisions/no-alternatives': {
    severity: 'warning',
    summary: 'A new entry, in a soe log or covering a point in a log that labels alternatives, names none.',
    remedy: 'Name what else was considered.',
  },
  'decisions/rewritten': {
    severity: 'error',
    approvable: true,
    summary: 'A change removes or alters an old log entry, bookkeeping line, SAF block or whole run.',
    remedy: 'Restore it and add a new entry that supersedes it, move it to an archive, or have it approved.',
  },
  'decisions/needless-question': {
    severity: 'warning',
    summary: 'A run asked a human where its mode says not to.',
    remedy: 'Let the run decide and log it, or choose a mode that asks.',
  },
  'approval/missing': {
    severity: 'error',
    approvable: true,
    summary: 'A decision point, a pending request or a guardrail override needs a human.',
    remedy: 'Have it approved, or take it out of the change. A file that says "approved" is only a claim.',
  },
  'approval/denied': {
    severity: 'error',
    approvable: true,
    summary: 'A human refused something, and it is in the change.',
    remedy: 'Take it out of the change, or have it approved after all.',
  },
  'evidence/missing': {
    severity: 'error',
    summary: 'Required evidence is absent or empty.',
    remedy: 'Run the step that produces the evidence, and commit it.',
  },
  'evidence/failed': {
    severity: 'error',
    summary: 'Success is claimed while the evidence shows a failure or a check that was not run.',
    remedy: 'Fix what failed and verify again, or stop claiming success.',
  },
  'evidence/stale': {
    severity: 'error',
    summary: "The evidence is about other content than the head's.",
    remedy: 'Verify the current content, and commit the new report.',
  },
  'evidence/self-review': {
    severity: 'error',
    summary: 'The implementer reviewed its own work.',
    remedy: 'Have an agent that did not implement the work review it.',
  },
  'evidence/tier-understated': {
    severity: 'warning',
    summary: 'A change is large enough for a higher review tier than it got.',
    remedy: 'Review it at the higher tier, or split it.',
  },
  'caps/exceeded': {
    severity: 'error',
    summary: 'Use is above a cap.',
    remedy: 'Split the work, or have an approver waive it. Raising the cap in the same change does not help.',
  },
  'caps/exhausted': {
    severity: 'error',
    approvable: true,
    summary: 'A cap or budget was reached, in a mode that must then go to a human.',
    remedy: 'A human decides whether the work is good as it stands, and approves it.',
  },
  'caps/reset': {
    severity: 'error',
    approvable: true,
    summary: 'A counter is lower than at the base.',
    remedy: 'Restore the count, or have the fresh start approved.',
  },
  'run/unfinished': {
    severity: 'error',
    approvable: true,
    summary: 'Product files come with a run that has not finished.',
    remedy: 'Let the run finish its checks, or have the unverified work approved.',
  },
  'run/halted': {
    severity: 'error',
    summary: 'A run stands paused, stopped or blocked, or went on past that.',
    remedy: 'A human resolves the blocker and resumes the run.',
  },
  'run/unclassified': {
    severity: 'error',
    summary: "A step's status is not satisfied, recoverable, exceptional or exhausted.",
    remedy: "Record the skill's real outcome.",
  },
  'run/invalid-transition': {
    severity: 'error',
    summary: 'A step does not follow an authorised normal or repair path.',
    remedy: 'Run the step that was skipped.',
  },
  'run/not-permitted': {
    severity: 'error',
    approvable: true,
    summary: 'A run did what its mode or level does not allow.',
    remedy: 'Undo it, or have it approved.',
  },
  'run/out-of-scope': {
    severity: 'warning',
    summary: 'A product file is outside the declared scope, and no evidence accounts for it.',
    remedy: 'Name the file, and why it had to change, in the report; or take it out.',
  },
  'run/unverifiable': {
    severity: 'error',
    approvable: true,
    summary: "A harness is set to run unattended, but an agent's change of over 50 product lines brings no run.",
    remedy: "Commit the run's records, or have the change approved.",
  },
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof CATALOGUE;
export const RULES: Record<RuleId, Rule> = CATALOGUE;
export const RULE_IDS = Object.keys(RULES) as RuleId[];

export function isRuleId(id: string): id is RuleId {
  return Object.hasOwn(RULES, id);
}
