import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';
import { MIGRATION } from './support/examples.js';
import { CLEAN_ENV, changeRepo, git, initRepo, scratch, write } from './support/repo.js';

const run = (cwd, file, args) =>
  execFileSync(file, args, { cwd, env: CLEAN_ENV, encoding: 'utf8', stdio: 'pipe' }).trim();

function tarball() {
  const dir = scratch();
  return `${dir}/${run(ROOT, 'npm', ['pack', '--silent', '--pack-destination', dir])}`;
}

function gitUrl() {
  const dir = initRepo();
  for (const path of ['package.json', 'package-lock.json', 'dist'])
    cpSync(ROOT + path, `${dir}/${path}`, { recursive: true });
  git(dir, ['add', '--all']);
  git(dir, ['-c', 'user.name=Sam', '-c', 'user.email=sam@example.org', 'commit', '--quiet', '--message=Release']);
  return `git+file://${dir}`;
}

test.for([tarball, gitUrl])('installed from source %#, it runs with no build step and no other package', (source) => {
  const project = scratch();
  write(project, { 'package.json': '{}' });
  run(project, 'npm', ['install', '--offline', '--allow-git=root', source()]);
  expect(readdirSync(`${project}/node_modules`).filter((name) => !name.startsWith('.'))).toEqual(['railcheck']);
  const repository = changeRepo({ agent: true, head: MIGRATION, checkout: true });
  expect(run(repository, `${project}/node_modules/.bin/railcheck`, ['check', '--fail-on', 'never'])).toContain(
    'approval/missing',
  );
});
