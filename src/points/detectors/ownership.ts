import { type Detector, loaded } from '../detector.js';

/** The places where GitHub and GitLab look. */
const FILES = /^(\.github\/|\.gitlab\/|docs\/)?CODEOWNERS$|^\.github\/dependabot\.ya?ml$/;

export const ownership: Detector = {
  kind: 'ownership',
  impact: 'high',
  advice: 'Restore it, unless the owners asked for this.',
  reads: (path) => FILES.test(path),
  find: loaded(async () => (await import('../owners/find.js')).findHandovers),
};
