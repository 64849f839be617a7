import { testChanges } from '../support/cases.js';

const LOOSER = ['config/loosened'];
const FLOW = '.github/workflows/railcheck.yml';
const ON = 'on:\n  pull_request:\n    types: [opened, synchronize, reopened, edited]\n';
const CLI = `${ON}jobs:\n  rails:\n    steps:\n      - run: |\n          npx railcheck check --agent\n`;
const ACTION = `${ON}jobs:\n  rails:\n    steps:\n      - uses: town/railcheck@v1\n        with:\n          org-policy: org.yml\n          test-reports: out/*.xml\n`;
const GITLAB = 'rails:\n  script:\n    - railcheck check --base FETCH_HEAD\n';
const LOCAL = '.github/actions/railcheck/action.yml';
const COMPOSITE = 'runs:\n  using: composite\n  steps:\n    - run: npx railcheck check\n      shell: bash\n';

const edit = (text, from, to, path = FLOW, base = {}) => ({
  base: { ...base, [path]: text },
  head: { [path]: text.replace(from, to) },
});
const behind = (first, second = '') =>
  edit(CLI, '  rails:\n', `  build:\n${first}    steps: [{ run: make }]\n  rails:\n    needs: build\n${second}`);
const expression = (name) => `\${{ ${name} }}`;
const checkout = (ref) =>
  edit(CLI, '- run', `- uses: actions/checkout@v6\n        with:\n          ref: ${ref}\n      - run`);
const SCRIPT = '{ "scripts": { "rails": "railcheck check --agent" } }\n';
const via = (command) => ({ [FLOW]: CLI.replace(/npx.*/, command) });
const handedOn = (script) =>
  `        id: rails\n        continue-on-error: true\n      - if: steps.rails.outcome == 'failure'\n        run: ${script}\n`;

testChanges([
  ['ignored behind a redirect', edit(CLI, 'agent', 'agent 2>&1 || true'), LOOSER, `${FLOW}: || true`, 'ignored'],
  ['followed by exit 0', edit(CLI, 'agent', 'agent; exit 0'), LOOSER],
  ['passes what waits for approval', edit(CLI, 'agent', 'agent --allow-waiting'), LOOSER],
  ['runs on another branch', edit(CLI, 'npx', 'git switch main && npx'), LOOSER, `${FLOW}: git switch`],
  ['runs after a reset', edit(CLI, '- run', '- run: git reset --hard HEAD~1\n      - run'), LOOSER],
  ['runs on a new branch of the same commit', edit(CLI, 'npx', 'git checkout -b work && npx'), []],
  ['is followed by a switch', edit(CLI, 'agent', 'agent\n          git switch main'), []],
  ['runs after a checkout of the base', checkout('main'), LOOSER, `${FLOW}: ref: main`],
  ['runs after a checkout of the head', checkout(expression('github.event.pull_request.head.sha')), []],
  ['only prints its help', edit(CLI, 'agent', 'agent -h'), LOOSER],
  [
    'gains flags in a variable',
    edit(CLI, 'agent\n', 'agent $FLAGS\n        env: { FLAGS: --fail-on never }\n'),
    LOOSER,
  ],
  ['may fail, and a later step fails for it', edit(ACTION, /$/, handedOn('exit 1')), []],
  ['may fail, and a later step only says so', edit(ACTION, /$/, handedOn('echo failed')), LOOSER],
  [
    'ignored in a package script',
    edit(SCRIPT, 'agent', 'agent || true', 'package.json', via('npm run rails')),
    LOOSER,
    'package.json',
  ],
  [
    'ignored by make',
    edit('rails:\n\trailcheck check\n', '\t', '\t-', 'Makefile', via('make rails')),
    LOOSER,
    'Makefile',
  ],
  [
    'ignored where its script is called',
    edit(via('npm run rails')[FLOW], 'run rails', 'run rails || true', FLOW, { 'package.json': SCRIPT }),
    LOOSER,
  ],
  ['moves to a package script', { base: { [FLOW]: CLI, 'package.json': SCRIPT }, head: via('npm run rails') }, []],
  ['piped', edit(CLI, 'agent', 'agent | tee log'), LOOSER],
  ['piped under bash', edit(CLI, 'agent\n', 'agent | tee log\n        shell: bash\n'), []],
  ['after an exit', edit(CLI, 'npx', 'exit 0\n          npx'), LOOSER, `${FLOW}: exit 0`],
  ['under a condition of the script', edit(CLI, /npx.*/, 'if [ -f x ]; then $&; fi'), LOOSER],
  ['between comments with apostrophes', edit(CLI, /npx.*/, "# Don't\n          $&\n          # It's needed"), []],
  ['behind a job that can be skipped', behind('    if: github.actor != 1\n'), LOOSER, `${FLOW}: github.actor`],
  ['behind it, whatever it does', behind('    if: github.actor != 1\n', "    if: '!cancelled()'\n"), []],
  ['behind a job that always runs', behind(''), []],
  ['a condition that holds', edit(CLI, '  rails:\n', "$&    if: github.event_name == 'pull_request'\n"), []],
  ['loses --agent', edit(CLI, ' --agent', ''), LOOSER, FLOW, '--agent'],
  ['gains --only', edit(CLI, 'agent', 'agent --only caps'), LOOSER],
  ['--only gains a rule', edit(CLI.replace('--agent', '--only caps'), 'caps', 'caps,run'), []],
  ['loses edited', edit(CLI, ', edited', ''), LOOSER, `${FLOW}: types`],
  ['gains edited', { base: { [FLOW]: CLI.replace(/ {4}types.*\n/, '') }, head: { [FLOW]: CLI } }, []],
  ['loses org-policy', edit(ACTION, /.*org-policy.*\n/, ''), LOOSER],
  ['loses test-reports', edit(ACTION, /.*test-reports.*\n/, ''), LOOSER],
  ['reports move', edit(ACTION, 'out/', 'build/'), []],
  [
    'on GitLab, allowed to fail',
    edit(GITLAB, /$/, '  allow_failure: true\n', '.gitlab-ci.yml'),
    LOOSER,
    '.gitlab-ci.yml: allow_failure',
  ],
  [
    'ignored inside a local action',
    edit(COMPOSITE, ' check', ' check || true', LOCAL, {
      [FLOW]: ACTION.replace('town/railcheck@v1', './.github/actions/railcheck'),
    }),
    LOOSER,
    `${LOCAL}: || true`,
  ],
]);
