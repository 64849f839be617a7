import { describe, expect, it } from 'vitest';
import { lines } from './find.js';

const high = async (from, text, to, edited) =>
  (await lines({ [from]: text }, { [from]: null, [to]: edited })).filter((line) => line.startsWith('high'));

describe('authentication code that is renamed', () => {
  const CODE = "export function guard(user) {\n  log('in');\n  if (!user.admin) deny();\n  next();\n}\n";
  const renamed = (text) => high('auth/guard.js', CODE, 'auth/gate.js', text);

  it('is low with an edit that decides nothing', async () => {
    expect(await renamed(CODE.replace('  next', '  warm(cache);\n  next'))).toEqual([]);
  });

  it('is told by the edit that decides', async () => {
    expect(await renamed(CODE.replace('!user.admin', '!user'))).toEqual([expect.stringMatching(/user\.admin/)]);
  });

  it('is new where it keeps less than half of its lines', async () => {
    const text = 'export function gate(key) {\n  if (!verify(key)) refuse();\n}\n';
    expect(await renamed(text)).toEqual([expect.stringMatching(/is new authentication code|is deleted/)]);
  });

  it('has one heir, where it is copied', async () => {
    const head = { 'auth/guard.js': null, 'auth/a.js': `// A\n${CODE}`, 'auth/b.js': CODE.replace('admin', 'id') };
    expect(await lines({ 'auth/guard.js': CODE }, head)).toContainEqual(
      expect.stringMatching(/^high .* auth.b.js is new/),
    );
  });
});

describe('infrastructure that is renamed', () => {
  const YAML = 'kind: Deployment\nmetadata:\n  name: api\n  labels: { team: a }\nspec:\n  replicas: 3\n';

  it.each([
    ['k8s/web.yaml', 'team: a', 'team: b', []],
    ['k8s/web.yaml', '3', '0', [expect.stringMatching(/web.yaml:6 .* changes replicas .* from 3 to 0$/)]],
    ['k8s/web.yaml', 'name: api', 'name: web', [expect.stringMatching(/takes the place of k8s.api.yaml, and removes/)]],
    ['k8s/prod/web.yaml', 'team: a', 'team: b', [expect.stringMatching(/the Deployment api/)]],
  ])('to %s, from %j to %j', async (path, from, to, said) => {
    expect(await high('k8s/api.yaml', YAML, path, YAML.replace(from, to))).toEqual(said);
  });
});
