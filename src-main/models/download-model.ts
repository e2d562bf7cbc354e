import type { ModelSource } from './descriptors.ts';
import { downloadFiles } from './download.ts';
import type { ModelFiles } from './model-files.ts';

/** Fetches a model from the hub, or from the mirror that HF_ENDPOINT names. */
export function downloadModel(
  modelFiles: ModelFiles,
  { folder, files, revision }: ModelSource,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const baseUrl = `${hub}/${folder}/resolve/${revision}`;
  const makeStandIn = async (weights: string): Promise<Uint8Array> =>
    (await import('./convert/bert.ts')).convertBert(weights);
  return downloadFiles(
    modelFiles,
    { name: 'The model', folder, files, baseUrl, makeStandIn },
    signal,
    onProgress,
  );
}
