import type { Readable } from 'node:stream';

/** Not node:readline, which also breaks at U+2028: that is legal inside a JSON string. */
export async function* lines(input: Readable): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of input.setEncoding('utf8')) {
    const [first, ...others] = (chunk as string).split('\n');
    const complete = [partial + first, ...others];
    partial = complete.pop()!;
    yield* complete;
  }
  yield partial;
}
