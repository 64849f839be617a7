import { describe, expect, it } from 'vitest';
import { linesOfEdit } from './find.js';

describe('infrastructure', () => {
  const FILES = {
    Dockerfile: '# Builds\nFROM node:22.1-slim\nCOPY src src\nUSER node\n',
    'main.tf': 'resource "aws_db" "a" {\n  description = "A"\n  size = 1\n}\nresource "aws_db" "b" {\n}\n',
    'k8s/api.yaml': 'spec:\n  image: api:1.2.3\n  limits:\n    cpu: 1\n',
    'charts/a/Chart.yaml': 'name: a\nversion: 1.0.0\n',
    'compose.yml':
      'services:\n  db:\n    image: mongo:latest\n  cache:\n    image: redis:7\n    environment:\n      - A=1\n',
    'ansible/requirements.yml': 'collections:\n  - name: acme.db\n    version: 1.0.0\n',
    'prod.tfvars': 'key = "a"\n',
  };

  it.each([
    ['Dockerfile', 'Builds', 'Builds the API', /^low/],
    ['Dockerfile', '22.1', '22.9', /^low/],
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
    ['Dockerfile', 'USER node', 'RUN echo $(fetch-it)\nUSER node', /^high/],
    ['compose.yml', '- A=1', '- A=1\n      - POLL_TIMEOUT_MS=500', /^low/],
    ['compose.yml', '- A=1', '- A=1\n      - SESSION_TIMEOUT=0', /^high/],
    ['compose.yml', '- A=1', '- A=1\n      - MAIL=$\u007bMAIL:-a@b.dev}\n      - API_KEY', /^low/],
    ['compose.yml', '- A=1', '- A=1\n      - SKIP_AUTH=$\u007bSKIP_AUTH:-true}', /^high .*:8 /],
    ['compose.yml', '- A=1', '- A=1\n      - B=$OTHER', /^high/],
    ['compose.yml', '- A=1', '- A=$A', /^high/],
    ['compose.yml', '- A=1', 'A: "1"', /^low/],
    ['compose.yml', '- A=1', '- A=1\n    healthcheck: { retries: 3 }', /^low/],
    [
      'compose.yml',
      '- A=1',
      '- A=1\n    privileged: true',
      /^high .*:8 .* sets privileged to true in the service cache$/,
    ],
    ['compose.yml', '    environment:\n      - A=1\n', '', /^high .*:7 .* removes A from the service cache$/],
    ['compose.yml', '- A=1', '- A=1\n    volumes: [./testdata/a:/a]', /^high/],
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
    ['ansible/requirements.yml', '1.0.0', '2.0.0', /^low/],
    ['ansible/requirements.yml', 'acme.db', 'other.db', /^high/],
    ['compose.yml', 'mongo:latest', 'mongo:7.0.3@sha256:c1a8', /^low/],
    ['compose.yml', 'mongo:latest', 'other/mongo:7', /^high/],
    ['compose.yml', 'redis:7', 'redis:latest', /^high/],
    ['Dockerfile', '22.1', '24.1', /^high .*:2 .* builds on node:24.1-slim$/],
    ['Dockerfile', 'USER node\n', '', /^high .*:4 .* no longer runs as node$/],
    ['main.tf', '"A"', '"The orders"', /^low/],
    ['main.tf', 'size = 1', 'size    = 1', /^low/],
    ['main.tf', 'size = 1', 'size = 9', /^high .*:3 main.tf changes size of the resource aws_db.a from 1 to 9$/],
    ['main.tf', '"b"', '"c"', /^high .*:5 main.tf removes the resource aws_db.b$/],
    ['k8s/api.yaml', '1.2.3', '1.2.4', /^low/],
    ['k8s/api.yaml', '    cpu', '  cpu', /^high .*:4 /],
    ['charts/a/Chart.yaml', '1.0.0', '2.0.0', /^low/],
    ['prod.tfvars', '"a"', '"hunter2"', /^high .* changes the infrastructure's values$/],
  ])('in %s from %j to %j', async (path, from, to, line) => {
    expect(await linesOfEdit(path, FILES[path], from, to)).toEqual([expect.stringMatching(line)]);
  });
});
