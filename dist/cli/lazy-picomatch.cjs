// Most changes match no glob, and those that do cannot wait for import(). So the library loads at its first call.
module.exports = (globs, options) => require('./picomatch')(globs, options);
