import { createReadStream } from 'node:fs';
import { Option } from 'commander';
import { DowserError } from '../contract/errors.ts';
import { DEFAULTS, type SearchRequest } from '../contract/request.ts';
import { PAUSED } from '../contract/status.ts';
import type { SharedEngine } from '../sharing/shared-engine.ts';
import { parseJson } from './batch.ts';
import type { DowserCommand } from './command.ts';
import { type RankingFlags, rankingOptions, rankingRequest } from './ranking-flags.ts';
import { notify } from './terminal.ts';

export interface SearchFlags extends RankingFlags {
  mode?: string;
  correct: boolean;
  dates: boolean;
  rerank?: boolean;
  sort?: string;
  vector?: string;
  batch?: boolean;
}

async function readVector(file: string): Promise<number[]> {
  const { text } = await import('node:stream/consumers');
  const json = await text(file === '-' ? process.stdin : createReadStream(file)).catch((error: Error) => {
    throw new DowserError('invalid-request', `--vector cannot be read: ${error.message}`);
  });
  return parseJson(json, '--vector') as number[];
}

export async function searchRequest(words: string[], flags: SearchFlags): Promise<SearchRequest> {
  const { mode, correct, dates, rerank, sort } = flags;
  const request: SearchRequest = { ...rankingRequest(flags), mode, correct, dates, rerank };
  if (sort !== undefined) request.sort = { by: sort.replace(/^-/, ''), descending: sort.startsWith('-') };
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

export async function explainNothing(engine: SharedEngine): Promise<void> {
  const { folders } = await engine.settings();
  notify(folders.length > 0 ? 'No notes match.' : 'No notes yet. Add some with `dowser add <folder>`.');
  if ((await engine.activity()).paused) notify(PAUSED.message);
}

export function withRankingOptions(command: DowserCommand, defaultLimit: number): DowserCommand {
  for (const option of rankingOptions(defaultLimit)) command.addOption(option);
  return command;
}

export function withSearchOptions(command: DowserCommand, defaultLimit: number): DowserCommand {
  command.option('--mode <mode>', `fts (words), vector (meaning) or hybrid (default: ${DEFAULTS.mode})`);
  const batch = 'answer a JSON request on each line of stdin with a line of JSON; the flags are its defaults';
  return withRankingOptions(command, defaultLimit)
    .option('--no-correct', 'search for misspelt words as typed')
    .option('--no-dates', 'take words such as "last week" as words only')
    .option('--sort <key>', 'order the matches by date or by a property; -date puts the newest first')
    .option('--rerank', 'let the pair model have a say in the order of the leading notes; slower')
    .option('--vector <file>', 'rank by the JSON array of numbers in this file, or - for stdin')
    .addOption(new Option('--batch', batch).conflicts('vector'));
}
