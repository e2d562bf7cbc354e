import { ModelRunner } from '../models/runner.ts';
import { cacheCompiledCode } from '../runtime/code-cache.ts';
import { parentChannel } from '../runtime/parent.ts';
import { serve } from '../runtime/rpc.ts';

// Ctrl-C reaches the whole process group. The parent decides when this process ends.
process.on('SIGINT', () => {});
cacheCompiledCode();
serve(parentChannel(), new ModelRunner());
