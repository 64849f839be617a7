// Which settings differ between two versions of a file, and which of those decide nothing.
import { groupBy, surplus } from '../../collections.js';
import { nameOf } from '../../paths.js';
import { isTuning, namedKeys, PROTECTIVE, type Setting } from './setting.js';
import { isBump } from './versions.js';

/** A setting that is added, removed or changed. */
export interface Shift {
  from?: Setting;
  to?: Setting;
}

const PRODUCTION = /(^|[/._-])(prod|production|live)([/._-]|$)/i;

// These are matched against a setting's keys, joined by spaces.
const DESCRIBES =
  /(^| )(description|summary|comment|documentation|error_message|\$schema)$|^(maintainers|keywords|icon|home)( |$)| annotations (checksum\/|prometheus\.io\/|\S*(description|change-cause|owner|docs)$)/i;
const LABELS = /(^| )(labels|podLabels|commonLabels|tags|default_tags)( |$)/;
/** Proxies, meshes and admission rules act on such labels, and a cloud's firewall on a list of tags. */
const ACTIVE_LABEL = /selector|security|inject|istio|traefik|caddy|network|policy|backup|tags$/i;
/** To add or tune these is routine. To take one away is not. */
const CHECKS = /(^| )((liveness|readiness|startup)Probe|validation|precondition|postcondition)( |$)|^check /;

/** By file name: keys that only describe, build or serve development. */
const IDLE_KEYS: [files: RegExp, keys: RegExp][] = [
  [/^Chart\.ya?ml$/, /^(version|appVersion|sources|annotations)( |$)/],
  [/^requirements\.ya?ml$/, / version$/],
  [/compose.*\.ya?ml$/i, /^(version|healthcheck|container_name|depends_on|stop_grace_period|develop)( |$)/],
  [
    /^wrangler\./,
    /^(env \S+ )?(compatibility_date|rules|dev|alias|minify|upload_source_maps|observability|tsconfig)( |$)/,
  ],
  [/^(vercel\.json|netlify\.toml)$/, /^(ignoreCommand|devCommand|dev|build ignore)( |$)/],
];

const IMAGE_OR_VERSION = /(image|tag|[ _]version|^version|^required_version|^source)$/i;
/** To upgrade a database or a cluster is no routine, however small the step. */
const RUNNING_VERSION = /engine|cluster|kubernetes|k8s|database|postgres|mysql|master|node_version|tls|ssl/i;

function identityOf({ owner, keys, value, when = '' }: Setting): string {
  return [owner, ...keys, value, when].join('\0');
}

/** `module` has all the settings of the changed files among which a setting may move freely, this one included. */
export function shiftsBetween(before: Setting[], after: Setting[], module = { gone: before, come: after }): Shift[] {
  const placeOf = ({ owner, keys }: Setting): string => [owner, ...keys].join('\0');
  const removed = surplus(before, module.come, identityOf);
  const added = surplus(after, module.gone, identityOf);
  const unpaired = groupBy(removed.toReversed(), placeOf);
  const shifts = added.map((to) => ({ from: unpaired.get(placeOf(to))?.pop(), to }));
  return [
    ...shifts,
    ...[...unpaired.values()]
      .flat()
      .reverse()
      .map((from) => ({ from })),
  ];
}

/** A new variable that takes its value from whoever deploys. */
function isPassedThrough(setting: Setting): boolean {
  const [list, name = ''] = setting.keys.slice(-2);
  if (/^\{\{\.Values\.[\w.]+\}\}$/.test(setting.value))
    return /^(env|data)$/.test(list ?? '') && !PROTECTIVE.test(name);
  const [, variable, fallback] = /^\$\{?(\w+)(?::?-([^}]*))?\}?$/.exec(setting.value) ?? [];
  return list === 'environment' && variable === name && !(fallback && PROTECTIVE.test(name));
}

/** A wait, a count of retries or a log level. In Terraform even those change a live resource. */
function isTuned(setting: Setting, path: string): boolean {
  const isMeasure = /^(\d[\w.]*|[${].*|debug|info|warn(ing)?|error|json|text)$/i.test(setting.value);
  return isMeasure && isTuning(namedKeys(setting).slice(-2).join('.')) && !path.endsWith('.tf');
}

/** Whether a shift in the file at `path` changes neither access, exposure, data, capacity nor what is deployed. */
export function isRoutine({ from, to }: Shift, path: string): boolean {
  const setting = (to ?? from) as Setting;
  const keys = namedKeys(setting).join(' ');
  const name = nameOf(path);
  if (DESCRIBES.test(keys) || IDLE_KEYS.some(([files, idle]) => files.test(name) && idle.test(keys))) return true;
  if (LABELS.test(keys)) return !ACTIVE_LABEL.test(keys);
  // In production's own files a new tag deploys a release, and every value is live.
  if (PRODUCTION.test(path)) return false;
  if (isTuned(setting, path) || (to && CHECKS.test(keys) && (!from || keys.includes('Probe')))) return true;
  if (!to) return false;
  if (!from)
    return (
      isPassedThrough(to) || (/^values\.ya?ml$/.test(name) && /^(|\{\}|\[\])$/.test(to.value) && !PROTECTIVE.test(keys))
    );
  const isVersion = IMAGE_OR_VERSION.test(keys) || /^v\d+\.\d+\.\d+$/.test(to.value);
  return (
    isVersion &&
    from.when === to.when &&
    !RUNNING_VERSION.test(setting.keys.at(-1) ?? '') &&
    isBump(from.value, to.value)
  );
}
