import { workerData } from 'node:worker_threads';
import { Indexer } from '../ingest/indexer.ts';
import { parentChannel } from '../runtime/parent.ts';
import { emit, serve } from '../runtime/rpc.ts';

const parent = parentChannel();
serve(parent, new Indexer(workerData as string, () => emit(parent, 'work')));
