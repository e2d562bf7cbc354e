import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { testHome } from '../cli/dowser.ts';

const OLD_NODE = `Object.defineProperty(process.versions, 'node', { value: '20.0.0' });`;
const LDD = `[ -e "$HOME/installed" ] || echo '  libnss3.so => not found'`;
const APT_GET = `if [ "$1" = install ]; then echo "$@" > "$HOME/installed"; fi; echo apt`;

/** Calls one step of the set-up on a pretend machine, whose only programs are these shell scripts. */
function onMachine(programs, pretence, module, call) {
  const scripts = Object.entries(programs).map(([name, script]) => [`bin/${name}`, `#!/bin/sh\n${script}\n`]);
  const { notes: home } = testHome(Object.fromEntries(scripts));
  for (const [path] of scripts) chmodSync(join(home, path), 0o755);
  const url = new URL(`../../scripts/setup/${module}.js`, import.meta.url);
  const code = `${pretence} const setup = await import('${url}'); console.log(setup.${call});`;
  const env = { HOME: home, PATH: join(home, 'bin') };
  return {
    home,
    ...spawnSync(process.execPath, ['--input-type=module', '-e', code], { env, encoding: 'utf8' }),
  };
}

describe.runIf(process.platform === 'linux')('the set-up script', () => {
  test('names the Node it needs when it has no way to get it', () => {
    expect(onMachine({}, OLD_NODE, 'node', 'ensureNode()').stderr).toMatch(/needs Node 26.*micromamba/);
  });

  test('keeps nothing of a download that failed', () => {
    const micromamba = `[ "$1" = --version ] && echo 2`;
    const { home, stderr } = onMachine({ micromamba }, OLD_NODE, 'node', 'ensureNode()');
    expect(stderr).toMatch(/Could not get Node from conda-forge/);
    expect(readdirSync(join(home, '.cache/dowser-tools'))).toEqual([]);
  });

  const withoutLibraries = (uid) =>
    onMachine(
      { ldd: LDD, 'apt-get': APT_GET },
      `process.getuid = () => ${uid};`,
      'system',
      `ensureSystemLibraries('.')`,
    );

  test('installs missing libraries as root', () => {
    const { home, status } = withoutLibraries(0);
    expect(status).toBe(0);
    expect(readFileSync(join(home, 'installed'), 'utf8')).toContain('libnss3');
  });

  test('gives anyone else the one command that does', () => {
    const { home, stderr } = withoutLibraries(1000);
    expect(stderr).toMatch(/sudo apt-get install .*libnss3/);
    expect(existsSync(join(home, 'installed'))).toBe(false);
  });
});
