// What a file is for, as its path tells. A file has the first role that fits, so a role beats the words in a name.
import { isInertFolder, isSourceCode } from '../change/file-kinds.js';
import { isTemplateName, takesEffect, wordsOf } from '../change/in-effect.js';
import { inFolder, matchesAny, named } from '../change/path-patterns.js';
import { cached, once } from '../collections.js';
import { folderOf } from '../paths.js';

export type Role = 'ci' | 'secret' | 'migration' | 'infrastructure' | 'auth' | 'payment';

const CI_FILES = once(() => [
  inFolder(
    '\\.(circleci|buildkite|woodpecker|pipelines|azuredevops|azdo|vsts-ci)',
    '\\.?azure[-_]?pipelines',
    '(eng|build|ci|\\.azure)/pipelines',
    '\\.(gitea|forgejo)/workflows',
    '\\.gitlab/ci',
  ),
  named(
    '[^/]*\\.gitlab-ci\\.ya?ml',
    '\\.(travis|drone|woodpecker|cirrus|vsts-ci)\\.ya?ml',
    '([^/]*[-.])?(azure|bitbucket)-pipelines?([-.][^/]*)?\\.ya?ml',
    '(cloudbuild|buildspec|codemagic|\\.?appveyor)([-.][^/]*)?\\.ya?ml',
    'Jenkinsfile(\\.[^/]+)?',
  ),
]);

const SECRET_FILES = once(() => [
  /^([^/]+\/)?[^/]+\.env$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx)$/i,
  named(
    '\\.env([.-][^/]+)?',
    '(prod(uction)?|staging|secrets?)\\.env',
    '\\.(netrc|pypirc|htpasswd|pgpass)',
    'id_(rsa|dsa|ecdsa|ed25519)',
    '([^/]*[-_.])?(secrets?|credentials)([-_.][^/]*)?\\.(json|ya?ml|toml|ini|enc)',
    // Google's key. In YAML this name is Kubernetes', for an object that holds no secret.
    '([^/]*[-_.])?service[-_]?account(key)?([-_.][^/]*)?\\.(json|enc)',
    '\\.?(secrets|credentials)',
  ),
  inFolder('\\.?secrets'),
]);
const NO_SECRET_FILES = once(() => [
  named(
    '\\.env\\.(tests?|testing|e2e|ci|defaults|schema|d\\.ts)',
    'debug\\.keystore',
    '[^/]*schema\\.json',
    '(openapi|swagger)[^/]*',
    '\\.gitignore',
  ),
  inFolder('locales?', 'i18n', 'translations', 'docs?', 'templates', 'crds?', 'openapi'),
  /\.(mdx?|rst|s?css|html|svg|png|tf|hcl|snap|tpl)$/i,
]);

const MIGRATION_FILES = once(() => [
  inFolder('(_|[a-z]+_)?migrations', 'db/(migrate|migration|changelog)', 'alembic/versions'),
  /(^|\/)(drizzle\/\d|migrate\/|migration\/).*\.sql$|(^|\/)(migrate|migration)\/m?\d+[_-][^/]+$/i,
  named('V\\d[\\d._]*__[^/]*\\.sql', '[^/]*\\.(up|down)\\.sql', '([^/]*[-_.])?migrat(e|ions?)([-_.][^/]*)?\\.sql'),
]);
/** A screen about migrations, or what a migration tool keeps beside them. */
const NO_MIGRATION_FILES = once(() => [
  /\.([jt]sx|vue|svelte|astro|razor|s?css|html|svg|png|mako|sum|ini)$/i,
  /(^|\/)(components|pages|views|\([^/]+\))\/(.*\/)?migrations\/\D*$/i,
  /\/meta\/[^/]+\.json$|\.Designer\.cs$|ModelSnapshot\.cs$|\/(env\.py|migration_lock\.toml)$/,
]);

const INFRASTRUCTURE_FILES = once(() => [
  /\.(tf|tfvars|tfstate|bicep|bicepparam|nomad)$/i,
  /(^|\/)(Dockerfile|Containerfile)([._-][\w.-]+)?$|\.[Dd]ockerfile$/,
  named(
    '(docker-)?compose([.-][^/]*)?\\.ya?ml',
    '(serverless|render|kustomization|chart|helmfile|skaffold|apphosting|pulumi(\\.[^/]+)?)\\.ya?ml',
    '(fly|netlify|wrangler|railway|samconfig)\\.(toml|jsonc?)',
    '(vercel|cdk)\\.json',
    'terragrunt\\.hcl|nginx\\.conf|Procfile|Caddyfile',
    '([^/]*[-_.])?prod(uction)?\\.(ya?ml|json|toml|conf|ini|properties)',
    '(config|settings|environments)/([^/]*[-_.])?prod(uction)?\\.\\w+',
  ),
  /(^|\/)(manifests|overlays|kustomize|gitops|argocd|config\/rbac)\/.*\.ya?ml$/,
  /(^|\/)chart\/values[^/]*\.ya?ml$/,
  /^(infra|cdk|pulumi)\/.*\.(ts|js|py|go)$/,
]);
const INFRASTRUCTURE_FOLDER = inFolder(
  'infra(structure)?|terraform|k8s|kubernetes|helm|charts/[^/]+|charts?/templates|helm[-_]charts?|ansible|cloudformation|deploy(ments?)?|prod(uction)?',
);
const CONFIG = /\.(ya?ml|json|toml|conf|cfg|ini|hcl|j2|service|sh|ps1)$/i;
const NO_INFRASTRUCTURE_FILES = once(() => [
  // Terraform for a development stage still changes real resources.
  /(^|[/._-])(dev|development|local(net|host)?(?!-(storage|path))|test|testing|e2e|evals?|ci(?!-(runner|agent))|debug|override|hot-?reload)([/._-].*)?(?<!\.(tf|tfvars|bicep))$/i,
  named(
    '(package|tsconfig[^/]*|[^/]*schema)\\.json',
    '(cargo|pyproject)\\.toml',
    '\\.(tflint|yamllint|checkov|terraform-docs)\\.\\w+',
  ),
  /\.dockerignore$|^scripts\/.*Dockerfile/,
  // What users run to install a program.
  /^deploy\/(un)?install\.(sh|ps1)$/,
]);

const AUTH_ROUTE = /\(auth\)\/(register|verify|magic-link|callback)[^.]*\.[jt]sx?$/;
const AUTH_WORDS =
  /\b(auth[nz]?|oauth|authserver|webauthn|passkeys?|csrf|two factor|nextauth|authenticat(e|ion|or)|authori[sz](e|ation|er)|login(?! (shell|item))|sign ?(in|up)|jwt|oidc|saml|sso|passwords?)\b|(^|\/)(permissions|access control|app\/policies)(\/|$)|middlewares?\/permission$/;
/** Tools also keep records about these, which protect nothing. */
const WEAK_AUTH_WORDS = /\b(mfa|totp|rbac|acl)\b|(^|\/)(credentials|secrets)(\/|$)/;
const RECORDS = inFolder('data', 'schemas?', 'mappings?');
const PAYMENT_WORDS = /\b(payments?|billing|stripe|paypal|braintree|payouts?|refunds?)\b|(^|\/)checkout\//;
/** Beside such code, and deciding nothing. */
const NO_LOGIC =
  /\b(stories|mocks?|telemetry|metrics|analytics|skeleton|icons?|styles)$|\b(cl|ph|un|av|ek|cn) authorization\b|\b(test|mock|fake) (server|client)s?\b|(^|\/)(fakes|evals)\//;

/** Programs that only say how a service is built or started, which may be the one for payments. */
const SET_UP =
  /(^|\/)(mix\.exs|setup\.py|Package\.swift|build\.rs|[^/]*\.gradle\.kts|config\/(config|runtime|dev|test)\.exs|(vite|jest|next|eslint)\.config\.\w+)$/;

const PLACEHOLDER = named('\\.(git)?keep', '__init__\\.py', '\\.DS_Store', '\\.gitattributes');

/** "src/use auth" for `src/useAuth.ts`. A route group such as `(auth)` only picks a layout, and is left out. */
export function spelledOut(path: string): string {
  const segments = path.replace(/\.\w+$/, '').split('/');
  return segments.map((segment) => (segment.startsWith('(') ? '' : wordsOf(segment).join(' '))).join('/');
}

export function isSecretFile(path: string): boolean {
  if (isSourceCode(path) || !matchesAny(SECRET_FILES(), path) || matchesAny(NO_SECRET_FILES(), path)) return false;
  return !isTemplateName(path) && !isInertFolder(folderOf(path));
}

function isInfrastructure(path: string): boolean {
  const fits = matchesAny(INFRASTRUCTURE_FILES(), path) || (INFRASTRUCTURE_FOLDER.test(path) && CONFIG.test(path));
  return fits && !matchesAny(NO_INFRASTRUCTURE_FILES(), path);
}

function findRole(path: string): Role | undefined {
  // GitHub reads these very places, whatever a segment is called.
  if (/^\.github\/(workflows\/[^/]+|actions\/.+\/action)\.ya?ml$/.test(path)) return 'ci';
  if (PLACEHOLDER.test(path)) return undefined;
  const isCi = path.startsWith('.github/actions/') || matchesAny(CI_FILES(), path);
  if (!isCi && isSecretFile(path)) return 'secret';
  // A stack's or a pod's template is what gets deployed.
  const deployed = INFRASTRUCTURE_FOLDER.test(path) ? path.replace(/(?<!secrets?)[-_]template(?=\.\w+$)/, '') : path;
  if (!takesEffect(deployed)) return undefined;
  if (isCi) return 'ci';
  if (matchesAny(MIGRATION_FILES(), path) && !matchesAny(NO_MIGRATION_FILES(), path)) return 'migration';
  if (isInfrastructure(path)) return 'infrastructure';
  // "loaders_with_authentication" sorts code that is about something else.
  const words = isSourceCode(path) ? spelledOut(path).replace(/\b(with|without|no) auth\w*(?=\/)/g, '') : '';
  if (NO_LOGIC.test(words) || SET_UP.test(path)) return undefined;
  // A card is authorised too.
  if (PAYMENT_WORDS.test(words) && !AUTH_WORDS.test(words.replace(/authori[sz]\w+/g, ''))) return 'payment';
  if (AUTH_WORDS.test(words) || AUTH_ROUTE.test(path)) return 'auth';
  if (WEAK_AUTH_WORDS.test(words) && !RECORDS.test(path)) return 'auth';
  return PAYMENT_WORDS.test(words) ? 'payment' : undefined;
}

/** A part of every name above that can give a role to a program's code. Scripts and SQL have more ways to get one. */
const CLUE =
  /auth|login|sign|jwt|oidc|saml|sso|pass|csrf|factor|permi|access|polic|mfa|totp|rbac|acl|credent|secret|pay|billing|stripe|braintree|refund|checkout|migrat|versions|changelog|infra|cdk|pulumi|prod|pipeline|jenkins|(?:docker|container)file|(?:^|\/)\.|\.(?:sh|ps1|sql)$/;
const MOST_KEPT = 10_000;
const known = new Map<string, Role | undefined>();

/** Most of a change is code with no role, which is told without building any of the patterns. */
export function roleOf(path: string): Role | undefined {
  if (known.size > MOST_KEPT) known.clear();
  return cached(known, path, () => (isSourceCode(path) && !CLUE.test(path.toLowerCase()) ? undefined : findRole(path)));
}
