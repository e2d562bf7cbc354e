import { cachedTool, handOver } from './tools.ts';

/** SQLite's binding needs Node-API 10, which came with Node 22.14 and 23.6. It crashes an older Node outright. */
export function isNodeTooOld(): boolean {
  return Number(process.versions.napi) < 10;
}

export async function runOnNewerNode(): Promise<number> {
  const node = cachedTool(process.platform === 'win32' ? 'node-24/node.exe' : 'node-24/bin/node');
  if (node && 'getBuiltinModule' in process) return handOver(node, process.argv.slice(1));
  console.error(
    `dowser: Node ${process.versions.node} is too old. It needs 22.14 or a later LTS, from nodejs.org.`,
  );
  return 1;
}
