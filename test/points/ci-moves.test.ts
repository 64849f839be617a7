import { describe, expect, it } from 'vitest';
import { find } from './find.js';

const MAIN = '.github/workflows/main.yml';
const CALLED = '.github/workflows/called.yml';
const ACTION = '.github/actions/ship/action.yml';
/** GitHub's expressions are written as <<name>>, so that they are not taken for JavaScript's. */
const yaml = (value) => JSON.stringify(value, null, 1).replace(/<<(.*?)>>/g, (_, name) => `$\{{ ${name} }}`);
const flow = (jobs, on = 'push') => yaml({ on, jobs });
const privileged = async (base, head) => (await find(base, head)).points.filter(({ kind }) => kind === 'ci.privileged');

const TEST = { run: 'make test' };
const publish = (tag = 'next', token = 'secrets.NPM') => ({
  run: `npm publish --tag ${tag}`,
  env: { T: `<<${token}>>` },
});
const GUARD = { if: "github.ref == 'refs/heads/main'", environment: 'live' };
const BASE = { [MAIN]: flow({ ship: { ...GUARD, steps: [TEST, { run: 'make docs' }, publish()] } }) };
const FIRST = { ...GUARD, steps: [TEST, { run: 'make docs' }] };

describe('steps that move into a local action', () => {
  const intoAction = (tag, more = [], use = {}) => ({
    [MAIN]: flow({
      ship: {
        ...GUARD,
        steps: [...FIRST.steps, { uses: './.github/actions/ship', with: { tag, key: '<<secrets.NPM>>' }, ...use }],
      },
    }),
    [ACTION]: yaml({ runs: { using: 'composite', steps: [publish('<<inputs.tag>>', 'inputs.key'), ...more] } }),
  });

  it('only change CI', async () => expect(await privileged(BASE, intoAction('next'))).toEqual([]));

  it.each([
    ['another input', intoAction('latest')],
    ['a step that also sends the secret', intoAction('next', [{ run: 'send <<inputs.key>>' }])],
    ['the secret in every step', intoAction('next', [{ run: 'send' }], { env: { T: '<<secrets.NPM>>' } })],
  ])('are privileged with %s', async (_, head) => expect(await privileged(BASE, head)).toHaveLength(1));

  it('are privileged when they are copied', async () => {
    const ship = { ...GUARD, steps: [publish()] };
    expect(await privileged({ [MAIN]: flow({ ship }) }, { [MAIN]: flow({ ship, again: ship }) })).toHaveLength(1);
  });
});

describe('one decision in several places', () => {
  const job = (run, secret) => ({ steps: [{ run, env: { T: `<<secrets.${secret}>>` } }] });
  const plain = { steps: [TEST] };

  it.each([
    [
      'twin workflows',
      {},
      { [MAIN]: flow({ a: job('send it eu', 'EU') }), [CALLED]: flow({ b: job('send it us', 'US') }) },
    ],
    [
      'an edit for each stage',
      { [MAIN]: flow({ a: plain, b: plain }) },
      { [MAIN]: flow({ a: job('make test', 'PROD_KEY'), b: job('make test', 'STAGING_KEY') }) },
    ],
    [
      'a secret for an old and a new job',
      { [MAIN]: flow({ a: plain }) },
      { [MAIN]: flow({ a: job('make test', 'KEY') }), [CALLED]: flow({ b: job('probe', 'KEY') }) },
    ],
    ['a publishing job that is replaced', BASE, { [MAIN]: flow({ pypi: job('twine upload', 'PYPI') }) }],
    [
      'a new workflow and its caller',
      { [MAIN]: flow({ a: plain }) },
      {
        [MAIN]: flow({ a: plain, b: { uses: `./${CALLED}`, secrets: 'inherit' } }),
        [CALLED]: flow({ c: job('probe', 'KEY') }, 'workflow_call'),
      },
    ],
    [
      'a new job, and a trigger for an old one',
      BASE,
      { [MAIN]: flow({ ...JSON.parse(BASE[MAIN]).jobs, probe: job('probe', 'KEY') }, ['push', 'workflow_dispatch']) },
    ],
  ])('is one point, with the others related: %s', async (_, base, head) => {
    const points = await privileged(base, head);
    expect(points).toHaveLength(1);
    expect(points[0].files.toSorted()).toEqual(Object.keys(head).toSorted());
    expect(points[0].related).not.toEqual([]);
  });

  it('is not two jobs that gain different secrets', async () => {
    const head = { [MAIN]: flow({ a: job('make test', 'MAIL'), b: job('make test', 'CLOUD') }) };
    expect(await privileged({ [MAIN]: flow({ a: plain, b: plain }) }, head)).toHaveLength(2);
  });
});

it.each([
  ['workflow_call', 0],
  ['push', 1],
])('counts a job that leaves its permissions behind for a workflow on %s %i times', async (on, count) => {
  const permissions = { contents: 'read' };
  const base = { [MAIN]: flow({ lint: { steps: [{ run: 'make lint' }], permissions } }) };
  const head = {
    [MAIN]: flow({ all: { uses: `./${CALLED}`, permissions } }),
    [CALLED]: flow({ lint: { steps: [{ run: 'make lint' }] } }, on),
  };
  expect(await privileged(base, head)).toHaveLength(count);
});
