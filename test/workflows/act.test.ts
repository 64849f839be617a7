// Needs act, actionlint and Node 24 on the PATH. .ci/run installs them.
import { execFile, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT, railcheck } from '../support/cli.js';
import { MIGRATION } from '../support/examples.js';
import { GitHub, TOKEN } from '../support/github.js';
import { CLEAN_ENV, changeRepo, git, scratch, write } from '../support/repo.js';

const ACTION = 'town/railcheck@v1';

async function initialised() {
  const dir = changeRepo({ checkout: true });
  await railcheck(dir, ['init', '--uses', ACTION]);
  git(dir, ['add', '--all']);
  const paths = git(dir, ['diff', '--cached', '--name-only']).split('\n');
  return { dir, files: Object.fromEntries(paths.map((path) => [path, `${git(dir, ['show', `:${path}`])}\n`])) };
}

function act(hub, event, payload = {}) {
  const [action, home] = [scratch(), scratch()];
  for (const path of ['action.yml', 'dist']) cpSync(ROOT + path, `${action}/${path}`, { recursive: true });
  write(home, { 'event.json': JSON.stringify({ pull_request: hub.pull(), ...payload }) });
  const cwd = hub.checkout(hub.mergeCommit());
  return hub.serve((api) => {
    const variables = {
      GITHUB_API_URL: api,
      GITHUB_SERVER_URL: new URL(api).origin,
      GITHUB_REPOSITORY: 'town/library',
      NO_PROXY: '127.0.0.1',
    };
    const args = [
      event,
      '--platform=ubuntu-latest=-self-hosted',
      '--no-cache-server',
      '--action-offline-mode',
      `--eventpath=${home}/event.json`,
      `--secret=GITHUB_TOKEN=${TOKEN}`,
      `--local-repository=${ACTION}=${action}`,
      ...Object.entries(variables).map(([name, value]) => `--env=${name}=${value}`),
    ];
    const env = {
      ...CLEAN_ENV,
      HOME: home,
      XDG_CACHE_HOME: home,
      XDG_CONFIG_HOME: home,
      ACT_DISABLE_VERSION_CHECK: '1',
    };
    return new Promise((resolve) =>
      execFile('act', args, { cwd, env }, (error, out, err) => resolve({ passed: !error, log: out + err })),
    );
  });
}

test("actionlint accepts the project's workflows and the ones that init writes", async () => {
  for (const cwd of [ROOT, (await initialised()).dir]) {
    expect(spawnSync('actionlint', { cwd, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
  }
});

test("init's workflows, on Node 24: a red pull request, an approval, a green one", async () => {
  expect(spawnSync('node', ['--version'], { encoding: 'utf8' }).stdout).toMatch(/^v24\./);
  const hub = new GitHub((await initialised()).files).push(MIGRATION);

  expect(await act(hub, 'pull_request')).toMatchObject({
    passed: false,
    log: expect.stringContaining('::error file=db/migrations/012_fines.sql'),
  });
  expect(hub.comments[0].body).toContain('railcheck failed');

  hub.review('kim');
  expect(await act(hub, 'pull_request_review', { action: 'submitted', review: { state: 'approved' } })).toMatchObject({
    passed: true,
  });
  expect(hub.calls).toContain('POST /actions/runs/31/rerun-failed-jobs');

  expect(await act(hub, 'pull_request')).toMatchObject({
    passed: true,
    log: expect.stringContaining('approved by kim'),
  });
  expect(hub.comments).toMatchObject([{ body: expect.stringContaining('railcheck passed') }]);
  expect(hub.faults).toEqual([]);
}, 180_000);
