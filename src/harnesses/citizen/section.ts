import type { Policy } from '../../policy/policy.js';
import { type Section, sectionIn } from '../../policy/sections.js';

interface Named {
  user?: string;
  project?: string;
  session?: string;
  roots?: string[];
  env?: Record<string, string>;
}

export const section: Section = {
  key: 'citizen',
  about: "Where Model Citizen's files are.",
  fields: {
    user: { type: 'path', about: "The team's user config." },
    project: { type: 'path', about: 'The project selection file.' },
    session: { type: 'path', about: 'The session selection file.' },
    roots: { type: 'paths', about: 'Folders that stand in for `primitive_roots`.' },
    env: { type: 'variables', about: 'HARNESS_MODE and HARNESS_STANCE_* variables.' },
  },
  // A custom root may define a switch whose name is close to a shipped one's.
  mayDefine: (file, setting) => Boolean(namedIn(file)?.roots) && /^citizen\.(?!stances)/.test(setting),
};

export const namedIn = (file: Policy['file']): Named | undefined => sectionIn(file, section);
