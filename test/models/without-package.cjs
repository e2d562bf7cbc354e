// Preloaded into every thread and process, it makes a native package absent, as on a platform that has none.
const absent = new RegExp(process.env.ABSENT_PACKAGE);

require('node:module').registerHooks({
  resolve(specifier, context, next) {
    if (absent.test(specifier)) throw new Error(`Cannot find ${specifier}`);
    return next(specifier, context);
  },
});
