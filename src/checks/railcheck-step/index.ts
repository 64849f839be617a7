// railcheck's own step as a source of settings. Its reader loads only for a change to a file that may hold the step.
import type { Change } from '../../change/change.js';
import { formatOfCi } from '../../change/ci-paths.js';
import type { SettingsSource } from '../../settings/source.js';
import { mayRunChecks } from '../gates/files.js';

async function mayAlterStep(change: Change): Promise<boolean> {
  if (change.audit) return change.paths.some(formatOfCi);
  for (const file of change.files.filter(({ path }) => formatOfCi(path) || mayRunChecks(path))) {
    const format = formatOfCi(file.path);
    // The step may be reached through any local action, and GitLab's file may include it.
    if (format && format !== 'github') return true;
    const { before, after } = (await change.text(file)) ?? {};
    if (!format && /railcheck\S{0,40} +check\b/.test(before?.text ?? '')) return true;
    const isUnread = (file.before && !before) || (file.after && !after);
    if (format && (isUnread || /railcheck/i.test([file.path, before?.text, after?.text].join()))) return true;
  }
  return false;
}

export const railcheckStep: SettingsSource = {
  prefix: 'workflow',
  scopes: async (change) => ((await mayAlterStep(change)) ? [''] : []),
  resolve: async (snapshot) => (await import('./resolve.js')).resolveWorkflows(snapshot),
};
