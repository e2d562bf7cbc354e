import * as v from 'valibot';
import { Text } from './validate.ts';

function isLoopbackUrl(text: string): boolean {
  const url = URL.parse(text);
  return (
    url !== null && /^https?:$/.test(url.protocol) && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)
  );
}

export const AnswerServerSchema = v.strictObject({
  url: v.pipe(Text, v.check(isLoopbackUrl, 'must be on this computer, such as http://127.0.0.1:11434/v1')),
  model: v.pipe(Text, v.nonEmpty('must name a model')),
});
export type AnswerServer = v.InferOutput<typeof AnswerServerSchema>;
