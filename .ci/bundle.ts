// Builds dist/: the CLI, the Action, the grammars, the policy's JSON Schema and the bundled packages' notices.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ncc from '@vercel/ncc';
import { transformSync } from 'esbuild';
import { LEFT_OUT, writeGrammars, writePolicySchema } from './assets.js';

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
  return ['The bundle in this folder includes code from these packages.\n', ...sections].join(
    `\n${'-'.repeat(80)}\n\n`,
  );
}

/** V8 compiles a function in parentheses at once, but scans an arrow first and parses it again when it is called. */
function withEagerModules(code: string): string {
  return code.replace(/^(\/\*{3,6}\/ |)\(\(([\w, ]*)\) => \{/gm, '$1(function ($2) {');
}

/**
 * ncc's webpack gives `import()` no named exports of a module that is a function, as node:module is.
 * tree-sitter takes createRequire from it that way.
 */
function withFunctionExports(code: string): string {
  return code.replace(
    "typeof current == 'object' &&",
    "(typeof current == 'object' || typeof current == 'function') &&",
  );
}

/** Node starts CommonJS faster than a module, and loads its chunks faster too. */
async function bundle(entry: string, folder: string, externals: Record<string, string> = {}): Promise<void> {
  const options = {
    filename: 'index.js',
    esm: false,
    transpileOnly: true,
    cache: false,
    quiet: true,
    target: 'es2022',
    externals,
  };
  const { code, assets } = await ncc(resolve(entry), options);
  mkdirSync(folder, { recursive: true });
  for (const [file, { source }] of Object.entries<{ source: string }>({
    ...assets,
    'index.js': { source: withFunctionExports(code) },
  })) {
    // ncc minifies only the entry, and the chunks are most of the code.
    const minified = transformSync(withEagerModules(String(source)), {
      minify: true,
      target: 'node20',
      legalComments: 'none',
    }).code;
    writeFileSync(`${folder}/${file}`, minified, { mode: minified.startsWith('#!') ? 0o755 : 0o644 });
  }
}

rmSync('dist', { recursive: true, force: true });
await bundle('.ci/programs.cjs', 'dist/cli', {
  ...Object.fromEntries(LEFT_OUT.map((name) => [name, './left-out.cjs'])),
  picomatch: './lazy-picomatch.cjs',
});
await bundle('node_modules/picomatch/index.js', 'dist/cli/picomatch');
for (const file of ['left-out.cjs', 'lazy-picomatch.cjs']) copyFileSync(`.ci/${file}`, `dist/cli/${file}`);
mkdirSync('dist/action');
writeFileSync('dist/action/index.js', "globalThis.isRailcheckAction = true;\nrequire('../cli/index.js');\n");
for (const name of ['cli', 'action']) writeFileSync(`dist/${name}/package.json`, '{ "type": "commonjs" }\n');
writeGrammars('dist');
writePolicySchema('dist');
writeFileSync('dist/NOTICES.txt', notices());
