// Builds dist/: the CLI, the Action and the policy's JSON Schema.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { toJSONSchema } from 'zod/mini';
import { policySchema } from '../src/policy/schema.js';

const out = process.argv[2] ?? 'dist';
const ncc = createRequire(import.meta.url).resolve('@vercel/ncc/dist/ncc/cli.js');

rmSync(out, { recursive: true, force: true });
for (const name of ['cli', 'action']) {
  const flags = [
    '--minify',
    '--transpile-only',
    '--no-cache',
    '--quiet',
    '--target',
    'es2022',
    '--license',
    'licenses.txt',
  ];
  execFileSync(process.execPath, [ncc, 'build', `src/${name}/main.ts`, '--out', join(out, name), ...flags], {
    stdio: 'inherit',
  });
}
writeFileSync(
  join(out, 'policy.schema.json'),
  `${JSON.stringify({ title: 'railcheck policy', ...toJSONSchema(policySchema, { target: 'draft-7' }) }, null, 2)}\n`,
);
