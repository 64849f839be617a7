// Which differences in infrastructure someone has to decide.
import { nameOf } from '../../paths.js';
import type { Shift } from './compare.js';
import { isTuning, namedKeys, PROTECTIVE, type Setting, weightOf } from './setting.js';
import { isBump, isRepinned } from './versions.js';

const PRODUCTION = /(^|[/._-])(prod|production|live)([/._-]|$)/i;
/** What a project hands to those who deploy it. */
const PACKAGING = /(^|\/)(values\.ya?ml$|templates\/)|compose[^/]*$/;
/** A stage before production. Its sizes and versions are there to be tried. */
const REHEARSAL = /(^|[/._-])(dev|qa|uat|staging|sandbox|preview|integration)([/._-].*)?(?<!\.tf)$/i;

// These are matched against a setting's keys, joined by spaces.
const DESCRIBES =
  /(^| )(description|summary|comment|documentation|homepage_url|error_message|\$schema)$|^(maintainers|keywords|icon|home)( |$)| annotations (checksum\/|prometheus\.io\/|\S*(description|change-cause|owner|docs)$)/i;
const LABELS = /(^| )(labels|podLabels|commonLabels|tags|default_tags)( |$)/;
/** Proxies, meshes and admission rules act on such labels, and a cloud's firewall on a list of tags. */
const ACTIVE_LABEL = /selector|security|inject|istio|traefik|caddy|network|policy|backup|tags$/i;
const ALERTS = /(^| )(groups rules|rules (alert|expr|for|record))( |$)/;
/** Where pods had better run. */
const PREFERENCE = / (preferredDuring\w+|topologySpreadConstraints) /;
const REDIRECT = /^(redirects|rewrites) (source|destination|permanent|statusCode|from|to|status|force)$/;
const OBSERVES = /otel|telemetry|tracing|metrics|sentry|posthog|grafana|prometheus|datadog|Monitor\b/i;
/** To add or tune these is routine. To take one away is not. */
const CHECKS =
  /(^| )((liveness|readiness|startup)Probe|probes|preStop|validation|precondition|postcondition)( |$)|^check /;

/** By file name: keys that only describe, build or serve development. */
const IDLE_KEYS: [files: RegExp, keys: RegExp][] = [
  [/^Chart\.ya?ml$/, /^(version|appVersion|kubeVersion|sources|annotations)( |$)/],
  [/^requirements\.ya?ml$/, / version$/],
  [/compose.*\.ya?ml$/i, /^(version|name|build|healthcheck|container_name|depends_on|stop_grace_period|develop)( |$)/],
  [
    /^wrangler\./,
    /^(env \S+ )?(compatibility_date|rules|dev|alias|minify|upload_source_maps|observability|tsconfig)( |$)/,
  ],
  [/^(vercel\.json|netlify\.toml)$/, /^((ignore|dev|install|build)Command|dev|build (ignore|command))( |$)/],
  [/^railway\./, /^build (buildCommand|watchPatterns)( |$)/],
  [/^vercel\.json$/, /^(images (?!remotePatterns|domains|dangerously)|cleanUrls|trailingSlash)/],
];

const IMAGE_OR_VERSION = /(image|tag|revision|[ _]version|^version|^required_version|^source)$/i;
/** To add one of these takes nothing away and opens nothing. */
const MINOR_OWNER =
  /^the (ConfigMap|PodDisruptionBudget|\w+Monitor|PrometheusRule|Grafana\w+|CustomResourceDefinition|volume)\b/;
/** It runs, opens, permits or stores. A chart's other objects are judged by their settings. */
const MAJOR_OWNER =
  /^the (service|\w*(Deployment|Set|Job|Pod|Service|Ingress|Route|Gateway|Role|Binding|Account|Policy|Secret|Volume|Claim|Cluster|Configuration|Autoscaler|Application))\b/;
/** To upgrade a database or a cluster is no routine, however small the step. */
const RUNNING_VERSION = /engine|cluster|kubernetes|k8s|database|postgres|mysql|master|node_version|tls|ssl/i;

export function isProduction(path: string): boolean {
  return PRODUCTION.test(path);
}

/** A wait, a count of retries or a log level. */
function isTuned(setting: Setting): boolean {
  const isMeasure = /^(\d[\w.]*|[${].*|debug|info|warn(ing)?|error|json|text)$/i.test(setting.value);
  return isMeasure && isTuning(namedKeys(setting).slice(-2).join('.'));
}

function isBumped({ from, to }: Shift, keys: string): boolean {
  if (!from || !to || from.when !== to.when || RUNNING_VERSION.test(to.keys.at(-1) ?? '')) return false;
  if (isRepinned(from.value, to.value)) return !isProtective(to);
  return (IMAGE_OR_VERSION.test(keys) || /^v\d+\.\d+\.\d+$/.test(to.value)) && isBump(from.value, to.value);
}

/** In Terraform every value is live, but these only show, name or keep the books. */
function isIdleInTerraform({ from, to }: Shift, keys: string, { path, isWhole }: Context): boolean {
  const setting = (to ?? from) as Setting;
  const { owner = '' } = setting;
  if (/dashboard/i.test(path) && keys.startsWith('locals ')) return true;
  if (/dashboard|query_definition|named_query|saved_search/.test(owner) || (!owner && /^(moved|import) /.test(keys)))
    return true;
  return (
    !from &&
    isWhole(setting) &&
    /^the (output|variable) |_(metric_alarm|metric_filter|alert_policy|monitor)\./.test(owner)
  );
}

/** It leaves the choice to whoever deploys, or chooses nothing. */
function isLeftOpen({ keys, value }: Setting, path: string): boolean {
  const [, variable, fallback] = /^\$\{?(\w+)(?::?[-?]([^}]*))?\}?$/.exec(value) ?? [];
  if (variable) return !(fallback && PROTECTIVE.test(keys.at(-1) as string));
  return value.startsWith('{{') || (/(^|\/)values\.ya?ml$/.test(path) && /^(|\{\}|\[\])$/.test(value));
}

/** "${A:-1}" and "{{ .Values.a | default 1 }}" are 1, unless someone says otherwise. */
function keepsItsDefault(from: Setting, to: Setting): boolean {
  const defaults = /^\$\{\w+:?-(.*)\}$|^\{\{.*\bdefault "?([^"\s|}]+)/.exec(to.value)?.slice(1) ?? [];
  return defaults.includes(from.value);
}

interface Context {
  path: string;
  /** Only one version has the resource, object or service that the setting belongs to. */
  isWhole(setting: Setting): boolean;
  /** It stands in a condition on a chart's values that the template did not have. */
  isOptIn(setting: Setting): boolean;
  /** No setting has its value any more. */
  isLost(setting: Setting | undefined): boolean;
}

function isProtective(setting: Setting): boolean {
  const key = namedKeys(setting).at(-1) ?? '';
  // A command's options are settings too.
  return PROTECTIVE.test(/^(args|command)$/.test(key) ? String(setting.value.match(/--[\w-]+/g)) : key);
}

/** Whether a shift in a manifest, a chart or a platform's config is about access, exposure, data or capacity. */
function isGrave({ from, to }: Shift, { path, isWhole, isOptIn }: Context): boolean {
  const setting = (to ?? from) as Setting;
  const weight = weightOf(setting);
  const hasTopic = weight > 1 || isProtective(setting);
  if (!from) {
    if (isOptIn(setting)) return weight === 5 && !isLeftOpen(setting, path);
    if (isWhole(setting) && (MAJOR_OWNER.test(setting.owner as string) || !PACKAGING.test(path)))
      return !MINOR_OWNER.test(setting.owner as string);
    return hasTopic && !isLeftOpen(setting, path) && !(weight === 2 && setting.value === 'false');
  }
  // Only its condition differs, or the way in which it is filled in.
  if (to?.value === from.value) return weight === 5;
  if (to && ((isLeftOpen(from, path) && isLeftOpen(to, path)) || keepsItsDefault(from, to))) return false;
  if (hasTopic || (!to && (isWhole(from) || CHECKS.test(namedKeys(from).join(' '))))) return true;
  // The rest of a chart or a Compose file is plumbing and defaults. Elsewhere someone has set it for a deployment.
  return !PACKAGING.test(path) && !isLeftOpen(from, path);
}

/** It describes or checks what is deployed, and is no part of it. */
function isAside({ from, to }: Shift, keys: string, path: string): boolean {
  const name = nameOf(path);
  if (DESCRIBES.test(keys) || IDLE_KEYS.some(([files, idle]) => files.test(name) && idle.test(keys))) return true;
  if (PREFERENCE.test(keys)) return true;
  // A redirect is a part of the site, unless it leads to another host.
  if (REDIRECT.test(keys)) return !(to ?? from)?.value.includes('//');
  return Boolean(to) && CHECKS.test(keys) && (!from || /probe|preStop/i.test(keys));
}

function matters(shift: Shift, context: Context): boolean {
  const { path, isWhole } = context;
  const setting = (shift.to ?? shift.from) as Setting;
  const { owner = '' } = setting;
  const keys = namedKeys(setting).join(' ');
  const isHcl = /\.(tf|tfvars|hcl|nomad)$/.test(path);
  if (isAside(shift, keys, path)) return false;
  // A role that stays can only do less without one of these.
  if (!shift.to && !isWhole(setting) && /^the (Cluster)?Role\b/.test(owner) && keys === 'rules verbs') return false;
  if (LABELS.test(keys)) return ACTIVE_LABEL.test(keys);
  if (isHcl ? isIdleInTerraform(shift, keys, context) : isTuned(setting)) return false;
  const isLarge = isWhole(setting) && !(shift.to && MINOR_OWNER.test(owner));
  const isSmall = !isLarge && weightOf(setting) < 3 && !isProtective(setting);
  if (!isHcl && ALERTS.test(keys)) return isLarge || (keys.endsWith(' alert') && context.isLost(shift.from));
  if (!isHcl && isSmall && OBSERVES.test(`${owner} ${keys}`)) return false;
  // In production's own files a new tag deploys a release, and every value is live.
  if (isProduction(path))
    return isHcl || Boolean(shift.from) || !(isLeftOpen(setting, path) || (isSmall && setting.value === 'false'));
  if ((isSmall && REHEARSAL.test(path)) || isBumped(shift, keys)) return false;
  return isHcl || isGrave(shift, context);
}

/** Whether a file holds only alert rules. */
export function onlyWatches(settings: Setting[]): boolean {
  return settings.length > 0 && settings.every(({ keys }) => keys[0] === 'groups');
}

/** Those of the `shifts` between two versions of the file at `path` that someone has to decide. */
export function decisiveShifts(shifts: Shift[], path: string, before: Setting[], after: Setting[]): Shift[] {
  const [had, has] = [before, after].map((side) => new Set(side.map(({ owner }) => owner)));
  const conditions = new Set(before.map(({ when }) => when));
  const values = new Set(after.map(({ value }) => value));
  const context: Context = {
    path,
    isWhole: ({ owner }) => Boolean(owner) && had?.has(owner) !== has?.has(owner),
    isLost: (setting) => setting !== undefined && !values.has(setting.value),
    isOptIn: ({ when = '' }) => when.includes('.Values') && !conditions.has(when),
  };
  return shifts.filter((shift) => matters(shift, context));
}
