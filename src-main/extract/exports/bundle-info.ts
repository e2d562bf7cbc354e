import * as v from 'valibot';
import type { Content } from '../containers/content.ts';
import { Time, Words } from './fields.ts';

const LARGEST_BYTES = 4 * 2 ** 20;
const BearInfo = v.object({ creationDate: Words, trashed: Time, encrypted: Time });
const Info = v.pipe(v.string(), v.parseJson(), v.object({ 'net.shinyfrog.bear': BearInfo }));

/** What Bear says of a note in its TextBundle's info.json. Other apps say nothing there that is worth a search. */
export async function bearInfo(
  info: Content | undefined,
): Promise<v.InferOutput<typeof BearInfo> | undefined> {
  if (!info || info.size > LARGEST_BYTES) return undefined;
  const parsed = v.safeParse(Info, (await info.bytes()).toString());
  return parsed.success ? parsed.output['net.shinyfrog.bear'] : undefined;
}
