// Which files of a change are the agent's, when only some commits carry a mark.
import { expect, it } from 'vitest';
import { agentPart } from '../../src/agents/part.js';

const person = (name) => ({ name, email: `${name}@example.org` });

/** Each commit touches one file. Sam makes all but the last, and only the first is marked. */
async function partOf(count, branch, paths = []) {
  const commits = Array.from({ length: count }, (_, at) => {
    const maker = person(at === count - 1 ? 'kim' : 'sam');
    return { id: `${at}`, author: maker, committer: maker };
  });
  const touched = async () => ({ byCommit: new Map(commits.map(({ id }) => [id, [`${id}.js`]])), uncommitted: [] });
  const change = { paths: commits.map(({ id }) => `${id}.js`), origin: async () => ({ commits, branch, touched }) };
  return (await agentPart(change, { commits: commits.slice(0, 1), paths })).length;
}

it.each([
  [3, 'work', 2],
  [99, 'work', 98],
  [100, 'work', 1],
  [9, 'dev', 8],
  [10, 'dev', 1],
  [10, 'release/2.1', 1],
  [10, 'devices', 9],
])('takes, of %i commits on %s, the files of %i', async (count, branch, files) => {
  expect(await partOf(count, branch)).toBe(files);
});

it("keeps all of a maker's commits where one holds a harness's files", async () => {
  expect(await partOf(10, 'dev', ['1.js'])).toBe(9);
});
