// Reads seeded files at one size and at ten times that, and fails when a reader's CPU time grows much
// faster than its input: node bench/growth.ts [part of a name]
import { extractNote } from '../src-main/extract/extract.ts';
import { SHAPES } from './growth-shapes.ts';

/** Linear is 10 and quadratic 100. Caches and the collector account for some of the gap. */
const MOST_GROWTH = 30;
/** A shorter time is mostly noise. */
const SHORTEST_MS = 3;

async function cpuMilliseconds(name: string, content: string | Uint8Array): Promise<number> {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  let least = Infinity;
  for (let round = 0; round < 2 && !(least > 2000 && round > 0); round++) {
    const before = process.threadCpuUsage();
    await extractNote(name, bytes);
    const { user, system } = process.threadCpuUsage(before);
    least = Math.min(least, (user + system) / 1000);
  }
  return least;
}

console.log('| File | Larger size, KB | Smaller, ms | Larger, ms | Growth |\n|---|---:|---:|---:|---:|');
for (const [name, count, make] of SHAPES.filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  const larger = make(count);
  const smallMs = await cpuMilliseconds(name, make(count / 10));
  const largeMs = await cpuMilliseconds(name, larger);
  const growth = largeMs / Math.max(smallMs, SHORTEST_MS);
  const figures = [larger.length / 1000, smallMs, largeMs, growth].map((figure) => figure.toFixed(0));
  console.log(`| ${name} | ${figures.join(' | ')}${growth > MOST_GROWTH ? ', too fast' : ''} |`);
  if (growth > MOST_GROWTH) process.exitCode = 1;
}
