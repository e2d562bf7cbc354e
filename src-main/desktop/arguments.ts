import * as v from 'valibot';
import { Text, wholeNumberBetween } from '../contract/validate.ts';

/** For each call, a schema for each of its arguments. */
export type Arguments<Api> = Record<keyof Api, v.GenericSchema[]>;

export const Count = wholeNumberBetween(1, Number.MAX_SAFE_INTEGER);

/** Other fields are dropped, so a hit or a place serves as its own address. */
export const Address = v.object({ path: Text, part: v.nullable(Text) }, 'must name a note');
