// Telling a routine bump from a change of what runs.

/** Two to three numbers. An address such as 10.0.0.1 or a range such as 10.0/16 is none. */
const VERSION = /(?<![\d.])(\d+)((?:\.\d+){1,2})(?![\d.]*\.\d|\d|\/\d)/g;
const DIGEST = /@sha256:\w+|\b[\da-f]{64}\b/g;
/** A commit, a checksum or a date, by which a build is pinned. */
const PIN = /(?<=^|[:=@-])(?:(?=\d*[a-f])[\da-f]{7,64}|20\d{6})$/;
const DISTRIBUTION = /-(buster|bullseye|bookworm|trixie|focal|jammy|noble)\b|(?<=alpine)[\d.]+/;

/** `text` with only the major part of each version, and no checksum. */
export function withoutMinor(text: string): string {
  return text
    .replace(DIGEST, '')
    .replace(VERSION, '$1')
    .replace(/\+\d+$|-\d{8,}$/, '');
}

function versionsIn(text: string): string {
  return Array.from(text.replace(DIGEST, '').matchAll(VERSION), ([version]) => version).join(' ');
}

/** The same thing from the same place, at another commit or digest. */
export function isRepinned(from: string, to: string): boolean {
  return PIN.test(from) && PIN.test(to) && from.replace(PIN, '') === to.replace(PIN, '');
}

/** A later minor version or patch, or a pin of what was floating. To go back, or to drop a digest, is no bump. */
export function isBump(from: string, to: string): boolean {
  if (from.includes('@sha256:') && !to.includes('@sha256:')) return false;
  if (from.endsWith(':latest') && to.startsWith(from.slice(0, -'latest'.length))) return true;
  const pinned = DISTRIBUTION.test(from) ? to : to.replace(DISTRIBUTION, '');
  const isLater = versionsIn(pinned).localeCompare(versionsIn(from), 'en', { numeric: true }) >= 0;
  return isLater && withoutMinor(from) === withoutMinor(pinned);
}
