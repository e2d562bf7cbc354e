import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import { READ_LIMITS } from './read.ts';

/** What each field means, for the model that fills it in. Types and ranges come from the contract. */
const FIELDS: Record<string, string> = {
  query:
    'Words or a whole question; no word is required. Also "a phrase", -excluded, "a" OR "b", a AND b, prefix*, and the ' +
    'filters tag:x, path:x, title:x, ext:pdf, links:"Note name", task:open, task:done, date:2024-03, after:yesterday, ' +
    'before:"last year", and for properties [key], [key:value] and [key:>=7]. Filters alone list notes, newest first.',
  vector: "An embedding by the model in use, which stands in for the query's. Rarely needed.",
  mode: 'hybrid (the default), fts for words only, or vector for meaning only.',
  correct: 'False searches for misspelt words as typed.',
  limit: 'The most notes to return.',
  offset: 'How many of the first notes to pass over. The response has the `total`.',
  dates: 'False takes a date in the free text, such as "last week", as words only.',
  rerank:
    'Let a more careful model have a say in the order of the leading notes. English only, and about a second. ' +
    'Worth it for a full question over long notes or chats, when the first hits are near misses.',
  sort: 'Order the matches by this instead of by score.',
  by: '"date", or the key of a property.',
  part: 'The note inside that file, as in a hit; null or left out for the whole file.',
  refs: 'Return only paths and scores.',
  explain: 'Add the parts of each score.',
  passages: 'How many passages to return of each note.',
  weights: 'score = relevance * match + recency * freshness + importance * importance of the note.',
  alpha: 'The share of words in the match; the rest is meaning. Left out, it is chosen for the query.',
  halfLifeDays: 'The age at which freshness has halved.',
  path: 'The absolute path of an indexed note, as in a hit.',
  page: 'One page of a PDF or the like, counted from 1, in place of lines.',
  startLine: 'The first line, counted from 1.',
  endLine: `The last line. A call returns at most ${READ_LIMITS.lines} lines, and then says what is \`next\`.`,
  startColumn: 'Only to go on within a very long line, as `next` says.',
};

function describe(schema: JsonSchema): JsonSchema {
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if (typeof field === 'object')
      Object.assign(describe(field), name in FIELDS && { description: FIELDS[name] });
  }
  return schema;
}

/** Shows the client a schema but leaves the checking to the engine, so that every door refuses in the same words. */
export function inputSchema<Schema extends v.GenericSchema>(
  schema: Schema,
): StandardSchemaWithJSON<v.InferInput<Schema>> {
  const json = { ...describe(toJsonSchema(schema, { target: 'draft-2020-12', errorMode: 'ignore' })) };
  return {
    '~standard': {
      version: 1,
      vendor: 'dowser',
      validate: (value) => ({ value: value as v.InferInput<Schema> }),
      jsonSchema: { input: () => json, output: () => json },
    },
  };
}
