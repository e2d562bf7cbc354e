import { createRequire } from 'node:module';

/** Loads a package that is not bundled, at the moment that it is needed. */
export function loadPackage(name: string): unknown {
  return createRequire(import.meta.url)(name);
}
