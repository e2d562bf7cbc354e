import { CFB, type FullProperties, read, set_cptable } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { needsPassword } from '../reasons.ts';
import { checkSectorChains } from './sector-chains.ts';
import type { Summary } from './summary.ts';

set_cptable(codePages);

function containerOf(file: Buffer): unknown {
  checkSectorChains(file);
  return CFB.read(file, { type: 'buffer' });
}

/** The streams of the container that Office used until 2007, by name. */
export function streamsOf(file: Buffer): (name: string) => Buffer | undefined {
  const container = containerOf(file);
  const stream = (name: string): Buffer | undefined => {
    const found = CFB.find(container, `/${name}`) as { content?: Uint8Array } | null;
    return found?.content && Buffer.from(found.content);
  };
  // A newer document with a password is wrapped in the same container.
  if (stream('EncryptedPackage')) throw needsPassword();
  return stream;
}

/** The same streams under a sound directory: the Outlook library never returns from a damaged one. */
export function rewritten(file: Buffer): Buffer {
  return CFB.write(containerOf(file), { type: 'buffer' }) as Buffer;
}

export function summaryFrom({ Title, Author, CreatedDate }: FullProperties = {}): Summary {
  return { title: Title, author: Author, created: CreatedDate && new Date(CreatedDate).toJSON() };
}

/** Word and PowerPoint keep their summary as Excel does. A damaged one does not cost the text. */
export function summaryOf(file: Buffer): Summary {
  try {
    return summaryFrom(read(file, { bookProps: true }).Props);
  } catch {
    return {};
  }
}
