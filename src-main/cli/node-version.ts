import manifest from '../../package.json' with { type: 'json' };
import { cachedTool, handOver } from './tools.ts';

const OLDEST = manifest.engines.node.replace('>=', '');

export function isNodeTooOld(version: string): boolean {
  const [[major, minor], [oldestMajor, oldestMinor]] = [version, OLDEST].map((text) =>
    text.split('.').map(Number),
  );
  return major === oldestMajor ? minor < oldestMinor : major < oldestMajor;
}

/** SQLite's binding crashes an older Node outright, so the command moves to a newer one or stops here. */
export async function runOnNewerNode(): Promise<number> {
  const node = cachedTool(process.platform === 'win32' ? 'node-24/node.exe' : 'node-24/bin/node');
  if (node) return handOver(node, process.argv.slice(1));
  console.error(`dowser: needs Node ${OLDEST} or later, and this is ${process.version}. See nodejs.org.`);
  return 1;
}
