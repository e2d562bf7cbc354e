import { createReadStream } from 'node:fs';
import { Option } from 'commander';
import type { EngineApi } from '../../contract/engine-api.ts';
import { DowserError } from '../../contract/errors.ts';
import { DEFAULTS, type SearchRequest } from '../../contract/request.ts';
import type { HitRef, SearchResponse } from '../../contract/response.ts';
import { type AnswerServer, AnswerServerSchema } from '../../contract/answer-server.ts';
import { validate } from '../../contract/validate.ts';
import { type Context, withEngine } from '../action.ts';
import { parseJson, runBatch } from '../batch.ts';
import type { DowserCommand } from '../command.ts';
import { type RankingFlags, rankingOptions, rankingRequest } from '../ranking-flags.ts';
import { renderHits, renderSources, searchNotices } from '../render/hits.ts';
import { write } from '../streams.ts';
import { notify, printJson, safeLines } from '../terminal.ts';
import { absolute } from './indexing.ts';

interface SearchFlags extends RankingFlags {
  mode?: string;
  correct: boolean;
  vector?: string;
  batch?: boolean;
}

interface AskFlags extends SearchFlags {
  server?: string;
  model?: string;
  quoted?: boolean;
}

async function readVector(file: string): Promise<number[]> {
  const { text } = await import('node:stream/consumers');
  const json = await text(file === '-' ? process.stdin : createReadStream(file)).catch((error: Error) => {
    throw new DowserError('invalid-request', `--vector cannot be read: ${error.message}`);
  });
  return parseJson(json, '--vector') as number[];
}

async function searchRequest(words: string[], flags: SearchFlags): Promise<SearchRequest> {
  const request: SearchRequest = { ...rankingRequest(flags), mode: flags.mode, correct: flags.correct };
  if (flags.batch && words.length > 0) {
    throw new DowserError('invalid-request', '--batch reads its queries from stdin, and takes no other.');
  }
  if (!flags.batch && words.length === 0 && flags.vector === undefined) {
    throw new DowserError('invalid-request', 'Give a query or a question, --vector or --batch.');
  }
  if (words.length > 0) request.query = words.join(' ');
  if (flags.vector !== undefined) request.vector = await readVector(flags.vector);
  return request;
}

async function explainNothing(engine: EngineApi): Promise<void> {
  const { folders } = await engine.settings();
  notify(folders.length > 0 ? 'No notes match.' : 'No notes yet. Add some with `dowser add <folder>`.');
}

async function showHits({ engine, flags, report }: Context<RankingFlags>, response: SearchResponse<HitRef>) {
  searchNotices(response, flags.alpha).forEach(notify);
  await report(response, () => renderHits(response.hits));
  if (response.hits.length === 0 && !flags.json) await explainNothing(engine);
}

async function search(context: Context<SearchFlags>, words: string[]): Promise<void> {
  const { engine, flags } = context;
  const request = await searchRequest(words, flags);
  if (flags.batch) return runBatch(request, (each) => engine.search(each));
  await showHits(context, await engine.search(request));
}

/** Undefined leaves the choice to the settings, which also fill in for one flag of the two. */
async function chosenServer(engine: EngineApi, flags: AskFlags): Promise<AnswerServer | null | undefined> {
  if (flags.quoted) return null;
  if (flags.server === undefined && flags.model === undefined) return undefined;
  const { answerServer } = await engine.settings();
  const { server: url = answerServer?.url, model = answerServer?.model } = flags;
  return {
    url: validate(AnswerServerSchema.entries.url, url ?? '', '--server'),
    model: validate(AnswerServerSchema.entries.model, model ?? '', '--model'),
  };
}

async function ask({ engine, flags, signal, report }: Context<AskFlags>, words: string[]): Promise<void> {
  const request = await searchRequest(words, flags);
  const server = await chosenServer(engine, flags);
  if (flags.batch) return runBatch(request, (each) => engine.ask(each, { server, signal }));

  let streamed = false;
  const onText = (text: string): void => {
    streamed = true;
    void write(safeLines(text));
  };
  const response = await engine.ask(request, { server, signal, onText: flags.json ? undefined : onText });
  if (streamed) await write('\n');
  searchNotices(response, flags.alpha).forEach(notify);
  if (response.notice) notify(response.notice);
  if (response.sources.length === 0 && !flags.json) await explainNothing(engine);
  await report(response, () => {
    const answer = streamed && response.kind === 'written' ? [] : [safeLines(response.answer)];
    const sources = renderSources(response, Boolean(flags.refs || flags.explain || flags.passages));
    return sources.length > 0 ? [...answer, '', ...sources] : answer;
  });
}

function withRankingOptions(command: DowserCommand, defaultLimit: number): DowserCommand {
  for (const option of rankingOptions(defaultLimit)) command.addOption(option);
  return command;
}

function withSearchOptions(command: DowserCommand, defaultLimit: number): DowserCommand {
  command.option('--mode <mode>', `fts (words), vector (meaning) or hybrid (default: ${DEFAULTS.mode})`);
  const batch = 'answer a JSON request on each line of stdin with a line of JSON; the flags are its defaults';
  return withRankingOptions(command, defaultLimit)
    .option('--no-correct', 'search for misspelt words as typed')
    .option('--vector <file>', 'rank by the JSON array of numbers in this file, or - for stdin')
    .addOption(new Option('--batch', batch).conflicts('vector'));
}

export function addSearchCommands(program: DowserCommand): void {
  withSearchOptions(program.command('search'), DEFAULTS.limit)
    .description('find notes by words and by meaning')
    .text('[query...]', 'words, "phrases", -exclusions and filters; put -- before a word that starts with --')
    .json()
    .examples(
      'dowser search roof repair cost',
      `dowser search '"red tape"' -draft tag:house after:2024-03`,
      'dowser search budget --recency 1 --half-life 7 --explain',
      'dowser search --mode fts -- git commit --amend',
      'dowser embed leaking roof | dowser search --vector -',
      `echo '{"query": "roof", "limit": 3}' | dowser search --batch --refs`,
    )
    .action(withEngine(search));

  withSearchOptions(program.command('ask'), DEFAULTS.askLimit)
    .description('answer a question from the notes, with sources')
    .text('[question...]', 'may hold filters, as a query does')
    .option('--server <url>', 'have this OpenAI-compatible server on this computer write the answer')
    .option('--model <name>', "the server's model")
    .addOption(
      new Option('--quoted', 'quote the notes even if a server is set').conflicts(['server', 'model']),
    )
    .json()
    .examples(
      'dowser ask who repaired the roof',
      'dowser ask who repaired the roof --server http://localhost:11434 --model llama3.2',
    )
    .action(withEngine(ask));

  withRankingOptions(program.command('related'), DEFAULTS.limit)
    .description('find notes on the same subject as a note')
    .argument('<file>', 'an indexed note')
    .json()
    .examples('dowser related ~/Notes/roof.md --limit 5')
    .action(
      withEngine(async (context: Context<RankingFlags>, file: string) => {
        const request = { ...rankingRequest(context.flags), path: absolute(file) };
        await showHits(context, await context.engine.related(request));
      }),
    );

  program
    .command('embed')
    .description("print a query's vector as a JSON array")
    .text('<text...>', 'the query')
    .option('--json', 'print errors as JSON too')
    .examples('dowser embed leaking roof > roof.json')
    .action(
      withEngine(async ({ engine }, words: string[]) => printJson(await engine.embed(words.join(' ')))),
    );
}
