import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, root, run, say, SetupError } from './command.js';

const BUILD_INPUTS = [
  'src-main',
  'src-renderer',
  'resources',
  'scripts',
  'electron.vite.config.ts',
  'package.json',
];

/** The command that runs a package's program, named `package` or `package:program`. */
export function tool(name, ...args) {
  const [packageName, program = packageName] = name.split(':');
  const folder = join(root, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return [process.execPath, join(folder, bin[program] ?? bin), ...args];
}

function fingerprint(paths) {
  const hash = createHash('sha256');
  const add = (path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (stats?.isFile()) hash.update(path).update(readFileSync(join(root, path)));
    if (!stats?.isDirectory()) return;
    for (const name of readdirSync(join(root, path)).sort()) add(`${path}/${name}`);
  };
  paths.forEach(add);
  return hash.digest('hex');
}

/** Runs the step unless the stamp file shows that it has been run on the same inputs. */
function whenChanged(stamp, inputs, step, force = false) {
  const file = join(root, stamp);
  const current = fingerprint(inputs);
  if (!force && existsSync(file) && readFileSync(file, 'utf8') === current) return;
  step();
  writeFileSync(file, current);
}

export function ensurePackages() {
  whenChanged('node_modules/.stamp', ['package-lock.json'], () => {
    say('Installing packages');
    const npm = process.env.npm_execpath?.endsWith('npm-cli.js')
      ? [process.execPath, process.env.npm_execpath]
      : ['npm'];
    const flags = ['--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
    if (!attempt([...npm, 'install', ...flags])) throw new SetupError('Could not install the npm packages.');
  });
}

export function ensureBuild({ force = false } = {}) {
  const build = () => {
    say('Building');
    run(tool('electron-vite', 'build', '--logLevel', 'warn'));
  };
  whenChanged('out/.stamp', [...BUILD_INPUTS, 'package-lock.json'], build, force);
}
