import { expect, test } from 'vitest';
import { checkChange, openRules } from './cli.js';

/**
 * Each case is [name, change, rules, at?, says?]: exactly these rules are open, and the first of them points
 * at "path" or "path: text on the line", and says that.
 */
export function testChanges(cases) {
  test.concurrent.for(cases)('%s', async ([, change, rules, at, says]) => {
    const report = await checkChange(change);
    expect(openRules(report), JSON.stringify(report.findings, null, 1)).toEqual(rules.toSorted());
    const finding = report.findings.find(({ rule }) => rule === rules[0]);
    const [path, text] = at?.split(/: (.*)/s) ?? [];
    if (path) expect(finding.path).toBe(path);
    if (text) expect({ ...change.base, ...change.head }[path].split('\n')[finding.line - 1]).toContain(text);
    if (says) expect(`${finding.message} ${finding.help}`).toContain(says);
  });
}
