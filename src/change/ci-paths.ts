// Which CI format a path has. It is apart from the readers, which most changes never load.
export const WORKFLOW_FOLDER = '.github/workflows/';
export const GITLAB_FILE = '.gitlab-ci.yml';

export function formatOfCi(path: string): 'github' | 'action' | 'gitlab' | undefined {
  if (/^\.github\/workflows\/[^/]+\.ya?ml$/.test(path)) return 'github';
  if (/(^|\/)action\.ya?ml$/.test(path)) return 'action';
  return path === GITLAB_FILE ? 'gitlab' : undefined;
}
