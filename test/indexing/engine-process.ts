// An engine in a process of its own, for tests of several processes or of one with fewer rights.
import { openEngine } from '../../src-main/engine.ts';
import { parentChannel } from '../../src-main/runtime/parent.ts';
import { serve } from '../../src-main/runtime/rpc.ts';

const engine = openEngine({ searchThread: true });
serve(parentChannel(), engine);
