import { workerData } from 'node:worker_threads';
import { cacheCompiledCode } from '../runtime/code-cache.ts';
import { parentChannel } from '../runtime/parent.ts';
import { emit, serve } from '../runtime/rpc.ts';

cacheCompiledCode();
const parent = parentChannel();
void import('../ingest/indexer.ts').then(({ Indexer }) =>
  serve(parent, new Indexer(workerData as string, () => emit(parent, 'work'))),
);
