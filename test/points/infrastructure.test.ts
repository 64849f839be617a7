import { describe, expect, it } from 'vitest';
import { lines, linesOfEdit } from './find.js';

describe('infrastructure', () => {
  const [TEMPLATE, VALUES] = ['charts/a/templates/api.yaml', 'charts/a/values.yaml'];
  const FILES = {
    Dockerfile: '# Builds\nFROM node:22.1-slim\nCOPY src src\nUSER node\n',
    'main.tf': 'resource "aws_db" "a" {\n  description = "A"\n  size = 1\n}\nresource "aws_db" "b" {\n}\n',
    'k8s/api.yaml': 'spec:\n  image: api:1.2.3\n  limits:\n    cpu: 1\n',
    'charts/a/Chart.yaml': 'name: a\nversion: 1.0.0\n',
    'compose.yml':
      'services:\n  db:\n    image: mongo:latest\n  cache:\n    image: shop/cache:7\n    environment:\n      - A=1\n',
    'ansible/requirements.yml': 'collections:\n  - name: acme.db\n    version: 1.0.0\n',
    'api/Dockerfile': 'FROM node:22\nCOPY .npmrc .\nCOPY limits /etc/limits\nCMD ["node", "a.js"]\n',
    'app/compose.yml': 'services:\n  app:\n    build: .\n    ports: ["80:80"]\n    volumes: [".:/app"]\n',
    'data/compose.yml': 'services:\n  db:\n    image: postgres:16\n  cache:\n    image: redis:7\n',
    'watch.tf':
      'resource "aws_cloudwatch_dashboard" "a" {\n  body = "old"\n}\nresource "aws_cloudwatch_metric_alarm" "b" {\n  threshold = 5\n}\n',
    'staging.tfvars': 'nodes = 2\nis_public = false\n',
    [TEMPLATE]:
      'kind: Deployment\nspec:\n  replicas: {{ .Values.replicas }}\n  template:\n    runAsNonRoot: true\n    name: a\n',
    [VALUES]: 'model: small\nimage:\n  tag: sha-5d53fcc\nservice:\n  type: ClusterIP\n',
    'k8s/kustomization.yaml': 'resources:\n  - https://git.dev/acme/base?ref=5d6d85fe99\n',
    'manifests/alerts.yaml': 'groups:\n  - rules:\n      - alert: Down\n        expr: up == 0\n',
    'config/production.yml': 'pool: 5\ntracing:\n  ratio: 1\n',
    'deploy/run.sh': 'sleep 1\nkubectl apply -f .\n',
    'vercel.json': '{"images": {"sizes": [64]},\n"redirects": [{"source": "/a", "destination": "/b"}]}',
    'k8s/all.yaml':
      'kind: List\nitems:\n  - kind: Pod\n    metadata: { name: api }\n    spec:\n      terminationGracePeriodSeconds: 30\n',
    'ubi/Dockerfile': 'FROM ubi/go:1.2-1779959429\n',
    'railway.toml': '[build]\nbuildCommand = "make"\n',
    'prod.tfvars': 'key = "a"\n',
  };

  it.each([
    ['Dockerfile', 'Builds', 'Builds the API', /^low/],
    ['Dockerfile', '22.1', '22.9', /^low/],
    ['Dockerfile', 'FROM node:22.1-slim', 'ARG V=22.1\nARG BASE=node:$V-slim\nFROM $BASE', /^low/],
    ['Dockerfile', 'FROM node:22.1-slim', 'ARG BASE=evil/node\nFROM $BASE', /^high .* builds on evil.node in place/],
    ['ubi/Dockerfile', '1.2-1779959429', '1.3-1781757851', /^low/],
    ['api/Dockerfile', 'COPY .npmrc', 'COPY package.json .npmrc', /^low/],
    ['api/Dockerfile', 'COPY .npmrc', 'COPY .env .npmrc', /^high/],
    ['Dockerfile', 'COPY src src', 'COPY .npmrc .', /^high/],
    ['railway.toml', 'make', 'make all', /^low/],
    ['deploy/run.sh', 'sleep 1', '--help|-h)', /^low/],
    ['deploy/run.sh', 'sleep 1', '--force', /^high/],
    ['Dockerfile', 'COPY src src', 'COPY src src\nCOPY lib lib', /^low/],
    ['Dockerfile', 'COPY src src', 'COPY .env .env', /^high .*:3 /],
    ['Dockerfile', 'USER node', 'RUN mkdir /data\nHEALTHCHECK CMD true\nUSER node', /^low/],
    ['Dockerfile', 'USER node', 'RUN mkdir /data && chmod 777 /\nUSER node', /^high/],
    ['Dockerfile', 'USER node', 'RUN mkdir -p /data && chown -R node /data\nUSER node', /^low/],
    ['Dockerfile', 'USER node', 'RUN mkdir -p /data && chown -R node /etc\nUSER node', /^high/],
    ['Dockerfile', 'USER node', 'RUN apt-get update && \\\n  apt-get upgrade -y && chmod +x run\nUSER node', /^low/],
    ['Dockerfile', 'USER node', 'RUN apt-get update && \\\n  apt-get install -y ssh\nUSER node', /^high .*:5 /],
    ['Dockerfile', 'USER node', 'ARG CACHE_BUST=2\nRUN echo $CACHE_BUST\nUSER node', /^low/],
    ['Dockerfile', 'USER node', 'RUN echo "node ALL=NOPASSWD: ALL" >> /etc/sudoers\nUSER node', /^high/],
    ['Dockerfile', 'USER node', 'RUN fetch-it | sh\nUSER node', /^high/],
    ['compose.yml', '- A=1', '- A=1\n      - POLL_TIMEOUT_MS=500', /^low/],
    ['compose.yml', '- A=1', '- A=1\n      - SESSION_TIMEOUT=0', /^high/],
    ['compose.yml', '- A=1', '- A=1\n      - MAIL=$\u007bMAIL:-a@b.dev}\n      - API_KEY', /^low/],
    ['compose.yml', '- A=1', '- A=1\n      - SKIP_AUTH=$\u007bSKIP_AUTH:-true}', /^high .*:8 /],
    ['compose.yml', '- A=1', '- A=1\n      - B=$OTHER', /^low/],
    ['compose.yml', '- A=1', '- A=$A', /^low/],
    ['compose.yml', '- A=1', 'A: "1"', /^low/],
    ['compose.yml', '- A=1', '- A=1\n    healthcheck: { retries: 3 }', /^low/],
    [
      'compose.yml',
      '- A=1',
      '- A=1\n    privileged: true',
      /^high .*:8 .* sets privileged to true in the service cache$/,
    ],
    ['k8s/api.yaml', '    cpu: 1\n', '    memory: 1\n', /^high .*:4 /],
    ['compose.yml', '- A=1', '- A=1\n    volumes: [./testdata/a:/a]', /^high/],
    ['compose.yml', '- A=1', '- A=1\n    command: serve --insecure', /^high/],
    ['compose.yml', '- A=1', '- A=1\n    command: serve --quiet', /^low/],
    ['compose.yml', '- A=1', '- [', /^high/],
    ['Dockerfile', '-slim', '-slim-bookworm', /^low/],
    ['Dockerfile', '-slim', '-alpine', /^high/],
    ['Dockerfile', 'USER node', 'LABEL a=1 \\\n  b=2\nUSER node', /^low/],
    ['Dockerfile', 'USER node', 'RUN echo a \\\n  > /etc/passwd\nUSER node', /^high/],
    ['Dockerfile', '# Builds', 'FROM node AS test\nRUN npm test', /^low/],
    [
      'Dockerfile',
      '# Builds\nFROM node:22.1-slim',
      'FROM node:22.1-slim AS test\nUSER root\nFROM test',
      /^high .*:2 .* runs as root$/,
    ],
    ['Dockerfile', 'USER node', 'USER node\nFROM node AS test', /^high/],
    ['Dockerfile', 'USER node', 'ENV BUILD_ID=7 NEXT_PUBLIC_SITE=shop\nARG TOOL_VERSION=1.2\nUSER node', /^low/],
    ['Dockerfile', 'USER node', 'ENV DISABLE_AUTH=1\nUSER node', /^high .* sets DISABLE_AUTH$/],
    ['Dockerfile', '# Builds', 'FROM node:22.1-slim AS build\nRUN apk add gcc', /^low/],
    ['api/Dockerfile', 'a.js', 'dist/a.js', /^low/],
    ['api/Dockerfile', '"a.js"', '"--inspect=0.0.0.0", "a.js"', /^high .* now starts with /],
    ['api/Dockerfile', '["node", "a.js"]', '["tini", "--", "sh", "-c", "exec node a.js"]', /^low/],
    ['api/Dockerfile', '["node", "a.js"]', '["sh", "-c", "exec deno a.js"]', /^high/],
    ['api/Dockerfile', 'COPY .npmrc .\n', '', /^low/],
    ['api/Dockerfile', 'COPY limits /etc/limits\n', '', /^high/],
    ['app/compose.yml', '"80:80"', '"80:80", "9229:9229"', /^low .* for development$/],
    ['app/compose.yml', 'build: .', 'build: .\n    privileged: true', /^high/],
    ['data/compose.yml', 'redis:7', 'redis:8', /^low .* for development$/],
    ['main.tf', 'resource "aws_db" "b"', 'output "id" {\n  value = 1\n}\nresource "aws_db" "b"', /^low/],
    ['main.tf', 'size = 1', 'size = 1\n  tags = { team = "a" }', /^low/],
    ['watch.tf', 'old', 'new', /^low/],
    ['watch.tf', 'threshold = 5', 'threshold = 500', /^high/],
    ['staging.tfvars', 'nodes = 2', 'nodes = 3', /^low/],
    ['staging.tfvars', 'false', 'true', /^high .* changes is_public from false to true$/],
    [
      TEMPLATE,
      '  template:',
      '  {{- with .Values.affinity }}\n  affinity: {{ toYaml . }}\n  {{- end }}\n  template:',
      /^low/,
    ],
    [
      TEMPLATE,
      '  template:',
      '  {{- if .Values.host }}\n  hostNetwork: true\n  {{- end }}\n  template:',
      /^high .*:5 /,
    ],
    [TEMPLATE, '{{ .Values.replicas }}', '1', /^high .* changes replicas of the Deployment/],
    [TEMPLATE, '    runAsNonRoot: true\n', '', /^high .* removes runAsNonRoot from the Deployment$/],
    [VALUES, 'model: small', 'model: large\nextraEnv: []', /^low/],
    [VALUES, 'model: small', 'model: small\nenv:\n  JWT_SECRET:\n    value: a1b2', /^high .*:4 .* sets JWT_SECRET$/],
    [VALUES, 'sha-5d53fcc', 'sha-d3b0f05', /^low/],
    [VALUES, 'ClusterIP', 'LoadBalancer', /^high .* changes service.type from ClusterIP to LoadBalancer$/],
    ['k8s/kustomization.yaml', '5d6d85fe99', '1a6006607d', /^low/],
    ['k8s/kustomization.yaml', 'acme', 'other', /^high/],
    ['config/production.yml', 'pool: 5', 'pool: 5\nnew_search: false', /^low/],
    ['manifests/alerts.yaml', 'up == 0', 'up < 2', /^low/],
    ['manifests/alerts.yaml', 'alert: Down', 'record: up', /^high/],
    ['watch.tf', 'threshold = 5', 'threshold = 5\n  actions_enabled = false', /^high/],
    ['config/production.yml', 'pool: 5', 'pool: 50', /^high/],
    ['config/production.yml', 'ratio: 1', 'ratio: 2', /^low/],
    ['deploy/run.sh', 'sleep 1', 'sleep 5', /^low/],
    ['deploy/run.sh', 'apply', 'delete', /^high .*:2 /],
    ['ansible/requirements.yml', '1.0.0', '2.0.0', /^low/],
    ['ansible/requirements.yml', 'acme.db', 'other.db', /^high/],
    ['compose.yml', 'mongo:latest', 'mongo:7.0.3@sha256:c1a8', /^low/],
    ['compose.yml', 'mongo:latest', 'other/mongo:7', /^high/],
    ['compose.yml', 'cache:7', 'cache:latest', /^high/],
    ['Dockerfile', '22.1', '24.1', /^high .*:2 .* builds on node:24.1-slim in place of node:22.1-slim$/],
    ['Dockerfile', 'USER node\n', '', /^high .*:4 .* no longer runs as node$/],
    ['main.tf', '"A"', '"The orders"', /^low/],
    ['main.tf', 'size = 1', 'size    = 1', /^low/],
    ['main.tf', 'size = 1', 'size = 9', /^high .*:3 main.tf changes size of the resource aws_db.a from 1 to 9$/],
    ['main.tf', '"b"', '"c"', /^high .*:5 main.tf removes the resource aws_db.b$/],
    ['k8s/api.yaml', '1.2.3', '1.2.4', /^low/],
    ['k8s/api.yaml', '    cpu', '  cpu', /^high .*:4 /],
    ['charts/a/Chart.yaml', '1.0.0', '2.0.0', /^low/],
    ['vercel.json', '64', '64, 128', /^low/],
    ['vercel.json', '"sizes": [64]', '"domains": ["a.dev"]', /^high/],
    ['vercel.json', '"/b"', '"/c"', /^low/],
    ['vercel.json', '"/b"', '"https://other.dev"', /^high .*:2 /],
    ['k8s/all.yaml', '30', '90', /^low/],
    ['k8s/all.yaml', '30', '30\n---\na:\n\tb: 1', /^high .*:9 k8s.all.yaml cannot be read: /],
    ['vercel.json', '[64]', '[64', /^high .* vercel.json cannot be read: /],
    ['k8s/all.yaml', '30', '30\n      topologySpreadConstraints: [{ topologyKey: zone }]', /^low/],
    ['k8s/all.yaml', '30', '30\n      hostPID: true', /^high .*:7 .* sets hostPID to true in the Pod api$/],
    ['prod.tfvars', '"a"', '"hunter2"', /^high .* prod.tfvars changes key$/],
  ])('in %s from %j to %j', async (path, from, to, line) => {
    expect(await linesOfEdit(path, FILES[path], from, to)).toEqual([expect.stringMatching(line)]);
  });
});

it.each([
  ['low', 'FROM php:7\nCMD ["tail", "-f", "/dev/null"]\n'],
  ['low', 'FROM php:7 AS dev\n'],
  ['high', 'FROM php:7 AS app\nFROM app AS dev\n'],
  ['high', 'FROM php:7\nENTRYPOINT ["serve"]\nCMD sleep infinity\n'],
])('is %s to change the base of %j', async (impact, text) => {
  expect(await linesOfEdit('Dockerfile', text, '7', '8')).toEqual([expect.stringMatching(`^${impact}`)]);
});

it('is not fooled by an image that the change itself makes idle', async () => {
  expect(await linesOfEdit('Dockerfile', 'FROM php:7\n', '7', '8 AS dev')).toEqual([expect.stringMatching(/^high/)]);
});

it.each([
  ['low', true],
  ['high', false],
])('is %s to add a Compose file in which stdin_open is %s', async (impact, open) => {
  const text = `services:\n  shell: { image: shop, stdin_open: ${open} }\n`;
  expect(await lines({}, { 'compose.yml': text })).toEqual([expect.stringMatching(`^${impact}`)]);
});

it.each([
  ['high', 'infra/Pulumi.default.yaml'],
  ['low', 'deploy/Pulumi.prod.yaml'],
])("is %s to move production's config to %s", async (impact, path) => {
  const text = 'config: { size: 1 }\n';
  expect(await lines({ 'infra/Pulumi.prod.yaml': text }, { 'infra/Pulumi.prod.yaml': null, [path]: text })).toEqual([
    expect.stringMatching(`^${impact}`),
  ]);
});

describe("a cluster's roles", () => {
  const ROLE = `kind: ClusterRole
metadata:
  name: app
rules:
  - resources:
      - pods
    resourceNames:
      - api
    verbs:
      - get
      - delete
`;

  it.each([
    ['      - delete\n', '', /^low/],
    ['      - delete\n', '      - delete\n      - patch\n', /^high .* adds patch/],
    ['    resourceNames:\n      - api\n', '', /^high/],
  ])('from %j to %j', async (from, to, expected) => {
    expect(await linesOfEdit('k8s/role.yaml', ROLE, from, to)).toEqual([expect.stringMatching(expected)]);
  });

  it('says that only the condition of a rule changes', async () => {
    const text = 'kind: Role\nrules:\n  - apiGroups: [""]\n  {{- if .Values.a }}\n  - apiGroups: [""]\n  {{- end }}\n';
    const found = await linesOfEdit('charts/a/templates/role.yaml', text, '.Values.a', 'or .Values.a .Values.b');
    expect(found).toEqual([expect.stringContaining('changes when rules.apiGroups of the Role applies')]);
  });
});
