import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import * as v from 'valibot';
import { toErrorData } from '../contract/errors.ts';
import { PageSchema, RelatedRequestSchema, SearchRequestSchema } from '../contract/request.ts';
import { validate } from '../contract/validate.ts';
import type { ReadingEngine } from '../sharing/shared-engine.ts';
import { inputSchema } from './input-schema.ts';
import { readLines, ReadRequestSchema } from './read.ts';

const NoArguments = v.strictObject({});
const LinksRequestSchema = v.strictObject({
  ...v.pick(RelatedRequestSchema, ['path', 'part']).entries,
  ...PageSchema.entries,
});
/** A library may have thousands of skipped files, which would flood a model's context. */
const MOST_LISTED = 20;

/** The same JSON goes out as text too, for clients that do not read structured content. */
function result(value: object): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: { ...value } };
}

export function registerTools(server: McpServer, engine: ReadingEngine): void {
  function tool<Schema extends v.GenericSchema>(
    name: string,
    about: { title: string; description: string },
    schema: Schema,
    run: (input: v.InferInput<Schema>, signal: AbortSignal) => Promise<object>,
  ): void {
    const annotations = {
      readOnlyHint: true,
      destructiveHint: false,
      idempotentHint: true,
      openWorldHint: false,
    };
    const config = { ...about, annotations, inputSchema: inputSchema<v.GenericSchema>(schema) };
    server.registerTool(name, config, (input, { mcpReq }) =>
      run(input, mcpReq.signal).then(result, (error) => ({
        ...result({ error: toErrorData(error) }),
        isError: true,
      })),
    );
  }

  tool(
    'search',
    {
      title: 'Search notes',
      description:
        "Finds the user's notes by words and by meaning, best first, each with its path, line and a snippet. " +
        'Pass on both `path` and `part`. `notices` say how the query was read, and may offer a better `query`. ' +
        '`degraded` says why, if only words could be searched. ' +
        'Set `rerank` for a full English question when the first hits are near misses.',
    },
    SearchRequestSchema,
    (request) => engine.search(request),
  );
  tool(
    'ask',
    {
      title: 'Ask the notes',
      description:
        'Answers the question in `query` with a quote from the notes, dated citations and the passages behind them. ' +
        '`kind` is "none" if the notes hold no answer: `sources` are then only the closest notes, and `missedWord` ' +
        'is a word that they lack. `disagree`: the citations conflict, the newest first. ' +
        '`closestOnly`: no model could judge the quote, so check it.',
    },
    SearchRequestSchema,
    (request, signal) => engine.ask(request, { signal }),
  );
  tool(
    'related',
    { title: 'Find related notes', description: 'Finds notes on the same subject as the note at `path`.' },
    RelatedRequestSchema,
    (request) => engine.related(request),
  );
  tool(
    'links',
    {
      title: 'List incoming links',
      description:
        'Lists the notes that link to the note at `path`, newest first, each with the sentence that links.',
    },
    LinksRequestSchema,
    async (input) => {
      const { path, part, ...page } = validate(LinksRequestSchema, input);
      return engine.incomingLinks({ path, part }, page);
    },
  );
  tool(
    'read',
    {
      title: 'Read a note',
      description:
        "Returns an indexed note's properties, the notes inside it (`parts`), and lines or a page of its text, " +
        'PDFs and other documents included. No other file is served.',
    },
    ReadRequestSchema,
    async (input) => {
      const request = validate(ReadRequestSchema, input);
      return readLines(await engine.readNote(request.path, request.part), request);
    },
  );
  tool(
    'status',
    {
      title: 'Show the index',
      description: 'Says which folders and how many notes are indexed, what was skipped, and what is wrong.',
    },
    NoArguments,
    async (input) => {
      validate(NoArguments, input);
      const { skipped, warnings, ...status } = await engine.status();
      return {
        ...status,
        skipped: skipped.slice(0, MOST_LISTED),
        totalSkipped: skipped.length,
        warnings: warnings.slice(0, MOST_LISTED),
        totalWarnings: warnings.length,
        activity: await engine.activity(),
      };
    },
  );
}
