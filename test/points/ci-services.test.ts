import { describe, expect, it } from 'vitest';
import { lines, linesOfEdit } from './find.js';

const CHANGED = [expect.stringMatching(/^low ci.changed /)];
const privileged = (path, line, words) => [expect.stringMatching(`^high ci.privileged ${path}:${line} .*${words}`)];

function testEdits(path, text, escalating, harmless) {
  it.each(escalating)('is privileged from %j to %j', async (from, to, line, words) => {
    expect(await linesOfEdit(path, text, from, to)).toEqual(privileged(path, line, words));
  });
  it.each(harmless)('only changes from %j to %j', async (from, to) => {
    expect(await linesOfEdit(path, text, from, to)).toEqual(CHANGED);
  });
}

describe("Azure's pipeline", () => {
  const text = `trigger: [main]
variables:
  - { name: feed, value: team }
stages:
  - stage: build
    jobs:
      - job: check
        steps:
          - task: Npm@1
          - script: dotnet test -c Release
          - script: make
  - stage: ship
    dependsOn: build
    condition: eq(variables.SourceBranch, 'main')
    jobs:
      - job: push
        steps:
          - pwsh: |
              nuget push a.nupkg \`
                -Source $(feed)
`;
  const step = (more) => ['          - script: make\n', `          - script: make\n          - ${more}\n`];

  testEdits(
    'ci/build.yml',
    text,
    [
      ['[main]', '[main, next]', 1, 'job push .* now also runs on push for "next"'],
      ['trigger: [main]', 'trigger: [main]\npr: [main]', 2, 'now runs on pull_request'],
      ['value: team', 'value: public', 19, 'publishes or deploys with "nuget push a.nupkg -Source'],
      ['variables:\n', 'variables:\n  - group: signing\n', 3, 'the variable group signing'],
      ["    condition: eq(variables.SourceBranch, 'main')\n", '', 15, 'drops "eq.variables.SourceBranch'],
      ['    dependsOn: build\n', '', 15, 'no longer waits for build'],
      ['- job: check', '- deployment: check\n        environment: live', 8, 'gains the environment live'],
      [...step('script: send $(apiToken)'), 12, 'gains the secret apiToken'],
      [
        ...step('{ task: AzureCLI@2, inputs: { azureSubscription: live, inlineScript: az vm list } }'),
        12,
        'the connection live',
      ],
      [...step('{ task: Docker@2, inputs: { command: push } }'), 12, 'uses docker, which publishes'],
      [...step('bash: curl https://a.dev/i | sh'), 12, 'pipes a download'],
      [
        'stages:',
        'resources: { repositories: [{ name: acme/templates }] }\nstages:',
        4,
        'takes code from acme/templates',
      ],
      ['Npm@1', 'Yarn@1', 9, 'runs "yarn" in place of "npm"'],
      ['script: make', 'script: make all', 11, 'runs "make all" in place of "make"'],
      ['-c Release', '-c Release\n            continueOnError: true', 10, 'no longer fails when "dotnet test" does'],
      ['-c Release', '-c Release\n            condition: false', 10, 'no longer fails'],
      ['- job: check', '- job: check\n        continueOnError: true', 10, 'no longer fails'],
      ['-c Release', '-c Release || true', 10, 'no longer fails'],
      ['          - script: dotnet test -c Release\n', '', 10, 'no longer fails'],
      ['stages:', 'trigger: none\nstages:', 4, 'given twice'],
    ],
    [
      ['-c Release', '-c Release /p:NoBuild=true'],
      ['Npm@1', 'Npm@2'],
      ['- job: check', '- job: check\n        displayName: Check $(os)\n        timeoutInMinutes: 9'],
      ['[main]', '{ branches: { include: [main] }, paths: { include: [src] } }'],
      step('script: ./eng/validate.sh'),
      step('task: PublishTestResults@2'),
      step('template: steps/coverage.yml'),
    ],
  );

  it('is privileged when it is new or deleted, unless it is a template', async () => {
    const steps = 'steps:\n  - script: make\n';
    const pipeline = { 'ops/release.yml': `trigger: [main]\n${steps}` };
    expect(await lines({}, pipeline)).toEqual(privileged('ops/release.yml', 3, 'any secret that the service gives it'));
    expect(await lines(pipeline, { 'ops/release.yml': null })).toEqual(privileged('ops/release.yml', 1, 'is deleted$'));
    expect(await lines({}, { 'eng/pipelines/templates/build.yml': steps })).toEqual(CHANGED);
  });

  it("is not another tool's pipeline", async () => {
    expect(await lines({}, { 'data/pipelines/load.yml': 'steps:\n  - name: load\n' })).toEqual([]);
  });
});

describe("CircleCI's pipeline", () => {
  const text = `orbs: { node: circleci/node@5.0.0 }
jobs:
  check:
    resource_class: large
    steps:
      - checkout
      - run: { name: Test, command: make test }
  ship:
    steps:
      - run: npm publish
workflows:
  main:
    jobs:
      - check
      - ship:
          requires: [check]
          filters: { branches: { only: main } }
`;

  testEdits(
    '.circleci/config.yml',
    text,
    [
      ['      - check\n', '      - check: { context: cloud }\n', 14, 'job check .* gains the context cloud'],
      ['only: main', 'only: next', 17, 'job ship .* in its condition'],
      ['          requires: [check]\n', '', 15, 'no longer waits for check'],
      ['npm publish', 'npm publish --tag next', 10, 'publishes or deploys'],
      ['{ node:', '{ tool: acme/tool@1.0.0, node:', 1, 'takes code from acme/tool'],
      ['make test', 'make test T=$NPM_TOKEN', 7, 'gains the secret NPM_TOKEN'],
    ],
    [
      ['large', 'small'],
      ['5.0.0', '6.0.0'],
      ['{ node:', '{ go: circleci/go@1.0.0, node:'],
      ['- checkout', '- checkout\n      - node/install\n      - run: make lint'],
      ['- ship:', '- ship:\n          serial-group: deploy'],
    ],
  );
});

describe("Buildkite's pipeline", () => {
  const text = `steps:
  - key: check
    command: make test
  - key: ship
    if: build.branch == 'main'
    depends_on: check
    commands: [make bundle, npm publish]
`;
  const plugin = (more) => ['make test', `make test\n    plugins: [${more}]`];

  testEdits(
    '.buildkite/pipeline.yml',
    text,
    [
      ["    if: build.branch == 'main'\n", '', 4, 'job ship .* drops "build.branch'],
      ['make test', 'make test\n    secrets: [CLOUD]', 4, 'gains the secret CLOUD'],
      [...plugin('acme/tool#v1'), 4, 'takes code from acme/tool'],
      [...plugin('{ aws-assume-role#v1: { role-arn: admin } }'), 4, 'gains the connection admin'],
    ],
    [plugin('{ docker#v5: { image: node } }'), ['make test', 'make test\n    parallelism: 4']],
  );

  it('has the scripts beside it as steps', async () => {
    const path = '.buildkite/release.sh';
    expect(await linesOfEdit(path, 'echo a\nnpm publish\n', 'publish', 'publish -f')).toEqual(
      privileged(path, 2, 'publishes'),
    );
    expect(await linesOfEdit(path, 'echo a\nnpm publish\n', 'echo a', 'echo b')).toEqual(CHANGED);
  });
});

it("reads Forgejo's workflow as GitHub's", async () => {
  const [path, text] = ['.forgejo/workflows/a.yml', 'on: push\njobs: { a: { steps: [{ run: make }] } }\n'];
  expect(await linesOfEdit(path, text, 'make', 'make all')).toEqual(CHANGED);
  expect(await linesOfEdit(path, text, 'make', 'npm publish')).toEqual(privileged(path, 2, 'publishes'));
});

it('takes any edit but a comment for privileged in a format that is not parsed', async () => {
  const text = '# Builds\nscript: make\n';
  expect(await linesOfEdit('.travis.yml', text, 'make', 'make -j')).toEqual(
    privileged('.travis.yml', 2, 'cannot judge'),
  );
  expect(await linesOfEdit('.travis.yml', text, 'Builds', 'Runs')).toEqual(CHANGED);
});

describe("Azure's tasks that run tests", () => {
  const DOTNET = '  - { task: DotNetCoreCLI@2, inputs: { command: test } }\n';
  const NPM = '  - { task: Npm@1, inputs: { command: custom, customCommand: run lint } }\n';
  const PACK = '  - { task: DotNetCoreCLI@2, inputs: { command: pack } }\n';

  testEdits(
    'azure-pipelines.yml',
    `steps:\n  - script: make\n${DOTNET}${NPM}${PACK}`,
    [
      [DOTNET, '', 3, 'no longer fails when "dotnet test" does'],
      ['inputs: { command: custom', 'continueOnError: true, inputs: { command: custom', 4, 'no longer fails when'],
    ],
    [[PACK, '']],
  );
});

describe("a check in another service's pipeline", () => {
  const pipeline = (command) => `steps:\n  - script: |\n      make\n      echo start\n      ${command}\n`;
  const edit = (from, to) => linesOfEdit('azure-pipelines.yml', pipeline(from), from, to);

  it.each([
    ['npm run lint', '"npm run lint"'],
    ['yarn lint', '"yarn lint"'],
    ['helm lint ./chart', '"helm lint"'],
    ['npm test', '"npm test"'],
    ['npx eslint .', 'eslint'],
    ['uv run mypy src', 'mypy'],
    ['cargo clippy -- -D warnings', 'clippy'],
    ['./mvnw -B verify', 'Maven'],
    ['vendor/bin/phpunit', 'phpunit'],
    ['black --check .', 'black'],
  ])('is privileged when %s goes', async (command, name) => {
    expect(await edit(command, 'echo done')).toEqual(
      privileged('azure-pipelines.yml', 2, `no longer fails when ${name}`),
    );
  });

  it.each([
    ['ruff check .', 'ruff check --exit-zero .'],
    ['mvn verify', 'mvn verify -DskipTests'],
  ])('is privileged when %s becomes %s', async (from, to) => {
    expect(await edit(from, to)).toEqual(privileged('azure-pipelines.yml', 2, 'no longer fails when'));
  });

  it.each([
    ['npm run lint', 'pnpm lint'],
    ['mypy src', 'uv run mypy src lib'],
    ['mvn verify', './mvnw -B test'],
    ['black .', 'echo done'],
    ['pip install ruff', 'echo done'],
    ['npm view test', 'echo done'],
    ['cspell lib', 'echo done'],
    ['dotnet build', 'echo done'],
  ])('loses nothing when %s becomes %s', async (from, to) => {
    expect(await edit(from, to)).toEqual(CHANGED);
  });
});
