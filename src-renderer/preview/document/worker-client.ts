import type { Preview } from '../../../src-main/contract/desktop.ts';
import type { LaidOut } from './sections.ts';

let worker: Worker | undefined;
let abandon: (() => void) | undefined;

/** Parses a note away from the page's thread. A newer call ends the one under way, however long its note. */
export function layOut(preview: Preview): Promise<LaidOut> {
  abandon?.();
  const mine = (worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  return new Promise((resolve, reject) => {
    const fail = () => {
      mine.terminate();
      worker = abandon = undefined;
      reject(new Error('The note could not be laid out.'));
    };
    abandon = mine.onerror = fail;
    mine.onmessage = ({ data }: MessageEvent<LaidOut>) => {
      abandon = undefined;
      resolve(data);
    };
    mine.postMessage(preview);
  });
}
