import { expect, onTestFinished } from 'vitest';
import type { Child, SpawnProcess } from '../../src-main/runtime/channel.ts';
import { forkProcess } from '../../src-main/runtime/children.ts';
import type { PageJob } from '../../src-main/ocr/page-queue.ts';
import { noModelDir } from '../support/model.ts';
import { createVault, type Files, type Vault } from '../support/vault.ts';

/** OCR has the lowest priority, so it waits for whatever else the machine is doing. */
export const PATIENCE_MS = 240_000;

export const eventually = <T>(look: () => T) => expect.poll(look, { timeout: PATIENCE_MS, interval: 20 });

export interface OcrSpy {
  /** Each page that was sent to be read, as its file's name and its number. */
  pages: string[];
  spawnProcess: SpawnProcess;
}

/** Starts the real processes, and keeps a record of the pages that they are sent. */
export function ocrSpy(onPage: (child: Child, count: number) => void = () => {}): OcrSpy {
  const pages: string[] = [];
  return {
    pages,
    spawnProcess(script, env) {
      const child = forkProcess(script, env);
      return {
        ...child,
        send(message) {
          const { method, args } = message as { method: string; args: PageJob[] };
          if (method === 'readPage')
            onPage(child, pages.push(`${args[0].path.split(/[\\/]/).at(-1)} ${args[0].page}`));
          child.send(message);
        },
      };
    },
  };
}

/** With no model to be had, so that the only slow stage is OCR. It lasts for the running test. */
export async function vaultWithScans(files: Files, spy: OcrSpy): Promise<Vault> {
  const vault = createVault(files, { modelDir: noModelDir, spawnProcess: spy.spawnProcess });
  onTestFinished(() => vault.dispose());
  await vault.engine.updateSettings({ offline: true });
  await vault.engine.addFolders([vault.notes]);
  return vault;
}
