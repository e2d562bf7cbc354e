import { workerData } from 'node:worker_threads';
import { cacheCompiledCode } from '../runtime/code-cache.ts';
import { parentChannel } from '../runtime/parent.ts';
import { serve } from '../runtime/rpc.ts';

cacheCompiledCode();
void import('../search/searcher.ts').then(({ Searcher }) =>
  serve(parentChannel(), new Searcher(...(workerData as ConstructorParameters<typeof Searcher>))),
);
