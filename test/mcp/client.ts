import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI } from '../cli/dowser.ts';

/** The SDK's own client, on a `dowser mcp` of its own. */
export async function connect(env, [command, ...args] = [process.execPath, CLI]) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command, args: [...args, 'mcp'], env }));
  const call = async (name, input = {}) =>
    (await client.callTool({ name, arguments: input })).structuredContent;
  return { client, call };
}
