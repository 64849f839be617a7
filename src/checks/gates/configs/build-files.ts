// The files of Maven, MSBuild and Gradle, and PHP's configs, as names with values.
import { type Document, MAX_DEPTH } from '../../../parse/document.js';
import type { Source } from '../../../parse/source.js';
import type { XmlElement } from '../../../parse/xml.js';
import { Values } from './values.js';

/** Elements that come in lists, and the child that tells one from another. */
const NAMED_BY: Record<string, string> = { plugin: 'artifactId', limit: 'counter', rule: 'element' };

/** Each leaf and attribute under the names of the elements above it. What holds only on some condition is left out. */
export async function parseXmlConfig(source: Source): Promise<Document> {
  const root = (await import('../../../parse/xml.js')).parseXml(source.text);
  const declared = root.children.find(({ name }) => name === 'properties')?.children ?? [];
  const properties = new Map(declared.map((property) => [`\${${property.name}}`, property]));
  const values = new Values();
  const walk = (element: XmlElement, above: string): void => {
    if (element.name === 'profiles' || element.attributes.Condition) return;
    const name =
      above + (element.children.find((child) => child.name === NAMED_BY[element.name])?.text ?? element.name);
    const written = properties.get(element.text) ?? element;
    if (!element.children.length)
      values.add(name, written.text, written.offset + written.name.length + 2, written.text.length);
    for (const [key, value] of Object.entries(element.attributes)) {
      values.add(
        `${name} ${key}`,
        value,
        Math.max(element.offset, source.text.indexOf(`${key}=`, element.offset)),
        key.length,
      );
    }
    for (const child of element.children) walk(child, `${name} `);
  };
  walk(root, '');
  return values.document(source);
}

const STATEMENT = /\/\/.*|\}|\s*onlyIf *\{ *false *\}|(?:"[^"\n]*"|'[^'\n]*'|[^{}\n;/]|\/(?!\/)){0,999}\{?/g;
const NAME_AND_LITERAL = /^([\w.]+?)(?:\.set)?[=:({ ]+(?:BigDecimal\()?(?:["']([^"']*)["']|(true|false|max\b|[\d.]+))/;

/** Gradle and NEON have no grammar here. A statement is a name and a literal, under the names of the blocks around it. */
export function parseBlocks(source: Source): Document {
  const values = new Values();
  const blocks: string[] = [];
  for (const { 0: written, index } of source.text.matchAll(STATEMENT)) {
    const statement = written.trim();
    const [, name, quoted, bare] = NAME_AND_LITERAL.exec(statement) ?? [];
    if (statement.startsWith('//')) continue;
    if (statement === '}') blocks.pop();
    else if (statement.endsWith('{'))
      blocks.push(statement.match(/\w+/g)?.findLast((word) => !word.startsWith('configure')) ?? '');
    else if (name && blocks.length < MAX_DEPTH)
      values.add([...blocks, name].join(' '), quoted ?? bare, index + written.indexOf(name), statement.length);
  }
  return values.document(source);
}
