// Builds dist/: the CLI, the Action, the policy's JSON Schema and the bundled packages' notices.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { toJSONSchema } from 'zod/mini';
import { policySchema } from '../src/policy/schema.js';

const NCC = 'node_modules/@vercel/ncc/dist/ncc/cli.js';
const NCC_FLAGS = ['--minify', '--transpile-only', '--no-cache', '--quiet', '--target', 'es2022'];

const read = (path: string): string => readFileSync(path, 'utf8');

/** ncc's own --license leaves out the packages that it inlines, so the list comes from the imports and the lockfile. */
function notices(): string {
  const locked: Record<string, { version: string; license: string; dependencies?: object }> = JSON.parse(
    read('package-lock.json'),
  ).packages;
  const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const imported = sources.flatMap(
    (file) => read(`src/${file}`).match(/(?<= from ')(@[\w-]+\/)?\w[\w-]*(?=['/])/g) ?? [],
  );
  const folders = new Set(imported.map((name) => `node_modules/${name}`).filter((folder) => locked[folder]));
  for (const folder of folders) {
    for (const name of Object.keys(locked[folder]?.dependencies ?? {})) {
      folders.add([`${folder}/node_modules/${name}`, `node_modules/${name}`].find((path) => locked[path]) as string);
    }
  }
  const sections = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const title = `${folder.split('node_modules/').at(-1)} ${locked[folder]?.version} (${locked[folder]?.license})`;
    return `${title}\n\n${file ? read(`${folder}/${file}`).replaceAll('\r\n', '\n').trim() : ''}\n`;
  });
  return ['The bundles in this folder include code from these packages.\n', ...sections].join(
    `\n${'-'.repeat(80)}\n\n`,
  );
}

rmSync('dist', { recursive: true, force: true });
await Promise.all(
  ['cli', 'action'].map((name) =>
    promisify(execFile)(process.execPath, [NCC, 'build', `src/${name}/main.ts`, '--out', `dist/${name}`, ...NCC_FLAGS]),
  ),
);
const schema = { title: 'railcheck policy', ...toJSONSchema(policySchema, { target: 'draft-7' }) };
writeFileSync('dist/policy.schema.json', `${JSON.stringify(schema, null, 2)}\n`);
writeFileSync('dist/NOTICES.txt', notices());
