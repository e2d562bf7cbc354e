// The notices of what a packaged app holds beyond the build: dependencies, models and Electron.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { extractFile, listPackage } from '@electron/asar';
import { filesIn } from '../files.ts';
import { installedPackageNotice, NOTICES_FILE, renderNotices } from './notice.ts';
import { partNotices } from './parts.ts';

const ELECTRON_NOTICES = ['LICENSE.electron.txt', 'LICENSES.chromium.html'];

const INTRODUCTION = `The packaged app also includes the work below. The notices of Electron and Chromium are in
${ELECTRON_NOTICES.join(' and ')}.

libheif, libde265, libvips, GLib and libexif are under the GNU LGPL. They are in the folders libheif-js and
wasm-vips of app.asar.unpacked/node_modules, where you may replace them. Their source, and the scripts that build
it, are at https://github.com/catdad-experiments/libheif-emscripten and https://github.com/kleisauke/wasm-vips.

`;

/** electron-builder lays the packages out anew, so the checkout may have one in another place. */
function checkoutFolder(name: string, version: string): string {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const folder = Object.keys(packages).find(
    (path) => path.endsWith(`node_modules/${name}`) && packages[path].version === version,
  );
  if (!folder) throw new Error(`${name} ${version} is packaged, but is not in package-lock.json.`);
  return folder;
}

/** Writes the app's notices into its resources. `electronNotices` is the folder that must hold Electron's. */
export function completeNotices(resources: string, electronNotices: string): void {
  const lacking = ELECTRON_NOTICES.filter((name) => !existsSync(join(electronNotices, name)));
  if (lacking.length > 0) throw new Error(`This copy of Electron lacks ${lacking.join(' and ')}.`);

  const archive = join(resources, 'app.asar');
  const archived = listPackage(archive, { isPack: false }).map((path) => path.slice(1));
  const packages = archived.flatMap((path) => {
    const name = /node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/.exec(path.replaceAll('\\', '/'))?.[1];
    if (!name) return [];
    const { version } = JSON.parse(extractFile(archive, path).toString());
    return installedPackageNotice(checkoutFolder(name, version));
  });
  const parts = partNotices([...archived, ...filesIn(resources).map((path) => relative(resources, path))]);
  const ofBuild = readFileSync(join('out', NOTICES_FILE), 'utf8');
  const further = [...packages, ...parts].filter(({ name }) => !ofBuild.includes(`\n${name} (`));
  writeFileSync(join(resources, NOTICES_FILE), ofBuild + INTRODUCTION + renderNotices(further));
}
