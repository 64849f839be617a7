// The one place where checked text is made harmless, for every surface that shows it.

import { redact } from '../secrets.js';

/** Control characters, and the ones that reorder or break a line unseen. */
const INVISIBLE = '\\u007f-\\u009f\\u061c\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u2069';
const CONTROL = new RegExp(`[\\u0000-\\u001f${INVISIBLE}]`, 'g');
const CONTROL_IN_JSON = new RegExp(`[${INVISIBLE}]`, 'g');
/** GitHub's runner obeys "##[" anywhere in a line, and other CI systems "##vso[" and the like. */
const RUNNER_COMMAND = /(##\w{0,12})\[/g;

function codePoint(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** One line that a terminal and a CI runner both take as text. */
export function inert(text: string): string {
  return text
    .replace(CONTROL, (character) => ({ '\t': ' ', '\n': '\\n' })[character] ?? codePoint(character))
    .replace(RUNNER_COMMAND, '$1\\[');
}

export function printable(text: string): string {
  return inert(redact(text));
}

/** A runner also obeys "::" at the start of a line, even after white space. For a whole output. */
export function withoutCommands(output: string): string {
  return output.replace(/^([^\S\n]*)::/gm, '$1\\::');
}

/** The escapes are JSON's own, so the values read back unchanged. */
export function safeJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(CONTROL_IN_JSON, codePoint).replace(RUNNER_COMMAND, '$1\\u005b')}\n`;
}

export function commandData(text: string): string {
  return text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A');
}

export function commandProperty(text: string): string {
  return commandData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '`': '&#96;', '|': '&#124;' };

/** Inline Markdown. GitHub finds mentions and links after it has read the escapes, so those get a zero-width space. */
export function markdownText(text: string): string {
  return printable(text)
    .replace(/@|#(?=\d)|:(?=\/\/|[\w+-]{1,40}:)|\b(?:www(?=\.)|GH-(?=\d))/gi, '$&\u200b')
    .replace(/[\\*[\]~$]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
    .replace(/[&<>`|]/g, (character) => ENTITIES[character] as string)
    .trimStart()
    .replace(/^(\d*)([-+=#.)])/, '$1\\$2');
}

export function markdownCode(text: string): string {
  return /[`|<]/.test(text) || !text.trim() ? markdownText(text) : `\`${printable(text)}\``;
}

export function markdownFence(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return [fence, ...text.split('\n').map(printable), fence].join('\n');
}

/** Mermaid has no escaping to rely on, so a label keeps only plain characters. */
export function mermaidLabel(text: string): string {
  return (
    text
      .replace(/[^a-z\d ,-]+/gi, ' ')
      .replace(/-{2,}/g, '-')
      .trim()
      .slice(0, 60) || 'unknown'
  );
}

export function uriPath(path: string): string {
  const encode = (segment: string): string =>
    encodeURIComponent(String(Buffer.from(segment))).replace(
      /[()!'*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16)}`,
    );
  return path.split('/').map(encode).join('/');
}
