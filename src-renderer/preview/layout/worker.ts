import type { NoteAddress } from '../../../src-main/contract/note.ts';
import type { Preview } from '../../../src-main/contract/reading.ts';
import { layOut } from './lay-out.ts';

/** Only the page can call the main process. Its answer comes back on the port that goes with the question. */
function linked(from: NoteAddress, target: string): Promise<Preview | null> {
  const { port1, port2 } = new MessageChannel();
  postMessage([{ path: from.path, part: from.part }, target], { transfer: [port2] });
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
}

addEventListener('message', ({ data }: MessageEvent<Preview>) =>
  layOut(data, linked).then((laidOut) => postMessage(laidOut), reportError),
);
