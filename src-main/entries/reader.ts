import { readFiles } from '../indexing/read-files.ts';
import { parentChannel } from '../runtime/children.ts';
import { serve } from '../runtime/rpc.ts';

serve(parentChannel(), { readFiles });
