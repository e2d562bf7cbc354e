import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { NoteAddress } from '../contract/note.ts';
import { openParts } from '../extract/containers/open-parts.ts';
import { sha256Of } from '../models/pinned-files.ts';
import type { Content } from './decode/content.ts';

export interface ScanAddress extends NoteAddress {
  contentHash: string;
  /** The parts of the file that will be asked for next, so that one pass through a mailbox finds them all. */
  laterParts: string[];
}

function stampOf(path: string): string {
  const { size, ctimeMs } = statSync(path);
  return `${size} ${ctimeMs}`;
}

/** Finds the bytes that the index knows by their hash, and keeps the last at hand for its next page. */
export class ScanFiles {
  private last: { key: string; content: Content | null } | undefined;
  private pass: { path: string; parts: ReturnType<typeof openParts> } | undefined;

  /** Null if the file has gone or changed since it was indexed. */
  async open(scan: ScanAddress): Promise<Content | null> {
    const { path, part, contentHash } = scan;
    try {
      const key = [path, part, contentHash, stampOf(path)].join('\0');
      if (this.last?.key !== key) {
        this.last = undefined;
        const content = part === null ? path : await this.part(scan, part);
        const found =
          typeof content === 'string' ? await sha256Of(content) : content && hash('sha256', content);
        this.last = { key, content: found === contentHash ? content : null };
      }
      return this.last.content;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).syscall) return null;
      throw error;
    }
  }

  private async part({ path, laterParts }: ScanAddress, part: string): Promise<Uint8Array | null> {
    const onward = this.pass?.path === path ? await this.readOn(part) : null;
    if (onward) return onward;
    await this.pass?.parts.return(undefined);
    this.pass = { path, parts: openParts(path, [part, ...laterParts]) };
    return this.readOn(part);
  }

  private async readOn(part: string): Promise<Uint8Array | null> {
    for (;;) {
      const { done, value } = await this.pass!.parts.next();
      if (done) return null;
      if (value.part === part) return value.bytes;
    }
  }
}
