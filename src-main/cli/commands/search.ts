import { DEFAULTS } from '../../contract/request.ts';
import type { HitRef, SearchResponse } from '../../contract/response.ts';
import { type SharedContext, withSharedEngine } from '../action.ts';
import { runBatch } from '../batch.ts';
import type { DowserCommand } from '../command.ts';
import { type PageFlags, pageOptions, type RankingFlags, rankingRequest } from '../ranking-flags.ts';
import { pageNotice, renderHits, renderLinks, searchNotices } from '../render/hits.ts';
import {
  explainNothing,
  type SearchFlags,
  searchRequest,
  withRankingOptions,
  withSearchOptions,
} from '../search-flags.ts';
import { stdout } from '../streams.ts';
import { notify, printJson } from '../terminal.ts';
import { addAskCommand } from './ask.ts';
import { absolute } from '../arguments.ts';

const PART = ['--part <part>', 'the note inside that file, as a hit gives it'] as const;

async function showHits(
  { engine, flags, report }: SharedContext<RankingFlags>,
  response: SearchResponse<HitRef>,
) {
  searchNotices(response, flags.alpha).forEach(notify);
  await report(response, () => renderHits(response.hits));
  if (flags.json) return;
  if (response.total === 0) await explainNothing(engine);
  else if (stdout().isTTY || flags.offset)
    pageNotice(response, response.hits.length, flags.offset).forEach(notify);
}

async function search(context: SharedContext<SearchFlags>, words: string[]): Promise<void> {
  const { engine, flags } = context;
  const request = await searchRequest(words, flags);
  if (flags.batch) return runBatch(request, (each) => engine.search(each));
  await showHits(context, await engine.search(request));
}

async function listLinks(
  { engine, flags, report }: SharedContext<PageFlags & { part?: string }>,
  file: string,
) {
  const { limit, offset, part = null } = flags;
  const incoming = await engine.incomingLinks({ path: absolute(file), part }, { limit, offset });
  await report(incoming, () => renderLinks(incoming.links));
  if (flags.json) return;
  if (incoming.total === 0) notify('No note links to it.');
  else pageNotice(incoming, incoming.links.length, offset).forEach(notify);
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
      `dowser search '[rating:>=7] links:"Ada Brook"' --sort -rating`,
      'dowser search --mode fts -- git commit --amend',
      'dowser embed leaking roof | dowser search --vector -',
      `echo '{"query": "roof", "limit": 3}' | dowser search --batch --refs`,
    )
    .action(withSharedEngine(search));

  addAskCommand(program);

  withRankingOptions(program.command('related'), DEFAULTS.limit)
    .description('find notes on the same subject as a note')
    .argument('<file>', 'an indexed note')
    .option(...PART)
    .json()
    .examples('dowser related ~/Notes/roof.md --limit 5')
    .action(
      withSharedEngine(async (context: SharedContext<RankingFlags & { part?: string }>, file: string) => {
        const request = { ...rankingRequest(context.flags), path: absolute(file), part: context.flags.part };
        await showHits(context, await context.engine.related(request));
      }),
    );

  const links = program.command('links');
  for (const option of pageOptions(DEFAULTS.linksLimit)) links.addOption(option);
  links
    .description('list the notes that link to a note, each with the sentence that does')
    .argument('<file>', 'an indexed note')
    .option(...PART)
    .json()
    .examples('dowser links ~/Notes/"Ada Brook.md"')
    .action(withSharedEngine(listLinks));

  program
    .command('embed')
    .description("print a query's vector as a JSON array")
    .text('<text...>', 'the query')
    .option('--json', 'print errors as JSON too')
    .examples('dowser embed leaking roof > roof.json')
    .action(
      withSharedEngine(async ({ engine }, words: string[]) => printJson(await engine.embed(words.join(' ')))),
    );
}
