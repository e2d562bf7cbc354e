import type { NoteAddress } from '../../../src-main/contract/note.ts';
import type { Preview } from '../../../src-main/contract/reading.ts';
import { api } from '../../shared/api.ts';
import type { NoteLayout } from './lay-out.ts';

async function linked(from: NoteAddress, target: string): Promise<Preview | null> {
  const note = await api.resolveLink(from, target);
  return note && api.preview(note.path, 1, note.part);
}

/** Parses notes away from the page's thread. A newer call ends the one under way, however long its note. */
export class LayoutWorker {
  #worker: Worker | undefined;
  #reject: ((error: Error) => void) | undefined;

  start(): Worker {
    return (this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  }

  stop(): void {
    this.#worker?.terminate();
    this.#reject?.(new Error('The note could not be laid out.'));
    this.#worker = this.#reject = undefined;
  }

  layOut(preview: Preview): Promise<NoteLayout> {
    if (this.#reject) this.stop();
    const worker = this.start();
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      worker.onerror = () => this.stop();
      worker.onmessage = async ({ data, ports: [port] }) => {
        if (port) return port.postMessage(await linked(data[0], data[1]).catch(() => null));
        this.#reject = undefined;
        resolve(data);
      };
      worker.postMessage(preview);
    });
  }
}
