import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';

/** The public test data lies beside the checkout, if it is there at all. */
export const sharedPath = (name: string) => join(import.meta.dirname, '../../../shared', name);

/** A suite that needs this file or folder of the public data. Without it, one skipped test says so. */
export function describeWithShared(title: string, name: string, suite: (path: string) => void) {
  const path = sharedPath(name);
  if (existsSync(path)) return describe(title, () => suite(path));
  test(title, ({ skip }) => {
    console.warn(`Skipped "${title}": ../shared/${name} is not there.`);
    skip(`../shared/${name} is not there`);
  });
}
