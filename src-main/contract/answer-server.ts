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
  apiKey: v.optional(v.pipe(Text, v.regex(/^[!-~]+$/, 'must be letters, digits and signs, with no space'))),
});
export type AnswerServer = v.InferOutput<typeof AnswerServerSchema>;

/** What may be shown of a server. */
export function withoutKey({ url, model, apiKey }: AnswerServer): {
  url: string;
  model: string;
  hasKey?: true;
} {
  return apiKey === undefined ? { url, model } : { url, model, hasKey: true };
}

/** A key is for the server that it was given for, and goes to no other. */
export function keyFor(url: string, saved: AnswerServer | null): string | undefined {
  return saved && URL.parse(url)?.origin === new URL(saved.url).origin ? saved.apiKey : undefined;
}
