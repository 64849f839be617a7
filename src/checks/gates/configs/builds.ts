// The configs of build tools that run checks themselves: Maven, Gradle and MSBuild.
import { foldersAbove } from '../../../paths.js';
import { floor, keptOff, keptOn, levels, RATIO, RETRIES, WARNINGS_ARE_ERRORS } from '../setting.js';
import type { Text } from './item.js';
import { COVERAGE, type ConfigTable, respell } from './reading.js';

const JACOCO = { ...floor(), scale: RATIO, family: 'coverage by JaCoCo' };

/** A pattern for classes, as one for their sources. */
function sourcesOf(classes: Text[]): Text[] {
  return respell(classes, (text) => `**/${text.replace(/^\*\*\/|\.(java|class|\*)$/g, '')}{,.java,.kt}`);
}

export const MAVEN: ConfigTable = {
  label: 'Maven',
  subject: { language: 'jvm', kind: 'tests' },
  settings: {
    '…\\w+ limits \\w+ minimum': JACOCO,
    '…properties (skipTests|maven\\.test\\.skip|maven\\.test\\.failure\\.ignore|jacoco\\.skip|checkstyle\\.skip)':
      keptOff('bypassed'),
    '…(maven-(surefire|failsafe|checkstyle)|jacoco-maven)-plugin configuration (skip|skipTests|testFailureIgnore)':
      keptOff('bypassed'),
    '…haltOnFailure|failOnViolation': keptOn('bypassed', true),
    '…rerunFailingTestsCount': RETRIES,
  },
  filters: '…maven-surefire-plugin configuration excludedGroups',
  more(root, reading) {
    // Failsafe runs what Surefire leaves out.
    if (!root.pick('…maven-failsafe-plugin artifactId').length) {
      reading.exclude(sourcesOf(root.texts('…maven-surefire-plugin configuration excludes exclude')), 'glob');
      reading.include(sourcesOf(root.texts('…maven-surefire-plugin configuration includes include')), 'glob');
    }
    reading.exclude(sourcesOf(root.texts('…jacoco-maven-plugin .*excludes exclude')), 'glob', COVERAGE);
  },
};

export const GRADLE: ConfigTable = {
  label: 'Gradle',
  subject: { language: 'jvm', kind: 'tests' },
  settings: {
    '…(\\w+ )?([\\w.]*\\.)?(ignoreFailures|isIgnoreFailures)': keptOff('bypassed'),
    '…([tT]est (enabled|isEnabled|onlyIf)|[\\w.]*\\btest\\.enabled|failOnViolation|abortOnError)': keptOn(
      'bypassed',
      true,
    ),
    '…(allWarningsAsErrors|warningsAsErrors)': keptOn('weakened', false),
    '…maxRetries': RETRIES,
  },
  filters: '…excludeTags|excludeTestsMatching',
  more(root, reading) {
    for (const [index, item] of root.all('…limit minimum|minBound|minValue').entries()) {
      reading.set(`the coverage minimum${index ? ` ${index + 1}` : ''}`, JACOCO, item);
    }
    reading.exclude(sourcesOf(root.texts('…[tT]est exclude')), 'glob');
  },
};

/** A variable, or one of NuGet's warnings about packing and restoring. NU19xx are about vulnerable packages. */
const NOT_ABOUT_CODE = /^(\$|NU(?!19)\d+$)/i;

export const MSBUILD: ConfigTable = {
  label: 'MSBuild',
  subject: { language: 'dotnet', kind: 'source' },
  hasVariants: true,
  async parents({ document }, side) {
    const { path } = document.source;
    for (const folder of path.endsWith('proj') ? foldersAbove(path) : []) {
      if (await side.entry(`${folder}Directory.Build.props`)) return [`${folder}Directory.Build.props`];
    }
    return [];
  },
  settings: {
    '…TreatWarningsAsErrors': WARNINGS_ARE_ERRORS,
    '…IsTestProject': keptOn('bypassed'),
    '…(RunAnalyzers|RunAnalyzersDuringBuild|EnableNETAnalyzers)': keptOn('bypassed', true),
    '…(EnforceCodeStyleInBuild|CodeAnalysisTreatWarningsAsErrors)': keptOn('weakened'),
    '…Nullable': {
      scale: levels('enable', 'warnings', ['annotations', 'disable']),
      unset: 'disable',
      effect: 'bypassed',
    },
    '…Threshold': floor(),
  },
  more(root, reading) {
    for (const { text, at } of root.texts('…NoWarn|WarningsNotAsErrors'))
      if (!NOT_ABOUT_CODE.test(text)) reading.turnOff(text, at);
    const widening = root.all(
      '…AnalysisLevel|AnalysisMode|GenerateDocumentationFile|TreatWarningsAsErrors|TargetFrameworks?',
    );
    reading.presets.push(
      ...widening.filter(({ value }) => value !== 'false').map(({ name, value }) => `${name} ${value}`),
    );
  },
};

export const DOTNET_TEST: ConfigTable = {
  label: 'dotnet test',
  subject: { language: 'dotnet', kind: 'tests' },
  hasVariants: true,
  more(root, reading) {
    const off = root.all('…IsTestProject').filter(({ value }) => /^false$/i.test(String(value)));
    // What is removed may be included again, on a condition that is not read.
    const removed = /<Compile\s[^<>]{0,999}Include=/.test(root.document.source.text)
      ? []
      : root.texts('…Compile Remove');
    const globs = respell(removed, (text) => text.replaceAll('\\', '/'));
    reading.exclude([...globs, ...off.map(({ at }) => ({ text: '**', at }))], 'glob');
  },
};
