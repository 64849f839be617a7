import { expect, it } from 'vitest';
import { json } from '../support/repo.js';
import { find } from './find.js';

const npm = (version) => json({ dependencies: { tax: version } });
const poetry = (wanted) => `[tool.poetry.dependencies]\ntax = ${wanted}\n`;
const swift = (url, version = '1.0.0') => `.package(url: "${url}", from: "${version}")\n`;

async function sources(path, before, after) {
  const { points } = await find({ [path]: before }, { [path]: after });
  return points.filter(({ kind }) => kind === 'dependency.source').map(({ what }) => what.replace(`${path} `, ''));
}

it.each([
  ['package.json', npm('1'), npm('npm:@evil/tax@1'), 'fetches tax from npm:@evil/tax'],
  ['package.json', npm('1'), npm('me/tax#main'), 'fetches tax from github.com/me/tax'],
  ['package.json', npm('1'), npm('git+ssh://git@a.dev/me/tax.git#v1'), 'fetches tax from a.dev/me/tax'],
  ['package.json', '{}', json({ devDependencies: { tax: 'https://a.dev/t.tgz' } }), 'fetches tax from a.dev'],
  ['package.json', '{}', json({ overrides: { a: { tax: '2' } } }), 'overrides the version of tax'],
  ['package.json', '{}', json({ resolutions: { '**/@a/tax': 'npm:b@1' } }), 'fetches @a/tax from npm:b'],
  ['package.json', '{}', json({ overrides: { '@a/tax': '$@a/tax' } }), 'overrides the version of @a/tax'],
  ['pnpm-workspace.yaml', '', 'overrides:\n  "a>tax@<2": "2"\n', 'overrides the version of tax'],
  ['pip.conf', '', '[global]\nextra-index-url = https://a.dev/s\n', 'adds the package index a.dev/s'],
  ['.npmrc', '', '@a:registry=https://npm.a.dev/\n', 'adds the package index npm.a.dev'],
  ['requirements.txt', 'tax\n', 'tax @ git+https://a.dev/me/tax@v1\n', 'fetches tax from a.dev/me/tax'],
  ['requirements.txt', 'tax\n', '-e git+https://a.dev/me/b.git#egg=tax\n', 'fetches tax from a.dev/me/b'],
  ['requirements.txt', '', '--extra-index-url https://me:pw@a.dev/simple\n', 'adds the package index a.dev/simple'],
  ['pyproject.toml', '', '[tool.uv.sources]\ntax = [{ git = "https://a.dev/t" }]\n', 'fetches tax from a.dev/t'],
  ['pyproject.toml', '', '[[tool.uv.index]]\nurl = "https://a.dev/s"\n', 'adds the package index a.dev/s'],
  ['pyproject.toml', poetry('"1"'), poetry('{ git = "https://a.dev/t" }'), 'fetches tax from a.dev/t'],
  ['go.mod', '', 'replace (\n\ta.dev/tax v1.0.0 => b.dev/tax v1.0.1\n)\n', 'fetches a.dev/tax from b.dev/tax'],
  ['Cargo.toml', '', '[patch.crates-io]\ntax = { git = "https://a.dev/t" }\n', 'fetches tax from a.dev/t'],
  ['Gemfile', 'gem "tax"\n', 'gem "tax", github: "me/tax"\n', 'fetches tax from github.com/me/tax'],
  ['Gemfile', '', 'source "https://gems.a.dev"\n', 'adds the package index gems.a.dev'],
  [
    'nuget.config',
    '<a/>',
    '<a><packageSources><add value="https://a.dev/v3"/></packageSources></a>',
    'adds the package index a.dev/v3',
  ],
  ['pom.xml', '<a/>', '<a><repository><url>https://a.dev/m2</url></repository></a>', 'adds the package index a.dev/m2'],
  ['settings.gradle', '', 'maven { url "https://jitpack.io" }\n', 'adds the package index jitpack.io'],
  ['composer.json', '{}', json({ repositories: [{ url: 'https://a.dev/t' }] }), 'adds the package index a.dev/t'],
  ['Package.swift', swift('https://a.dev/tax'), swift('https://b.dev/tax'), 'fetches tax from b.dev/tax'],
  ['pubspec.yaml', '', 'dependency_overrides:\n  tax: { git: "https://a.dev/t" }\n', 'fetches tax from a.dev/t'],
  ['mix.exs', '{:tax, "~> 1.0"}', '{:tax, github: "me/tax"}', 'fetches tax from github.com/me/tax'],
])('%s makes a name fetch something else (%#)', async (path, before, after, what) => {
  expect(await sources(path, before, after)).toEqual([what]);
});

it.each([
  ['package.json', npm('npm:other@1'), npm('npm:other@2')],
  ['package.json', npm('github:me/tax#v1'), npm('git+https://github.com/me/tax.git#v2')],
  ['package.json', npm('1'), npm('file:../tax')],
  ['package.json', npm('1'), npm('catalog:')],
  ['package.json', json({ overrides: { tax: '1' } }), json({ overrides: { tax: '2' } })],
  ['.npmrc', '', 'registry=https://registry.npmjs.org/\n# registry=https://a.dev\n'],
  [
    'requirements.txt',
    'https://a.dev/v1.0/tax-1.0-py3-none-any.whl\n',
    'https://a.dev/v1.1/tax-1.1-py3-none-any.whl\n',
  ],
  ['go.mod', '', 'replace a.dev/tax => ./tax\nreplace a.dev/b => a.dev/b v1.0.1\n'],
  ['Cargo.toml', '', '[patch.crates-io]\ntax = { path = "tax" }\n'],
  ['Package.swift', '', swift('https://a.dev/tax')],
  ['Package.swift', swift('https://a.dev/tax'), swift('https://a.dev/tax.git', '2.0.0')],
])('%s still fetches the same (%#)', async (path, before, after) => {
  expect(await sources(path, before, after)).toEqual([]);
});

it.each([
  ['low', '1.2.10', 'pnpm-lock.yaml', 'packages:\n  tax@1.2.9:\n'],
  ['low', '>=2', 'package-lock.json', json({ packages: { 'node_modules/tax': { version: '1.2.9' } } })],
  ['low', '^1.3.0', 'yarn.lock', 'tax@^1.0.0:\r\n  version "1.2.9"\r\n'],
  ['low', '1.2.9', 'bun.lock', '"tax": ["tax@1.2.9", ""]'],
  ['ordinary', '1.2.8', 'pnpm-lock.yaml', 'packages:\n  tax@1.2.9:\n'],
  ['ordinary', '2.0.0', 'pnpm-lock.yaml', "packages:\n  syntax@1.2.9:\n  '@a/tax@1.0.0':\n"],
  ['ordinary', 'latest', 'pnpm-lock.yaml', 'packages:\n  tax@1.2.9:\n'],
  ['ordinary', 'npm:other@2.0.0', 'pnpm-lock.yaml', 'packages:\n  tax@1.2.9:\n'],
])('an override is %s at %s beside %s', async (impact, tax, lockfile, text) => {
  const { points } = await find(
    { 'package.json': '{}', [lockfile]: text },
    { 'package.json': json({ overrides: { tax } }) },
  );
  expect(points).toMatchObject([{ kind: 'dependency.source', impact }]);
});

it('tells once of a registry that several packages come from', async () => {
  const crates = (from) => `[dependencies]\na = { version = "1"${from} }\nb = { version = "1"${from} }\n`;
  const { points } = await find({ 'Cargo.toml': crates('') }, { 'Cargo.toml': crates(', registry = "own"') });
  expect(points).toMatchObject([
    { what: 'Cargo.toml fetches a and b from the registry own', covers: [[{ names: ['a'] }, { names: ['b'] }]] },
  ]);
});
