import { readFiles } from '../ingest/read-files.ts';
import { parentChannel } from '../runtime/parent.ts';
import { serve } from '../runtime/rpc.ts';

serve(parentChannel(), { readFiles });
