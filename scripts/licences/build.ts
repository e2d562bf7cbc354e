// The notices of what a build holds: the code in each bundle, and the files beside them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import license, { type Dependency } from 'rollup-plugin-license';
import type { Plugin } from 'vite';
import { filesIn } from '../files.ts';
import { NOTICES_FILE, packageNotice, renderNotices } from './notice.ts';
import { partNotices } from './parts.ts';

/** Code under these may be mixed into a bundle. Code under the LGPL has to stay in files of its own. */
const MAY_BE_BUNDLED = `MIT MIT-0 ISC 0BSD BSD-2-Clause BSD-3-Clause Apache-2.0 BlueOak-1.0.0 Zlib Unlicense
  CC0-1.0 Python-2.0 OFL-1.1 MPL-2.0 EPL-2.0`.split(/\s+/);

const INTRODUCTION = `Dowser includes the work named below, each under its own licence. A package's source is
published on npm under the name and version given.

`;

const bundled: Dependency[] = [];

/** Notes the packages in a bundle, and fails the build for one whose licence does not allow it there. */
export function collectLicences(): Plugin {
  return license({
    sourcemap: false,
    thirdParty: {
      multipleVersions: true,
      includePrivate: true,
      allow: { test: `(${MAY_BE_BUNDLED.join(' OR ')})`, failOnViolation: true },
      output: (found) => bundled.push(...found),
    },
  }) as Plugin;
}

export const writeNotices: Plugin = {
  name: 'write-notices',
  apply: 'build',
  closeBundle(error) {
    if (error) return;
    const packages = bundled.map((each) =>
      packageNotice(
        each,
        [each.licenseText, each.noticeText].filter((text) => text !== null),
      ),
    );
    const parts = partNotices([
      ...bundled.map(({ name }) => `node_modules/${name}/`),
      ...['out', 'resources'].flatMap(filesIn),
    ]);
    writeFileSync(join('out', NOTICES_FILE), INTRODUCTION + renderNotices([...packages, ...parts]));
  },
};
