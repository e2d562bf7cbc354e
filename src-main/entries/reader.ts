import { cacheCompiledCode } from '../runtime/code-cache.ts';
import { parentChannel } from '../runtime/parent.ts';
import { emit, serve } from '../runtime/rpc.ts';

// Some parsers remark on damaged files, and a thread's console is the user's terminal or an MCP client's pipe.
console.log = console.warn = console.error = (): void => {};

cacheCompiledCode();
const parent = parentChannel();
void import('../ingest/read-files.ts').then(({ FileReader }) =>
  serve(parent, new FileReader((part) => emit(parent, part))),
);
