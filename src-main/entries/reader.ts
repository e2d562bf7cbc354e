import { FileReader } from '../ingest/read-files.ts';
import { parentChannel } from '../runtime/parent.ts';
import { emit, serve } from '../runtime/rpc.ts';

// Some parsers remark on damaged files, and a thread's console is the user's terminal or an MCP client's pipe.
console.log = console.warn = console.error = (): void => {};

const parent = parentChannel();
serve(parent, new FileReader((part) => emit(parent, part)));
