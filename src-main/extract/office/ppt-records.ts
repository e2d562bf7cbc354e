import { needsPassword } from '../reasons.ts';

/** The records of a PowerPoint 97 file that lead to text, as [MS-PPT] numbers them. */
export const RECORD = {
  slide: 0x03ef,
  slideReference: 0x03f3,
  textHeader: 0x0f9f,
  wideText: 0x0fa0,
  narrowText: 0x0fa8,
  string: 0x0fba,
  slideList: 0x0ff0,
  extensions: 0x138b,
  comment: 0x2ee0,
} as const;

const HEADER_BYTES = 8;
const ENCRYPTED_TOKEN = 0xf3d1c4df;

export interface PptRecord {
  type: number;
  /** Tells apart records of one type. */
  instance: number;
  holdsRecords: boolean;
  data: Buffer;
}

function recordAt(stream: Buffer, offset: number): PptRecord {
  const [options, type] = [stream.readUInt16LE(offset), stream.readUInt16LE(offset + 2)];
  const start = offset + HEADER_BYTES;
  return {
    type,
    instance: options >> 4,
    holdsRecords: (options & 0xf) === 0xf || type === RECORD.extensions,
    data: stream.subarray(start, start + stream.readUInt32LE(offset + 4)),
  };
}

export function* childrenOf({ data }: PptRecord): Generator<PptRecord> {
  for (let offset = 0; offset + HEADER_BYTES <= data.length;) {
    const child = recordAt(data, offset);
    yield child;
    offset += HEADER_BYTES + child.data.length;
  }
}

export interface Presentation {
  document: PptRecord;
  /** A slide or a page of notes, by the id that the document's lists give it. */
  object(id: number): PptRecord | undefined;
}

/** A quick save appends what changed and leaves the old slides in the file, so only its directories tell what counts. */
export function presentationOf(currentUser: Buffer, stream: Buffer): Presentation {
  if (currentUser.readUInt32LE(12) === ENCRYPTED_TOKEN) throw needsPassword();
  const offsets = new Map<number, number>();
  const newest = currentUser.readUInt32LE(16);
  // From the newest save back to the first, each of which lies before the one after it.
  for (let at = newest, later = Infinity; at > 0 && at < later;) {
    const save = recordAt(stream, at).data;
    const directory = recordAt(stream, save.readUInt32LE(12)).data;
    for (let position = 0; position < directory.length;) {
      const run = directory.readUInt32LE(position);
      position += 4;
      for (let id = run & 0xfffff, left = run >>> 20; left > 0; id++, left--, position += 4) {
        if (!offsets.has(id)) offsets.set(id, directory.readUInt32LE(position));
      }
    }
    [at, later] = [save.readUInt32LE(8), at];
  }

  const object = (id: number): PptRecord | undefined => {
    const offset = offsets.get(id);
    return offset === undefined ? undefined : recordAt(stream, offset);
  };
  const document = object(recordAt(stream, newest).data.readUInt32LE(16));
  if (!document) throw new Error('No document record');
  return { document, object };
}
