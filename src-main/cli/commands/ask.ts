import { Option } from 'commander';
import { type AnswerServer, AnswerServerSchema, keyFor } from '../../contract/answer-server.ts';
import { DEFAULTS } from '../../contract/request.ts';
import { validate } from '../../contract/validate.ts';
import type { SharedEngine } from '../../sharing/shared-engine.ts';
import { type SharedContext, withSharedEngine } from '../action.ts';
import { runBatch } from '../batch.ts';
import type { DowserCommand } from '../command.ts';
import { renderAnswer, renderSources } from '../render/answer.ts';
import { searchNotices } from '../render/hits.ts';
import { explainNothing, type SearchFlags, searchRequest, withSearchOptions } from '../search-flags.ts';
import { write } from '../streams.ts';
import { notify, safeLines } from '../terminal.ts';

interface AskFlags extends SearchFlags {
  server?: string;
  model?: string;
  quoted?: boolean;
}

/** Undefined leaves the choice to the settings, which also fill in for one flag of the two. */
async function chosenServer(engine: SharedEngine, flags: AskFlags): Promise<AnswerServer | null | undefined> {
  if (flags.quoted) return null;
  if (flags.server === undefined && flags.model === undefined) return undefined;
  const { answerServer } = await engine.settings();
  const { server: url = answerServer?.url, model = answerServer?.model } = flags;
  return {
    url: validate(AnswerServerSchema.entries.url, url ?? '', '--server'),
    model: validate(AnswerServerSchema.entries.model, model ?? '', '--model'),
    apiKey: keyFor(url ?? '', answerServer),
  };
}

async function ask(
  { engine, flags, signal, report }: SharedContext<AskFlags>,
  words: string[],
): Promise<void> {
  const request = await searchRequest(words, flags);
  const server = await chosenServer(engine, flags);
  if (flags.batch) return runBatch(request, (each) => engine.ask(each, { server, signal }));

  let streamed = '';
  const onText = (text: string): void => {
    streamed += text;
    void write(safeLines(text));
  };
  const response = await engine.ask(request, { server, signal, onText: flags.json ? undefined : onText });
  if (streamed) await write('\n');
  searchNotices(response, flags.alpha).forEach(notify);
  if (response.notice) notify(response.notice);
  if (response.sources.length === 0 && !flags.json) await explainNothing(engine);
  await report(response, () => {
    const answer = streamed === response.answer ? [] : [renderAnswer(response)];
    const sources = renderSources(response, Boolean(flags.refs || flags.explain || flags.passages));
    return sources.length > 0 ? [...answer, '', ...sources] : answer;
  });
}

export function addAskCommand(program: DowserCommand): void {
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
    .action(withSharedEngine(ask));
}
