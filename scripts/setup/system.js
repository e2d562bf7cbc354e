import { join } from 'node:path';
import { attempt, output, say, SetupError } from './command.js';

const linux = process.platform === 'linux';

function installDebianPackages(packages, reason) {
  if (!output(['apt-get', '--version'])) {
    throw new SetupError(`${reason}. Install your system's equivalents of: ${packages.join(' ')}.`);
  }
  const isRoot = process.getuid() === 0;
  if (isRoot) {
    say(`${reason}; installing ${packages.join(' ')}`);
    attempt(['apt-get', 'update', '-qq']);
  }
  // Debian 13 and Ubuntu 24.04 renamed some libraries.
  const names = packages.map((name) => (output(['apt-cache', 'show', `${name}t64`]) ? `${name}t64` : name));
  const install = ['apt-get', 'install', '-y', '--no-install-recommends', ...names];
  if (!isRoot) throw new SetupError(`${reason}. Run this, then try again:\n\n  sudo ${install.join(' ')}\n`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  if (!attempt([...install, '-qq'], { env })) throw new SetupError(`Could not install ${names.join(' ')}.`);
}

export function ensureSystemLibraries(electronDir) {
  if (!linux) return;
  const missing = () =>
    [...(output(['ldd', join(electronDir, 'electron')]) ?? '').matchAll(/(\S+) => not found/g)].map(
      ([, library]) => library,
    );
  if (missing().length === 0) return;
  const packages = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'fonts-dejavu-core'];
  installDebianPackages(packages, 'Electron needs system libraries that are missing');
  if (missing().length > 0) throw new SetupError(`Electron still lacks ${missing().join(', ')}.`);
}

/** The tests of encryption start a keyring of their own, and are skipped where that cannot be had. */
export function ensureKeyring() {
  if (!linux || process.getuid() !== 0) return;
  if (output(['sh', '-c', 'command -v gnome-keyring-daemon && command -v dbus-run-session'])) return;
  installDebianPackages(['gnome-keyring', 'dbus'], 'The tests need a keyring');
}

/** The command, on a virtual display if there is no real one. */
export function withDisplay(command) {
  if (!linux || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return command;
  if (!output(['sh', '-c', 'command -v xvfb-run && command -v xauth'])) {
    installDebianPackages(['xvfb', 'xauth'], 'There is no display, and no virtual one');
  }
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1600x1000x24', ...command];
}
