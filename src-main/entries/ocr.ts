import { Recogniser } from '../ocr/recogniser.ts';
import { parentChannel } from '../runtime/parent.ts';
import { serve } from '../runtime/rpc.ts';

// Ctrl-C reaches the whole process group. The parent decides when this process ends.
process.on('SIGINT', () => {});
serve(parentChannel(), new Recogniser());
