import { DowserError, toErrorData } from '../contract/errors.ts';
import type { SearchRequest } from '../contract/request.ts';
import { lines } from '../runtime/lines.ts';
import { printJson } from './terminal.ts';

export function parseJson(text: string, subject: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new DowserError('invalid-request', `${subject} is not JSON: ${(error as Error).message}`);
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whatever has the wrong shape is passed on as it is, for the engine to refuse. */
function withDefaults(request: unknown, defaults: SearchRequest): unknown {
  if (!isRecord(request)) return request;
  const { weights = {} } = request;
  return {
    ...defaults,
    ...request,
    weights: isRecord(weights) ? { ...defaults.weights, ...weights } : weights,
  };
}

/** Answers each line of stdin with a line on stdout. A bad request gets an error, and the batch goes on. */
export async function runBatch(
  defaults: SearchRequest,
  answer: (request: SearchRequest) => Promise<unknown>,
): Promise<void> {
  for await (const line of lines(process.stdin)) {
    if (line.trim() === '') continue;
    try {
      await printJson(await answer(withDefaults(parseJson(line, 'the request'), defaults) as SearchRequest));
    } catch (error) {
      await printJson({ error: toErrorData(error) });
    }
  }
}
