import { stderr } from './streams.ts';

/** Whether a person is there to be asked. */
export const canAsk = (): boolean => process.stdin.isTTY === true && stderr().isTTY === true;

export async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  stderr().write(`${question} [y/N] `);
  for await (const line of createInterface({ input: process.stdin })) return /^y(?:es)?$/i.test(line.trim());
  return false;
}
