import * as v from 'valibot';

/** Fields of an export. One that is missing or odd costs only itself. */
export const Words = v.fallback(v.string(), '');
export const Time = v.fallback(v.nullable(v.number()), null);
export const Switch = v.fallback(v.boolean(), false);

/** The items of a list that fit the schema. */
export function itemsOf<Schema extends v.GenericSchema>(
  schema: Schema,
  list: unknown,
): v.InferOutput<Schema>[] {
  return (Array.isArray(list) ? list : []).flatMap((item) => {
    const parsed = v.safeParse(schema, item);
    return parsed.success ? [parsed.output] : [];
  });
}

export const List = v.optional(v.unknown());
