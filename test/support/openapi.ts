// Holds the stand-in API, and the calls made to it, against GitHub's own description.
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';

const spec = createRequire(import.meta.url)('@octokit/openapi/generated/api.github.com.json');
const follow = (node) =>
  node?.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((part, key) => part[key], spec)
    : node;

/** OpenAPI's "nullable" may stand without a type, which JSON Schema has no word for. */
function toJsonSchema(node) {
  if (Array.isArray(node)) return node.map(toJsonSchema);
  if (typeof node !== 'object' || node === null) return node;
  const { nullable, example: _example, ...rest } = node;
  const schema = Object.fromEntries(
    Object.entries(rest).map(([key, value]) => [key, key === '$ref' ? `github${value}` : toJsonSchema(value)]),
  );
  return nullable === true ? { anyOf: [schema, { type: 'null' }] } : schema;
}

const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, inlineRefs: false, logger: false });
ajv.addSchema({ components: { schemas: toJsonSchema(spec.components.schemas) } }, 'github');
const validators = new Map();

function faultsOf(schema, value, what) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(toJsonSchema(schema)));
  const validate = validators.get(schema);
  return validate(value) ? [] : [`${what}: ${ajv.errorsText(validate.errors)}`];
}

function operationOf(route) {
  const [method, path] = route.split(' ');
  return spec.paths[path][method.toLowerCase()];
}

const replyOf = (route, status) => follow(operationOf(route).responses[status]).content?.['application/json'];

/** GitHub's own example of a reply, for the stand-in to fill in. */
export function exampleOf(route, status = 200) {
  return structuredClone(follow(Object.values(replyOf(route, status).examples)[0]).value);
}

export function requestFaults(route, query, body) {
  const { parameters = [], requestBody } = operationOf(route);
  const known = parameters
    .map(follow)
    .filter((one) => one.in === 'query')
    .map(({ name }) => name);
  return [
    ...[...query.keys()].filter((name) => !known.includes(name)).map((name) => `${route} has no parameter ${name}`),
    ...(body === undefined
      ? []
      : faultsOf(requestBody.content['application/json'].schema, body, `the body of ${route}`)),
  ];
}

export function replyFaults(route, status, body) {
  return faultsOf(replyOf(route, status).schema, body, `the reply to ${route}`);
}
