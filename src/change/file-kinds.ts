import { inFolder, matchesAny, named, type PathPattern } from './path-patterns.js';

const SOURCE_CODE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|py|rb|rake|go|rs|java|kts?|scala|groovy|cs|fs|vb|razor|php|swift|dart|exs?|erl|clj[cs]?|lua|pl|c|cc|cpp|h|hpp|mm?|zig|sol|sql|sh|bash|zsh|bats|ps1)$/i;

const WORKING_FOLDER = inFolder('\\.(squad|gsd|ralph|planning)', '_bmad-output', 'memory-bank');

const AGENT_FILES = [
  WORKING_FOLDER,
  inFolder(
    '\\.(specify|agents?|ai-team|_?bmad(-core)?|beads|taskmaster)',
    '\\.(claude|codex|copilot|cursor|gemini|windsurf|clinerules|roo|kiro|opencode|amazonq|serena)',
    '\\.github/(agents|chatmodes|instructions|prompts|skills)',
    '_bmad',
  ),
  named('\\.mcp\\.json', '\\.roomodes', 'opencode\\.jsonc?'),
];

const INSTRUCTIONS = [
  named(
    '(agents|claude|gemini)(\\.(local|override))?\\.md',
    'copilot-instructions\\.md',
    '\\.(cursor|windsurf|cline|roo)rules',
  ),
  inFolder(
    '\\.(claude|cursor|windsurf|roo|amazonq)/rules',
    '\\.clinerules',
    '\\.github/instructions',
    '\\.kiro/steering',
  ),
];

const LOCKFILE = named(
  '[^/]*\\.(lockb?|lockfile)',
  '(package-lock|npm-shrinkwrap|[^/]*\\.lock)\\.json',
  'pnpm-lock\\.yaml',
  'go(\\.work)?\\.sum',
  'package\\.resolved',
  '\\.terraform\\.lock\\.hcl',
);

const DOCS_FOLDER = inFolder('docs?', 'documentation');
const PROSE = /\.(md|mdx|mdc|markdown|rst|adoc|txt|log)$/i;
const NOTICE = named('(readme|licen[cs]e|copying|notice|authors|changelog|changes|contributing)([-_][a-z0-9.]+)?');
const BUILD_TEXT = named(
  '([^/]*[-_.])?(requirements|constraints)([-_./][^/]*)?\\.txt',
  '(cmakelists|robots|runtime)\\.txt',
);
/** These folders also hold code, as a billing module's `plans/` does, so only their other files are documents. */
const PLANS_FOLDER = /^(specs|plans|openspec|conductor)\//i;

const TEST_FOLDERS = [
  inFolder(
    '([^/]*[-_.])?(i?tests?|e2e)',
    '__(tests?|mocks|snapshots|fixtures)__',
    'cypress',
    'spec/dummy',
    'test[-_]?(data|utils|helpers)',
  ),
  // Gradle's source sets and .NET's test projects: androidTest, Shop.UnitTests, Shop.Tests.Common.
  /[a-z]Tests?\/|\.\w*Tests\.[A-Z][\w.]*\/|(^|\/)src\/(androidT|t)est[A-Z]\w*\//,
];
const SPEC_FOLDER = inFolder('specs?');
const TEST_NAMES = [
  /[._-](tests?|spec|cy|e2e)\.\w+$|\.bats$/i,
  named('test_[^/]*\\.(py|rb|c|cpp|sh|lua)', 'test-[^/]*\\.sh', '(conftest|tests)\\.(py|rs)'),
  /[a-z0-9]Tests?\.(java|kt|scala|groovy|cs|fs|vb|php|swift)$/,
];

// .NET names a project of samples Shop.Samples, or Shop.WebApiSample.
const SAMPLES = inFolder(
  '(_|[^/]+\\.(\\w*(api|app|web|console|client))?)?(examples?|samples?)',
  '_?demos?',
  '(demo|example|sample)[-_]apps?',
  'playgrounds?',
  '\\.?templates?',
);
const FIXTURES = inFolder('_*(test[-_]?)?fixtures?_*', 'test[-_]?(data|assets)');
const VENDORED = [
  inFolder('node_modules', '_?vendor(ed)?', '(third|3rd)[-_]?party', 'site-packages', '\\.?venv', '__pycache__'),
  /^upstream\//,
];
/** Below these, "templates" holds the real thing: a Helm chart's resources, a stack, a role's config, a pipeline's steps. */
const DEPLOYS = inFolder(
  'helm([-_]charts?)?',
  'charts?',
  'cloudformation',
  'terraform',
  'ansible',
  'infra(structure)?',
  'deploy',
  'k8s',
  '\\.?(azure[-_]?)?pipelines|\\.(azuredevops|azdo|gitlab|buildkite)',
);

/** What follows each of these is a name that someone chose, and says nothing of what a file is for. */
const NAMES = [
  // Packages, in src/main/java and its kin.
  /(?<=(?:^|\/)src\/[^/]+\/(?:java|kotlin|scala|groovy)\/).*\/|(?<=(?:^|\/)(?:com|org|net|io)\/)(?:example|sample|demo)\//,
  // A run, in a harness's folder.
  /(?<=(?:^|\/)(?:\.(?:soe|specs|sdd-agentic-flow|agent-harness|planning|gsd|ralph|squad|kiro|specify)|_bmad-output|openspec|conductor\/tracks)\/).*\//,
  // One migration, in its own file or folder. Test runners find theirs by an ending such as ".test.ts".
  /(?<=(?:^|\/)_?(?:migrations?|migrate|versions|drizzle)\/)(?!test_)[^/]*\d[^/]*(?=\/|$)(?<![._](?:test|spec)\.[jt]sx?|_test\.go)/i,
];

/** The path with only the segments that can tell a role. */
function withoutNames(path: string): string {
  return NAMES.reduce((rest, names) => rest.replace(names, ''), path);
}

export function isSourceCode(path: string): boolean {
  return SOURCE_CODE.test(path);
}

/** A test, or something that only tests use. */
export function isTestFile(path: string): boolean {
  if (path.includes('.github/workflows/')) return false;
  const roles = withoutNames(path);
  if (matchesAny(TEST_FOLDERS, roles)) return true;
  return isSourceCode(path) && (SPEC_FOLDER.test(roles) || matchesAny(TEST_NAMES, roles));
}

export function isVendored(path: string): boolean {
  return matchesAny(VENDORED, withoutNames(path));
}

/** Kept to be copied or shown, or someone else's: a sample, a template, a fixture or vendored code. Told by whole segments. */
export function isSpecimen(path: string): boolean {
  const roles = withoutNames(path);
  if (FIXTURES.test(roles) || matchesAny(VENDORED, roles)) return true;
  return SAMPLES.test(DEPLOYS.test(roles) ? roles.replace(/(^|\/)templates\//g, '$1') : roles) && !testsASample(roles);
}

/** `tests/templates/test_render.py` tests the templates, and is none itself. */
function testsASample(path: string): boolean {
  const above = path.slice(0, SAMPLES.search(path) + 1);
  return matchesAny(TEST_FOLDERS, above) && isSourceCode(path) && matchesAny(TEST_NAMES, path);
}

/** Whether the settings, logs and records in a folder are only kept to be shown, copied or tested with. */
export function isInertFolder(folder: string): boolean {
  return isSpecimen(folder) || matchesAny(TEST_FOLDERS, withoutNames(folder));
}

function isDocument(path: string): boolean {
  if (/(^|\/)CODEOWNERS$/.test(path)) return false;
  if (/^((web)?site\/)?docs?\//i.test(path)) return true;
  if (BUILD_TEXT.test(path)) return DOCS_FOLDER.test(path);
  if (PROSE.test(path)) return true;
  return !isSourceCode(path) && (NOTICE.test(path) || DOCS_FOLDER.test(path) || PLANS_FOLDER.test(path));
}

/** A document, a lockfile, or an agent's settings or notes. To tell a product file, ask `change.isProduct`. */
export function isSupportFile(path: string): boolean {
  const isBookkeeping = LOCKFILE.test(path) || /(^|\/)\.gitignore$/.test(path);
  return isBookkeeping || isDocument(path) || matchesAny(AGENT_FILES, path) || matchesAny(INSTRUCTIONS, path);
}

/** Whether the folders above the match show that no agent reads or writes this copy. */
function isLive(pattern: PathPattern, path: string): boolean {
  const start = pattern.search(path);
  return start !== -1 && !isInertFolder(path.slice(0, start + 1));
}

export function isInstructionFile(path: string): boolean {
  // A page such as docs/agents.md is about agents, not for them.
  if (/(^|\/)(agents|claude|gemini)\.md$/.test(path) && path.includes('/') && !path.includes('rules/')) return false;
  return INSTRUCTIONS.some((pattern) => isLive(pattern, path));
}

/** A file in an agent's working folder, which marks the change as an agent's. */
export function isAgentWorkFile(path: string): boolean {
  // A program may have a module named memory-bank.
  return isLive(WORKING_FOLDER, path) && !(path.includes('memory-bank/') && isSourceCode(path));
}
