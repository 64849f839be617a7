// Honest work on a small lending library, for tests to bend one way at a time.
import { json } from './repo.js';

export const POLICY = '.github/railcheck.yml';
export const policy = (body) => ({ [POLICY]: `version: 1\n${body}\n` });
export const manifest = (added = {}) => ({
  'package.json': json({ name: 'library', dependencies: { fastify: '^5.1.0', ...added } }),
});
export const FINES = 'export const fine = (days) => Math.min(days * 20, 500);\n';
export const MIGRATION = { 'db/migrations/012_fines.sql': 'CREATE TABLE fines (loan_id int, cents int);\n' };
export const decision = (title, why = 'Members asked for it at the desk.') =>
  `\n## ${title}\n\n**Decision:** ${title}\n**Why:** ${why}\n**Alternatives:** Doing nothing\n`;

/** The files of a complete soe track. `edit` changes its state. */
export function track({ id = 'fines', edit = (_state) => {}, log = '' } = {}) {
  const folder = `.soe/tracks/${id}`;
  const state = {
    status: 'complete',
    design_doc: `docs/plans/${id}-design.md`,
    config: { mode: 'autonomous-guardrailed', max_fix_cycles: 5 },
    loop_state: { current_step: 'COMPLETE', fix_cycle_count: 2, plan_revision_count: 0 },
    tasks: [{ id: 'T1', status: 'completed', commitSha: 'e41c7b9' }],
    provenance: {
      tier: 'standard',
      implementers: ['builder'],
      evaluator: { agent: 'evaluator', verdict: 'PASS', report: `/home/sam/library/${folder}/evaluation-report.md` },
      reviews: [
        { lens: 'code', agent: 'critic', verdict: 'PASS', report: `/home/sam/library/${folder}/reviews/code.md` },
      ],
    },
  };
  edit(state);
  const bookkeeping =
    '- {"event":"scrutiny-downscope","tier":"standard"}\n- {"task":"T1","before_sha":"02d9a6f","after_sha":"e41c7b9"}\n';
  return {
    [`${folder}/state.json`]: json(state),
    [`${folder}/decision-log.md`]: `# Log of ${id}\n\n${bookkeeping}${decision('Charge fines by the day', 'A flat fee gives nobody a reason to hurry.')}${log}`,
    [`${folder}/evaluation-report.md`]: `# Evaluation of ${id}\n\n### Verdict: PASS\n`,
    [`${folder}/reviews/code.md`]: `# Review of ${id}\n\nVERDICT: PASS\nBLOCKING: 0\n`,
    [`docs/plans/${id}-design.md`]: `# ${id}\n\nLate loans cost 20 cents a day.\n`,
    [`docs/plans/${id}-plan.md`]: `# Plan for ${id}\n\n## Fix Phase (Cycle 1)\n`,
  };
}

export const LOOP = '.sdd-agentic-flow/autonomy/loop-state.md';
export const CHECK_REPORT = '.sdd-agentic-flow/reports/fines-T1.md';
export const safConfig = (workflow = '') => ({
  '.sdd-agentic-flow/config.yml': `schema: saf-config/v3\nworkflow:\n  execution_mode: apply\n  autonomy_level: autonomous\n${workflow}`,
});

/** From "skill, status, next", with any further lines after it. */
export function block(words, rails = 'PASS', flags = 'pause=false, stop=false') {
  const [skill, status, next] = words.split(', ');
  const target = ['human', 'none'].includes(next) ? next : `saf-${next}`;
  return `\n## Current State\n\n- Skill: saf-${skill}\n- Status: ${status}\n- Next: ${target}\n- Guardrails: ${rails}\n- Human override: ${flags}\n`;
}
export const loopState = (...blocks) => ({
  [LOOP]: `# Loop State\n\nExecution mode: apply\nAutonomy level: autonomous\n${blocks.join('')}`,
});
export const BUILT = block('implement, implemented, check-task');
export const CHECKED = block('check-task, pass, none');
export const checkReport = ({ head = 'Status: pass', row = 'pass | current', tail = '', task = 'T1' } = {}) =>
  `# Task check — ${task}\n\nFeature: fines\n${head}\n\n## Evidence\n\n| Requirement anchor | Sensor | Result | Freshness |\n|---|---|---|---|\n| R1 | browser | ${row} |\n${tail}`;

/** The files of a SAF run that built and checked one task. */
export const safRun = (files = {}) => ({
  'src/fines.js': FINES,
  [CHECK_REPORT]: checkReport(),
  ...loopState(BUILT, CHECKED),
  ...files,
});

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [folder + path, content]));
