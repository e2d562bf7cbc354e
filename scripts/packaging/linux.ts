import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { bytesIn } from '../files.ts';

const DEBIAN_ARCH = process.arch === 'x64' ? 'amd64' : process.arch;
const SUMMARY = manifest.description.replace(/\.$/, '');
const DEPENDS = [
  'libgtk-3-0 | libgtk-3-0t64',
  'libnss3',
  'libasound2 | libasound2t64',
  'libgbm1',
  // What SQLite's binary needs; the others need less.
  'libc6 (>= 2.34)',
  'libstdc++6 (>= 11)',
  'xdg-utils',
];

const MENU_ENTRY = `[Desktop Entry]
Type=Application
Name=${manifest.productName}
GenericName=Note search
Comment=${SUMMARY}
Exec=dowser
Icon=dowser
Terminal=false
Categories=Utility;
Keywords=notes;search;markdown;pdf;
StartupWMClass=${manifest.productName}
`;

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
}

function control(installedBytes: number): string {
  return `Package: dowser
Version: ${manifest.version}
Architecture: ${DEBIAN_ARCH}
Maintainer: ${manifest.author}
Installed-Size: ${Math.ceil(installedBytes / 1024)}
Depends: ${DEPENDS.join(', ')}
Section: utils
Priority: optional
Description: ${SUMMARY}
 A desktop app, a command line and an MCP server over one index of the
 folders where you keep notes and documents. The models are included.
`;
}

function makeDeb(app: string, deb: string, scratch: string): void {
  const at = (path: string): string => {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    return join(scratch, path);
  };
  // A PNG's header holds its width.
  const width = readFileSync('resources/icon.png').readUInt32BE(16);
  cpSync(app, at('opt/dowser'), { recursive: true, verbatimSymlinks: true });
  // GNOME gives a global shortcut only to an app whose menu entry has this name, in reverse-DNS form.
  writeFileSync(at(`usr/share/applications/${manifest.desktopName}`), MENU_ENTRY);
  cpSync('resources/icon.png', at(`usr/share/icons/hicolor/${width}x${width}/apps/dowser.png`));
  cpSync('LICENSE', at('usr/share/doc/dowser/copyright'));
  symlinkSync('/opt/dowser/dowser', at('usr/bin/dowser'));
  writeFileSync(at('DEBIAN/control'), control(bytesIn(app)));
  run('chmod', '-R', 'u=rwX,go=rX', scratch);
  // Chromium's sandbox needs this helper where user namespaces are restricted, as on Ubuntu 24.04.
  chmodSync(at('opt/dowser/chrome-sandbox'), 0o4755);
  run('dpkg-deb', '--root-owner-group', '-Zxz', '-z3', '--build', scratch, deb);
}

/** Makes the Linux packages from electron-builder's folder, and returns their paths. */
export function packageForLinux(scratch: string): string[] {
  const name = `dowser-${manifest.version}-linux-${process.arch}`;
  const app = join('release', name);
  renameSync(
    join('release', process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`),
    app,
  );
  // The models' folder was made for its owner alone.
  run('chmod', '-R', 'u=rwX,go=rX', app);
  run('tar', '--owner=0', '--group=0', '-czf', `${app}.tar.gz`, '-C', 'release', name);

  const deb = join('release', `dowser_${manifest.version}_${DEBIAN_ARCH}.deb`);
  try {
    makeDeb(app, deb, scratch);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall !== 'spawnSync dpkg-deb') throw error;
    console.error('There is no .deb, because dpkg-deb is not installed.');
    return [app, `${app}.tar.gz`];
  }
  return [app, `${app}.tar.gz`, deb];
}
