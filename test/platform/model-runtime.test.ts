import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addVisualCRuntime } from '../../scripts/packaging/windows.ts';
import { whyRuntimeFails } from '../../src-main/models/runtime-failure.ts';
import { testHome } from '../cli/dowser.ts';

const WINDOWS_BINARIES = join(import.meta.dirname, '../../out/bin/napi-v6/win32/x64');
const RUNTIME = ['msvcp140', 'msvcp140_1', 'msvcp140_atomic_wait', 'vcruntime140', 'vcruntime140_1'];

/** ONNX Runtime's real binaries for Windows, and an imitated System32. */
function onWindows(libraries) {
  const home = testHome(Object.fromEntries(libraries.map((name) => [`System32/${name}.dll`, name])));
  cpSync(WINDOWS_BINARIES, home.path('app/bin'), { recursive: true });
  addVisualCRuntime(home.path('app'), home.path('System32'));
  return readdirSync(home.path('app/bin')).filter((name) => !name.startsWith('onnxruntime'));
}

test('on Windows, ONNX Runtime is packaged with just the Visual C++ libraries that it imports', () => {
  expect(onWindows([...RUNTIME, 'msvcp140_2'])).toEqual(RUNTIME.map((name) => `${name}.dll`));
});

test('packaging fails on a Windows that lacks one of them', () => {
  expect(() => onWindows(RUNTIME.slice(1))).toThrow(/needs msvcp140\.dll.*Redistributable/);
});

test.each([
  ['darwin x64', "Cannot find module '../bin/napi-v6/darwin/x64/onnxruntime_binding.node'", /Intel Macs/],
  ['linux riscv64', "Cannot find module '../bin/napi-v6/linux/riscv64/x.node'", /no build for linux riscv64/],
  ['win32 x64', 'The specified module could not be found.\r\nC:\\Dowser\\x.node', /Visual C\+\+/],
  ['darwin arm64', 'dlopen(x.node): (built for macOS 14.0 which is newer than running OS)', /macOS 14/],
  ['linux x64', "libm.so.6: version `GLIBC_2.27' not found", /glibc/],
  ['linux x64', 'libonnxruntime.so.1: file too short\n  at dlopen', /file too short$/],
])('on %s, "%s" is put in words that say what to do', (system, message, why) => {
  expect(whyRuntimeFails(message, system)).toMatch(why);
});
