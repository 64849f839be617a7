globalThis.isRailcheckAction = true;
require('../cli/index.js');
