import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Why ONNX Runtime did not load. It is kept on disk, so that `status` knows without starting a model. */
export class RuntimeFailure {
  private readonly dataDir: string;
  private readonly path: string;

  constructor(dataDir: string) {
    this.dataDir = dataDir;
    this.path = join(dataDir, 'model-failure.txt');
  }

  read(): string | null {
    return existsSync(this.path) ? readFileSync(this.path, 'utf8') : null;
  }

  record(message: string): void {
    if (existsSync(this.dataDir)) writeFileSync(this.path, message, { mode: 0o600 });
  }

  /** Lets the runtime be tried again. */
  forget(): void {
    rmSync(this.path, { force: true });
  }
}

/** Why ONNX Runtime could not be loaded, from the loader's message. On Windows that names no cause. */
export function whyRuntimeFails(message: string, system = `${process.platform} ${process.arch}`): string {
  if (system === 'darwin x64') return 'it has no build for Intel Macs';
  if (message.startsWith('Cannot find module')) return `it has no build for ${system}`;
  if (system.startsWith('win32')) return 'it needs the latest Microsoft Visual C++ Redistributable';
  if (/built for macOS|Symbol not found/.test(message)) return 'it needs macOS 14 or later';
  if (/GLIBC|ld-linux/.test(message)) return 'it needs a Linux with glibc 2.28 or later';
  return message.split('\n')[0];
}
