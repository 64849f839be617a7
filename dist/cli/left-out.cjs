// Stands in for the packages that .ci/assets.ts leaves out of the bundle.
exports.ProxyAgent = class {};
