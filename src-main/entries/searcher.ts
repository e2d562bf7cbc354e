import { workerData } from 'node:worker_threads';
import { parentChannel } from '../runtime/parent.ts';
import { serve } from '../runtime/rpc.ts';
import { Searcher } from '../search/searcher.ts';

serve(parentChannel(), new Searcher(...(workerData as ConstructorParameters<typeof Searcher>)));
