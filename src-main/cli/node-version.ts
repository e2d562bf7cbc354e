import { cachedTool, handOver } from './tools.ts';

const MAJOR = 26;

/** The packaged command is Electron run as Node, and has whichever version Electron brings. */
export function isNodeTooOld(): boolean {
  return !process.versions.electron && parseInt(process.versions.node) < MAJOR;
}

export async function runOnNewerNode(): Promise<number> {
  const node = cachedTool(`node-${MAJOR}/${process.platform === 'win32' ? 'node.exe' : 'bin/node'}`);
  if (node) return handOver(node, process.argv.slice(1));
  console.error(
    `dowser: Node ${process.versions.node} is too old. It needs ${MAJOR} or later, from nodejs.org.`,
  );
  return 1;
}
