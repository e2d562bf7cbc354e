import { Argument } from 'commander';
import { DowserError } from '../../contract/errors.ts';
import type { PreferencesPatch, Settings } from '../../contract/settings.ts';
import { type Context, withEngine } from '../action.ts';
import type { DowserCommand } from '../command.ts';
import { safeLine } from '../terminal.ts';

function show({ report }: Context<object>, { offline, answerServer, ignore }: Settings): Promise<void> {
  return report({ offline, answerServer, ignore }, () =>
    [
      `offline  ${offline ? 'on' : 'off'}`,
      `answers  ${answerServer ? `written by ${answerServer.model} at ${answerServer.url}` : 'quoted'}`,
      ...(ignore.length > 0 ? ignore : ['(no patterns)']).map((pattern) => `ignore   ${pattern}`),
    ].map(safeLine),
  );
}

/** An action that changes the settings and shows the result. */
function change<Args extends unknown[]>(patch: (current: Settings, ...args: Args) => PreferencesPatch) {
  return withEngine(async (context, ...args: Args) => {
    const { engine } = context;
    await show(context, await engine.updateSettings(patch(await engine.settings(), ...args)));
  });
}

function unignore({ ignore }: Settings, patterns: string[]): PreferencesPatch {
  const unknown = patterns.find((pattern) => !ignore.includes(pattern));
  if (unknown !== undefined) throw new DowserError('not-found', `${unknown} is not an ignore pattern.`);
  return { ignore: ignore.filter((pattern) => !patterns.includes(pattern)) };
}

function answers(_: Settings, url: string, model: string | undefined): PreferencesPatch {
  return { answerServer: url === 'off' && model === undefined ? null : { url, model: model ?? '' } };
}

export function addConfigCommands(program: DowserCommand): void {
  const config = program.command('config').description('show or change the settings').json();
  config
    .command('show', { isDefault: true })
    .description('show the settings, as `dowser config` alone does')
    .action(withEngine(async (context) => show(context, await context.engine.settings())));
  config
    .command('ignore')
    .description('leave files out, from the next `dowser index` on')
    .argument('<pattern...>', "as in .gitignore, from each folder's top")
    .examples("dowser config ignore archive/ '*.draft.md'")
    .action(change(({ ignore }, patterns: string[]) => ({ ignore: [...new Set([...ignore, ...patterns])] })));
  config
    .command('unignore')
    .description('take ignore patterns away')
    .argument('<pattern...>', 'as `dowser config` shows it')
    .action(change(unignore));
  config
    .command('offline')
    .description('forbid or allow downloads')
    .addArgument(new Argument('<state>', 'on forbids them').choices(['on', 'off']))
    .action(change((_, state: string) => ({ offline: state === 'on' })));
  config
    .command('answers')
    .description('have a language model on this computer write the answers of `dowser ask`')
    .argument('<url>', 'an OpenAI-compatible server, or off for quoted answers')
    .argument('[model]', "the server's model")
    .examples('dowser config answers http://localhost:11434 llama3.2', 'dowser config answers off')
    .action(change(answers));
  for (const command of config.commands) (command as DowserCommand).json();
}
