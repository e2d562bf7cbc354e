// Closes an engine in the middle of an activity. It then has to end by itself, and with no unhandled rejection.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { openEngine } from '../../src-main/engine.ts';

const moment = process.argv[2];
const engine = openEngine({ searchThread: true });
engine.onActivity(() => {});
engine.keepCurrent({ download: false });
const calls = Promise.allSettled([engine.search({ query: 'walrus' }), engine.status()]);
if (moment === 'starting') await setImmediate();
else if (moment === 'watching') await engine.index({ embed: false });
else while (!engine.activity()[moment]) await setTimeout(1);
await engine.close();
await calls;
console.log('closed');
