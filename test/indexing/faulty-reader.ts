// The real reader, except that a file's or a part's name can make it go wrong as a parser might.
import { basename } from 'node:path';
import { FileReader } from '../../src-main/ingest/read-files.ts';
import { parentChannel } from '../../src-main/runtime/parent.ts';
import { emit, serve } from '../../src-main/runtime/rpc.ts';

function hoard(make) {
  for (const kept = []; ;) kept.push(make());
}

const FAULTS = {
  hangs: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  exits: () => process.exit(1),
  throws: () => new Promise(() => setImmediate(() => JSON.parse('{'))),
  unloadable: () => import(`${import.meta.dirname}/no-such-parser.ts`),
  heap: () => hoard(() => Array.from({ length: 10_000 }, Math.random)),
  buffers: () => hoard(() => Buffer.alloc(2 ** 20, 1)),
};

const goWrong = (path) => FAULTS[basename(path).split('.')[0]]?.();

class FaultyReader extends FileReader {
  async *documentsOf(file) {
    if (!file.refusal) await goWrong(file.path);
    for await (const found of super.documentsOf(file)) {
      if (found.part && !found.skipped) await goWrong(found.part);
      yield found;
    }
  }
}

const parent = parentChannel();
serve(parent, new FaultyReader((part) => emit(parent, part)));
