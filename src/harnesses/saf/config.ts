import type { Snapshot } from '../../git/snapshot.js';
import type { Document } from '../../parse/document.js';
import { invalid } from '../../parse/problem.js';
import type { Location } from '../../parse/source.js';
import { resolveInside } from '../../paths.js';
import type { Settings } from '../../settings/layers.js';
import { compare, limit, ranked, type Scale, STRICT_WHEN_TRUE, UNORDERED } from '../../settings/scale.js';
import { resolveTable, type Table } from '../../settings/table.js';
import { quote } from '../../words.js';
import { addProfiles } from './contracts.js';
import { LEVEL, MARKER } from './names.js';
import { LEVELS } from './skills.js';

export const MODE = 'saf.workflow.execution_mode';
export const BUDGET = 'saf.workflow.autonomy_budget';
export const OVERRIDE = /^saf\.workflow\.skill_overrides\.(.+)\.autonomy_level$/;
export const MODE_SCALE = ranked(['plan', 'review'], 'guided', 'apply', 'full');
export const LEVEL_SCALE = ranked(...LEVELS);

const RELATIVE_PATH: Scale = {
  ...UNORDERED,
  parse: (raw) => (typeof raw === 'string' ? resolveInside('', raw) : undefined),
  hint: () => 'Use a path inside the project.',
};

const SWITCHES = [
  'workflow.autonomy_budget.pause_on_warning',
  'quality.tlc_baseline_required',
  'quality.require_tdd',
  'quality.require_independent_check',
  'quality.require_evidence_before_completion',
  'safety.no_commit_by_default',
  'safety.no_push_by_default',
  'safety.no_merge_or_deploy',
];

const SAF_CONFIG: Table = {
  prefix: 'saf',
  marker: MARKER,
  files: [{ path: `${MARKER}config.yml`, layer: 'config', format: 'yaml' }],
  rows: [
    { key: 'workflow.execution_mode', scale: MODE_SCALE, default: 'apply' },
    { key: 'workflow.autonomy_level', scale: LEVEL_SCALE, default: 'supervised' },
    { key: 'workflow.skill_overrides.*.autonomy_level', scale: LEVEL_SCALE, follows: 'workflow.autonomy_level' },
    ...['max_iterations', 'max_tokens', 'max_runtime_hours'].map((key) => ({
      key: `workflow.autonomy_budget.${key}`,
      scale: limit({ whole: false }),
    })),
    ...SWITCHES.map((key) => ({ key, scale: STRICT_WHEN_TRUE, default: true })),
    { key: 'specs.root', scale: RELATIVE_PATH, default: '.specs/features' },
  ],
};

function applyVersion(settings: Settings, document: Document): void {
  const schema = document.get('schema');
  const marker = schema ?? document.get('version');
  const known = schema ? /^saf-config\/v[123]$/.test(String(schema)) : String(marker) === '1';
  if (!known) {
    const message =
      marker === undefined
        ? 'the SAF config does not say which version it is'
        : `${quote(marker)} is no known version of the SAF config`;
    settings.problems.push(
      invalid(
        document.at(schema ? 'schema' : 'version'),
        message,
        'Use "schema: saf-config/v3" (or v1 or v2), or "version: 1".',
      ),
    );
  } else if (schema !== 'saf-config/v3') {
    settings.define(MODE, MODE_SCALE, 'guided');
    settings.define(LEVEL, LEVEL_SCALE, 'manual');
  }
}

function checkMatrix(settings: Settings): void {
  const [mode, level] = [settings.get(MODE), settings.get(LEVEL)];
  if (level.value === 'autonomous' && (mode.value === 'plan' || mode.value === 'guided')) {
    settings.problems.push({
      ...invalid(
        level.at?.() as Location,
        `autonomy_level autonomous cannot go with execution_mode ${mode.value}`,
        'Lower the level to supervised, or use the mode apply or full.',
      ),
      related: mode.at && [{ at: mode.at(), label: 'sets the mode' }],
    });
  }
  for (const override of settings.all().filter(({ key }) => OVERRIDE.test(key))) {
    if (compare(LEVEL_SCALE, level, override) !== 'looser') continue;
    const message = `${override.key} is ${override.value}, which is looser than the workflow's ${level.value}`;
    settings.problems.push(
      invalid(override.at?.() as Location, message, 'An override can only hold a skill to a stricter level.'),
    );
    settings.assign(override.key, { value: level.value, source: level.source, at: level.at });
  }
}

export async function resolveConfig(snapshot: Snapshot, scope: string): Promise<Settings> {
  const settings = await resolveTable(SAF_CONFIG, snapshot, scope, applyVersion);
  checkMatrix(settings);
  await addProfiles(settings, snapshot, scope);
  return settings;
}
