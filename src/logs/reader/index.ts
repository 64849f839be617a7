export { compareLogs } from './compare.js';
export { asksForAlternatives, readLog } from './read.js';
