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
