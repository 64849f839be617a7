// SAF's paths and keys. Every change loads this file, and only one that touches them loads the rest.

export const MARKER = '.sdd-agentic-flow/';
export const LOOP_STATE = `${MARKER}autonomy/loop-state.md`;
export const REPORTS = `${MARKER}reports/`;
export const SKILLS_FOLDER = '.agents/skills/';
export const LEVEL = 'saf.workflow.autonomy_level';

/** SAF lists its folder in .git/info/exclude. These lines in .gitignore outrank that. */
export const UNIGNORE = [
  `!/${MARKER}`,
  `/${MARKER}*`,
  `!/${MARKER}config.yml`,
  `!/${MARKER}autonomy/`,
  `!/${REPORTS}`,
  '!/.specs/features/',
];
export const HIDDEN_HELP =
  'SAF hides its records from git by default: if they exist, add these lines to .gitignore (railcheck init does) and commit them.';
