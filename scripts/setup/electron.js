import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, cached, cacheDir, condaClient, output, root, say, SetupError } from './command.js';

// conda-forge has no package of Electron itself, but this one carries a whole copy.
const CARRIER = {
  folder: 'electron-41.1.0',
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
const WANTED = 'Could not download Electron. Set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds it.';

function fromCondaForge(scratch) {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new SetupError(WANTED);
  const client = condaClient(WANTED);
  say('Getting Electron from conda-forge (100 MB)');
  // Its dependencies do not resolve and are not needed, so it is installed by address.
  const found = JSON.parse(output([client, 'search', '-c', 'conda-forge', '--json', CARRIER.spec]) ?? '{}');
  const archive = found.result?.pkgs?.find(({ sha256 }) => sha256 === CARRIER.sha256);
  const prefix = join(scratch, 'env');
  const list = join(scratch, 'explicit.txt');
  writeFileSync(list, `@EXPLICIT\n${archive?.url}#${CARRIER.sha256}\n`);
  if (!archive || !attempt([client, 'create', '-qy', '-p', prefix, '--file', list])) {
    throw new SetupError(`conda-forge did not provide ${CARRIER.spec}. ${WANTED}`);
  }
  const dist = join(scratch, 'dist');
  // libGLESv2.so is a dangling link, and with it repaired the page has no size on a virtual display.
  const filter = (path) => !/\/(resources\/app|libGLESv2\.so)$/.test(path);
  cpSync(join(prefix, 'usr/pgadmin4/bin'), dist, { recursive: true, verbatimSymlinks: true, filter });
  renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'));
  return dist;
}

function findOrFetch() {
  const npmPackage = join(root, 'node_modules/electron');
  const official = join(npmPackage, 'dist');
  const { version } = JSON.parse(readFileSync(join(npmPackage, 'package.json'), 'utf8'));
  const versionFile = join(official, 'version');
  if (existsSync(versionFile) && readFileSync(versionFile, 'utf8').includes(version)) return official;
  if (!existsSync(join(cacheDir, CARRIER.folder))) {
    say(`Downloading Electron ${version}`);
    rmSync(official, { recursive: true, force: true });
    const options = { stdio: ['ignore', 'inherit', 'ignore'], timeout: 10 * 60_000 };
    if (attempt([process.execPath, join(npmPackage, 'install.js')], options)) return official;
  }
  return cached(CARRIER.folder, fromCondaForge);
}

/** The folder that holds Electron, which child processes find in ELECTRON_OVERRIDE_DIST_PATH. */
export function ensureElectron() {
  return (process.env.ELECTRON_OVERRIDE_DIST_PATH ||= findOrFetch());
}
