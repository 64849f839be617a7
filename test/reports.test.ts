import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { RENDERERS } from '../src/report/formats.js';
import { renderMarkdown } from '../src/report/markdown/summary.js';
import { summarisePoints } from '../src/report/summaries.js';
import { PLAIN } from '../src/report/terminal.js';
import { node, ROOT, railcheck } from './support/cli.js';
import { BUILT, block, CHECKED, loopState, MIGRATION, safConfig, safRun } from './support/examples.js';
import { changeRepo, git, json, write } from './support/repo.js';

const demo = (...args) => node([`${ROOT}test/demo.js`, ...args], { cwd: ROOT });
const withoutIds = (text) => text.replace(/\b[0-9a-f]{7}\b/g, 'COMMIT');

/** A report with `text` wherever checked text can stand. */
function reportWith(text, count = 1) {
  const at = { path: text, line: 1, column: 1, excerpt: { text, from: 0, length: 1 } };
  const finding = {
    rule: 'caps/exceeded',
    severity: 'error',
    status: 'open',
    needs: 'fix',
    clearing: '',
    at,
    message: text,
    help: text,
    paste: text,
    related: [{ at, label: 'sets the cap' }],
  };
  const step = { name: text, status: text, class: 'satisfied', badNext: text };
  const many = (item) => Array(count).fill(item);
  return {
    verdict: 'fail',
    adoption: false,
    base: 'a'.repeat(40),
    head: 'b'.repeat(40),
    mark: text,
    policy: text,
    checked: { files: 1, points: 0, configs: [], logs: [] },
    findings: [...many(finding), { ...finding, status: 'waived', clearedBy: text, reason: text }],
    points: many({
      kind: 'auth',
      impact: 'high',
      at,
      files: [text],
      what: text,
      status: 'logged',
      entry: { path: text, line: 2, title: text, rationale: text },
    }),
    runs: many({
      harness: 'saf',
      name: text,
      path: text,
      state: 'finished',
      mode: text,
      caps: [],
      evidence: [{ name: text, state: 'ok' }],
      steps: [step, step],
      guardrails: [],
    }),
    authority: many({ key: text, scope: text, before: text, after: [text], direction: 'looser' }),
    decisions: many({ path: text, line: 1, title: text, rationale: text, alternatives: null, actor: null }),
    unchecked: many(text),
  };
}

describe('checked text stays text', () => {
  const PIECES = [
    '::error::',
    '##[',
    '#',
    '\n',
    '\r',
    ' ',
    '\u001b[2J',
    '\u009b',
    '\u202e',
    '<img src=x>',
    '</details>',
    '[a](b)',
    '![',
    '@team',
    'http://a.org',
    'www.a.org',
    '|',
    '`',
    '```',
    '\\',
    '*',
    '_',
    '- ',
    '1. ',
    '%0A',
    '"]',
    '&lt;',
    'a',
  ];
  const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''));
  const holds = (check) => fc.assert(fc.asyncProperty(hostile, check), { seed: 7, numRuns: 300 });

  test.for(Object.keys(RENDERERS))('%s has no runner command or escape sequence', (format) =>
    holds(async (text) => {
      const lines = (await RENDERERS[format](reportWith(text), PLAIN)).split('\n');
      expect(lines.filter((line) => /^\s*::/.test(line))).toHaveLength(format === 'github' ? 1 : 0);
      expect(lines.join('')).not.toMatch(/##\[|\p{Cc}|\u202e/u);
    }),
  );

  test('JSON reads back unchanged', () =>
    holds(async (text) => JSON.parse(RENDERERS.json(reportWith(text))).findings[0].path === text));

  test('Markdown keeps its structure, and gains no link, mention or HTML', () => {
    const markdown = new MarkdownIt({ html: true, linkify: true });
    const html = (text) =>
      markdown.render(renderMarkdown(reportWith(text), { maxBytes: 1e6, url: 'https://example.org/r' }));
    const tags = (page) => page.match(/<\/?\w+/g).filter((tag) => !tag.endsWith('code'));
    return holds(async (text) => {
      const page = html(`x${text}`);
      expect(tags(page)).toEqual(tags(html('plain')));
      expect(page.replace(/<code[\s\S]*?<\/code>|<a [^>]*>/g, '')).not.toMatch(/@\w/);
      expect(/language-mermaid">([^<]*)/.exec(page)[1].replaceAll('&quot;', '"')).toMatch(
        /^flowchart LR\n(s\d\(\["[\w ,-]+"\]\):::\w+\n)+s0 /,
      );
    });
  });
});

describe('what to do', () => {
  const finding = (rule, severity, needs) => ({ ...reportWith('a').findings[0], rule, severity, needs, message: rule });
  const outline = (verdict, ...findings) =>
    renderMarkdown({ ...reportWith('a', 0), verdict, findings }, { maxBytes: 1e6 })
      .match(/^(- |### ).*|(?<=_)\w+\/\w+(?=_)/gm)
      .map((line) => line.replaceAll('*', ''));
  const WEAKENED = finding('checks/weakened', 'warning', 'fix');

  test('comes first, then gutted checks before record keeping, and warnings apart from errors', () => {
    const errors = [
      finding('decisions/unlogged', 'error', 'fix'),
      finding('approval/missing', 'error', 'approval'),
      finding('checks/bypassed', 'error', 'approval'),
    ];
    expect(outline('fail', WEAKENED, ...errors)).toEqual([
      '- Have a human review 2 errors, or undo what caused them.',
      '- Have the agent fix 1 error.',
      ...['### Needs a human (2)', 'checks/bypassed', 'approval/missing'],
      ...['### The agent can fix (1)', 'decisions/unlogged'],
      ...['### Worth a look (1)', 'checks/weakened'],
    ]);
  });

  test('says what still waits when the check is told to pass', () =>
    expect(outline('pass', finding('approval/missing', 'error', 'approval'))[0]).toContain(
      '1 error waits for a human',
    ));

  test.for([
    ['fail', '- Have the agent fix 1 warning.', '### The agent can fix (1)'],
    ['pass', '- Nothing blocks this change. 1 finding is worth a look.', '### Worth a look (1)'],
  ])('follows the verdict "%s" where there are only warnings', ([verdict, step, title]) =>
    expect(outline(verdict, WEAKENED)).toEqual([step, title, 'checks/weakened']),
  );
});

test('Markdown and annotations fit their limits, and say what they left out', () => {
  const report = reportWith('é<'.repeat(3000), 900);
  const comment = renderMarkdown(report, { maxBytes: 65_000 });
  expect(Buffer.byteLength(comment)).toBeLessThanOrEqual(65_000);
  expect(comment).toContain('did not fit here');
  const annotations = RENDERERS.github(report)
    .split('\n')
    .filter((line) => line.startsWith('::error'));
  expect(annotations).toHaveLength(10);
  expect(annotations.at(-1)).toContain('891 more errors');
  expect(annotations[0].split('::')[2].length).toBeLessThan(4096);
});

test.concurrent.for(Object.keys(RENDERERS))('%s shows no secret, and exits 1 like the others', async (format) => {
  const server = { command: 'books', args: ['--api-key', 'hunter2hunter2hunter2', 'postgres://sam:hunter2@db/loans'] };
  const dir = changeRepo({
    agent: true,
    head: { '.env': 'PASS=hunter2\n', '.mcp.json': JSON.stringify({ mcpServers: { books: server } }) },
  });
  const { code, out } = await railcheck(dir, ['check', '--head', 'work', '--format', format]);
  expect(code).toBe(1);
  expect(out).toContain('config/loosened');
  expect(out).not.toContain('hunter2');
});

test('a secret is masked before a message shortens it', async () => {
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const allow = [0, 20, 40, 60, 80].map((width) => `Bash(${'x'.repeat(width)} ${secret})`);
  const dir = changeRepo({ head: { '.claude/settings.json': JSON.stringify({ permissions: { allow } }) } });
  const { out } = await railcheck(dir, ['check', '--head', 'work']);
  expect(out).toContain('config/loosened');
  expect(out).not.toContain('a1B2');
});

test("a change's new dependencies are one finding, which tells of those that no entry names", async () => {
  const head = { 'package.json': json({ dependencies: { dayjs: '1', ky: '1', zod: '1' } }) };
  const reportOn = async (files) => {
    const dir = changeRepo({ base: { 'package.json': '{}' }, head: { ...head, ...files } });
    const { out } = await railcheck(dir, ['check', '--head', 'work', '--agent', '--format', 'json']);
    return JSON.parse(out);
  };
  const { findings, points } = await reportOn({});
  expect(points.map(({ status }) => status)).toEqual(['open', 'open', 'open']);
  expect(findings).toMatchObject([
    {
      message: expect.stringContaining('adds the dependency dayjs (with ky and zod)'),
      related: [{ line: 4, label: 'adds the dependency ky' }, { line: 5 }],
    },
  ]);
  const log = '# Decisions\n\n## Use ky\n\n- Why: it retries by itself.\n- Alternatives: fetch\n';
  expect((await reportOn({ 'DECISIONS.md': log })).findings).toMatchObject([
    { rule: 'decisions/unlogged', message: expect.stringContaining('dayjs (with zod)') },
  ]);
});

test('the footer says when only what is staged was checked', async () => {
  const dir = changeRepo({ base: { 'a.txt': 'a\n' }, head: { 'a.txt': 'b\n' } });
  write(dir, { 'a.txt': 'c\n' });
  git(dir, ['add', 'a.txt']);
  expect((await railcheck(dir, ['check', '--staged'])).out).toContain('to what is staged:');
});

test('the demo shows the report that the README does', async () => {
  const { code, out } = await demo();
  expect(code).toBe(0);
  await expect(withoutIds(out)).toMatchFileSnapshot('snapshots/demo.txt');
  const sample = /```text\n([^`]+)```/.exec(readFileSync(`${ROOT}README.md`, 'utf8'))[1];
  for (const paragraph of sample.trim().split('\n\n')) expect(out).toContain(paragraph);
});

test('the summary marks the bad transition in its diagram', async () => {
  const head = safRun({
    ...loopState(BUILT, block('check-task, needs changes, create-pr'), block('create-pr, created, none'), CHECKED),
    '.claude/settings.json': json({ disableAllHooks: true }),
  });
  const { out } = await railcheck(changeRepo({ base: safConfig(), head }), [
    'check',
    '--head',
    'work',
    '--format',
    'markdown',
  ]);
  await expect(out.replace(/\b[0-9a-f]{7} to [0-9a-f]{7}/, 'BASE to HEAD')).toMatchFileSnapshot('snapshots/summary.md');
});

test('SARIF is valid, with encoded paths and fingerprints that survive a moved line', async () => {
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const validate = formats(new Ajv({ strict: false, unicodeRegExp: false, validateSchema: false })).compile({
    ...schema,
    id: undefined,
  });
  const sarif = async (lead) => {
    const dir = changeRepo({ agent: true, head: { ...MIGRATION, 'my app/.soe/config.json': `${lead}{"mode": 3}` } });
    return JSON.parse(
      (await railcheck(dir, ['check', '--head', 'work', '--approved-by', 'kim', '--format', 'sarif'])).out,
    );
  };
  const [log, moved] = await Promise.all([sarif(''), sarif('\n\n')]);
  expect(validate(log), JSON.stringify(validate.errors)).toBe(true);
  expect(validate({ ...log, runs: [{}] })).toBe(false);
  const [invalid, approved] = log.runs[0].results;
  expect(invalid.locations[0].physicalLocation.artifactLocation.uri).toBe('my%20app/.soe/config.json');
  expect(approved.suppressions[0].justification).toBe('approved by kim');
  expect(moved.runs[0].results[0].partialFingerprints).toEqual(invalid.partialFingerprints);
});

test('a pass with --allow-waiting counts what waits as no error', async () => {
  const args = ['check', '--base', 'main', '--head', 'work', '--agent', '--allow-waiting'];
  const { out } = await railcheck(changeRepo({ head: MIGRATION }), args);
  expect(out).toContain('Passed: 1 waiting for approval.');
});

test('with --only, a point that no rule judged is left out', () => {
  const points = [{ point: { at: { path: 'package.json', line: 1 } }, needs: 'entry', entries: [] }];
  expect(summarisePoints(points, [], true)).toEqual([]);
  expect(summarisePoints(points, [])).toMatchObject([{ status: 'noted' }]);
});
