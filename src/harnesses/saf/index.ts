import { type SettingsSource, scopesHolding } from '../../settings/source.js';
import type { Harness } from '../harness.js';
import { HIDDEN_HELP, LEVEL, LOOP_STATE, MARKER, SKILLS_FOLDER, UNIGNORE } from './names.js';

const CONTRACT = /\/(saf|sdd)-[\w-]+\/(saf-contract\.yml|SKILL\.md)$/;

const settings: SettingsSource = {
  prefix: 'saf',
  scopes: ({ paths }) =>
    scopesHolding(
      paths.filter((path) => path.includes(MARKER) || (path.includes(SKILLS_FOLDER) && CONTRACT.test(path))),
      [MARKER, SKILLS_FOLDER],
    ),
  resolve: async (snapshot, scope) => (await import('./config.js')).resolveConfig(snapshot, scope),
};

export const saf: Harness = {
  settings: [settings],
  owns: (path) => /(^|\/)\.(sdd-agentic-flow|specs)\//i.test(path),
  folder: {
    marker: MARKER,
    unit: 'new block in the loop state',
    settings,
    unattended: (inForce) => [inForce.get(LEVEL)].find(({ value }) => value === 'autonomous'),
    adviceOnNoRun: async (scope, { head }) =>
      (await head.entry(scope + LOOP_STATE))
        ? {
            help: `Run the work through SAF's skills, and commit the blocks that they add to ${scope}${LOOP_STATE}. If .gitignore hides new records, railcheck init fixes that.`,
          }
        : { help: `Commit ${scope}${LOOP_STATE}. ${HIDDEN_HELP}`, paste: UNIGNORE.join('\n') },
    unignore: UNIGNORE,
  },
  findRuns: async (_input, projects) =>
    projects
      .filter(({ paths, scope }) => paths.includes(scope + LOOP_STATE))
      .map((project) => async () => (await import('./run.js')).readRun(project)),
};
