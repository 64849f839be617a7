// Maven and Gradle. A package's name is "group:artifact".

import { takesEffect } from '../../change/in-effect.js';
import { scanOutComments } from '../../parse/blank.js';
import { type Document, entriesOf, textIn } from '../../parse/document.js';
import type { Source } from '../../parse/source.js';
import type { XmlElement } from '../../parse/xml.js';
import { indexAt, indexesIn } from './address.js';
import {
  type Dependency,
  elementsNamed,
  locateText,
  type Manifest,
  parsedAs,
  parsedAsXml,
  scanned,
} from './manifest.js';

/** A bill of materials only sets the versions of other packages. */
const BOM = /[-:]bom$/;
/** Test libraries and build plugins, which a shared list does not mark. */
const DEV_ARTIFACT =
  /junit|mockito|mockk|assertj|hamcrest|kotest|robolectric|testcontainers|[-.:](test(ing|s)?|fixtures)\b|plugin$/;
const DECLARATION =
  /\b(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[pP]rocessor)|classpath|kapt\w*|ksp\w*)"?[ \t]*(?:\(\s*)?(?:(?:enforcedP|p)latform[ (]+)?(?:["']([\w.-]+:[\w.-]+)|group *[:=] *["']([\w.-]+)["'],\s*name *[:=] *["']([\w.-]+)|(libs\.[\w.]+))/g;
const DEV_CONFIGURATION = /test|^(debug|classpath|kapt|ksp)|processor$|compileOnly$/i;
const REPOSITORY = /\bmaven\s*(?:\(\s*(?:url *= *)?|\{[^{}]{0,200}?\b(?:url|setUrl)[ =(]+)(?:uri\()?["']([^"'\n]+)/g;

function childText(element: XmlElement | undefined, name: string): string {
  return element?.children.find((child) => child.name === name)?.text ?? '';
}

function inPom(project: XmlElement, source: Source): Manifest {
  const parent = project.children.find(({ name }) => name === 'parent');
  const ownGroup = childText(project, 'groupId') || childText(parent, 'groupId');
  const managed = new Set(
    elementsNamed(project, 'dependencyManagement').flatMap((one) => elementsNamed(one, 'dependency')),
  );
  const dependencies = elementsNamed(project, 'dependency', 'build').flatMap((element): Dependency[] => {
    const [group, artifact] = [childText(element, 'groupId'), childText(element, 'artifactId')];
    const version = childText(element, 'version');
    // A module of the same build has the project's group, and takes its version from the project.
    const isModule = group.startsWith('${project.') || (group === ownGroup && !/^\d/.test(version));
    if (isModule || !artifact) return [];
    const name = `${group}:${artifact}`;
    const isDev =
      /^(test|import)$/.test(childText(element, 'scope')) || (managed.has(element) && DEV_ARTIFACT.test(name));
    const role = isDev ? 'dev' : managed.has(element) ? 'shared' : 'runtime';
    return [{ name, role, at: locateText(source, source.text.indexOf('artifactId>', element.offset), artifact) }];
  });
  const redirects = ['repository', 'pluginRepository']
    .flatMap((name) => elementsNamed(project, name, 'distributionManagement'))
    .flatMap((one) => indexAt(childText(one, 'url'), locateText(source, one.offset, childText(one, 'url'))));
  return { dependencies, redirects };
}

/** Where the block that opens at `start` closes. */
function endOfBlock(code: string, start: number): number {
  const braces = /[{}]/g;
  braces.lastIndex = start;
  let depth = 0;
  for (let brace = braces.exec(code); brace; brace = braces.exec(code)) {
    depth += brace[0] === '{' ? 1 : -1;
    if (!depth) return brace.index;
  }
  return code.length;
}

/** Tells whether an offset lies in a block that `opener` starts. */
function blocksIn(code: string, opener: RegExp): (offset: number) => boolean {
  const inside = new Uint8Array(code.length);
  for (const { index } of code.matchAll(opener)) if (!inside[index]) inside.fill(1, index, endOfBlock(code, index));
  return (offset) => inside[offset] === 1;
}

function inGradle(source: Source): Manifest {
  const code = scanOutComments(source);
  const isForBuild = !takesEffect(source.path) || /(^|\/)(buildSrc|build-logic)\//.test(source.path);
  const isInTestSet = blocksIn(code, /[a-z]Test\b[\w ."()]{0,20}\{/g);
  const dependencies = [...code.matchAll(DECLARATION)].map((match): Dependency => {
    const { 1: configuration = '', 2: coordinates, 3: group, 4: artifact, 5: alias, index } = match;
    const isDev = isForBuild || DEV_CONFIGURATION.test(configuration) || isInTestSet(index);
    const name = coordinates ?? alias ?? `${group}:${artifact}`;
    return {
      name,
      role: isDev || BOM.test(name) ? 'dev' : alias ? 'inherited' : 'runtime',
      at: locateText(source, index, artifact ?? name),
    };
  });
  const isPublishing = blocksIn(code, /\bpublishing\s*\{/g);
  const fetching = code.replace(/\bmaven\b/g, (word, offset: number) => (isPublishing(offset) ? '     ' : word));
  return { dependencies, redirects: indexesIn(source, REPOSITORY, fetching) };
}

function inCatalog(document: Document): Manifest {
  const dependencies = entriesOf(document.get('libraries')).map(([key, library]): Dependency => {
    const written = textIn(library, 'module') ?? `${textIn(library, 'group')}:${textIn(library, 'name')}`;
    const name = (typeof library === 'string' ? library : written).split(':', 2).join(':');
    const role = DEV_ARTIFACT.test(name) || BOM.test(name) ? 'dev' : 'shared';
    return { name, role, alias: `libs.${key.replace(/[-_]/g, '.')}`, at: () => document.atKey('libraries', key) };
  });
  return { dependencies };
}

export const readPom = parsedAsXml(inPom);
export const readGradle = scanned(inGradle);
export const readCatalog = parsedAs('toml', inCatalog);
