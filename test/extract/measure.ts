// Prints the CPU time that reading takes: node test/extract/measure.ts <file or folder>...
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { extractNote } from '../../src-main/extract/extract.ts';
import { formatOf } from '../../src-main/extract/formats.ts';

const paths = process.argv
  .slice(2)
  .flatMap((root) =>
    statSync(root).isFile() ? root : readdirSync(root, { recursive: true }).map((path) => join(root, path)),
  )
  .filter((path) => formatOf(path) && statSync(path).isFile());
const files = paths.map((path) => [path, readFileSync(path)]);
const megabytes = files.reduce((sum, [, bytes]) => sum + bytes.length, 0) / 1e6;

// The first pass also loads the readers and pays for compiling them.
for (const pass of ['first', 'second']) {
  const before = process.cpuUsage();
  let refused = 0;
  for (const [path, bytes] of files) await extractNote(path, bytes).catch(() => refused++);
  const { user, system } = process.cpuUsage(before);
  const seconds = ((user + system) / 1e6).toFixed(2);
  console.log(
    `${pass} pass: ${files.length} files, ${megabytes.toFixed(1)} MB, ${refused} refused, ${seconds} s`,
  );
}
