// The real reader, except that a file's name can make it go wrong as a parser might.
import { basename } from 'node:path';
import { readFiles } from '../../src-main/ingest/read-files.ts';
import { parentChannel } from '../../src-main/runtime/parent.ts';
import { serve } from '../../src-main/runtime/rpc.ts';

function hoard(make) {
  for (const kept = []; ;) kept.push(make());
}

const FAULTS = {
  hangs: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  exits: () => process.exit(1),
  throws: () => new Promise(() => setImmediate(() => JSON.parse('{'))),
  heap: () => hoard(() => Array.from({ length: 10_000 }, Math.random)),
  buffers: () => hoard(() => Buffer.alloc(2 ** 20, 1)),
};

serve(parentChannel(), {
  async readFiles(files, analyse) {
    for (const { path, refusal } of files) if (!refusal) await FAULTS[basename(path).split('.')[0]]?.();
    return readFiles(files, analyse);
  },
});
