// Behind `npm run package`: makes this platform's packages in release/.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'electron-builder';
import { BUNDLED_MODELS } from '../src-main/models/descriptors.ts';
import { defaultModelDir } from '../src-main/settings/locations.ts';
import { builderConfig } from './packaging/builder-config.ts';
import { packageForLinux } from './packaging/linux.ts';
import { bytesIn } from './files.ts';

/** These models and no other, whatever else the cache holds. */
function stageModels(models: string): string {
  for (const { folder, files } of BUNDLED_MODELS) {
    for (const { path } of files) cpSync(join(defaultModelDir(), folder, path), join(models, folder, path));
  }
  return models;
}

process.chdir(join(import.meta.dirname, '..'));
rmSync('release', { recursive: true, force: true });
const scratch = mkdtempSync(join(tmpdir(), 'dowser-package-'));
try {
  const config = builderConfig(
    process.env.ELECTRON_OVERRIDE_DIST_PATH!,
    stageModels(join(scratch, 'models')),
  );
  const made = await build({ config, publish: 'never' });
  if (process.platform === 'linux') made.push(...packageForLinux(join(scratch, 'deb')));
  for (const path of made) console.log(`${(bytesIn(path) / 1e6).toFixed(0).padStart(5)} MB  ${path}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
