/** As in package.json; a test keeps the two equal. */
export const VERSION = '0.3.0';
