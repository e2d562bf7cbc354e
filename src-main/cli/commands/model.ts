import { Option } from 'commander';
import type { ImportOptions } from '../../contract/models.ts';
import { type Context, withEngine } from '../action.ts';
import type { DowserCommand } from '../command.ts';
import { withProgress } from '../progress.ts';
import { renderModels } from '../render/status.ts';
import { notify, safeLine } from '../terminal.ts';
import { absolute } from '../arguments.ts';

async function list({ engine, report }: Context<object>): Promise<void> {
  const models = await engine.models();
  await report(models, () => renderModels(models));
}

async function install(context: Context<object>, id: string | undefined): Promise<void> {
  const model = await withProgress(context, () => context.engine.installModel(id));
  const lacking = (await context.engine.models()).find(({ role, message }) => role === 'answers' && message);
  if (lacking) notify(`Ask will be more cautious without ${lacking.id}. ${lacking.message}`);
  await context.report(model, () => [`${safeLine(model.id)} is installed.`]);
}

async function use({ engine, report }: Context<object>, id: string): Promise<void> {
  const model = await engine.useModel(id);
  const next = model.state === 'ready' ? 'builds its vectors' : 'fetches it and builds its vectors';
  await report(model, () => [`Now using ${safeLine(model.id)}. \`dowser index\` ${next}.`]);
}

async function importFolder(
  { engine, flags, report }: Context<ImportOptions>,
  folder: string,
): Promise<void> {
  const { json: _, ...options } = flags;
  const model = await engine.importModel(absolute(folder), options);
  const id = safeLine(model.id);
  await report(model, () => [
    `Imported ${id}.${model.inUse || model.role === 'answers' ? '' : ` \`dowser model use ${id}\` chooses it.`}`,
  ]);
}

export function addModelCommands(program: DowserCommand): void {
  const model = program
    .command('model')
    .description('manage the models that search by meaning and judge answers')
    .json();
  model.command('list').description('show the models, and which is in use').action(withEngine(list));
  model
    .command('install')
    .description('download a model, or repair a damaged one')
    .argument('[id]', 'by default the model in use, and the one for answers')
    .action(withEngine(install));
  model
    .command('use')
    .description('choose a model')
    .argument('<id>', 'as `dowser model list` shows it')
    .action(withEngine(use));
  model
    .command('import')
    .description('copy a model from a folder, for a computer that is never online')
    .argument('<folder>', 'holds the model as huggingface.co lays it out')
    .addOption(
      new Option('--pooling <kind>', 'for a model that Dowser does not know').choices(['mean', 'cls']),
    )
    .option('--query-prefix <text>', 'what such a model expects before a query')
    .option('--passage-prefix <text>', 'what such a model expects before a passage')
    .examples('dowser model import /media/stick/all-MiniLM-L6-v2')
    .action(withEngine(importFolder));
  for (const command of model.commands) (command as DowserCommand).json();
}
