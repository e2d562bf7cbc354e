import { existsSync } from 'node:fs';
import { text as readText } from 'node:stream/consumers';
import { Argument } from 'commander';
import { keyFor, withoutKey } from '../../contract/answer-server.ts';
import { DowserError } from '../../contract/errors.ts';
import type { PreferencesPatch, Settings } from '../../contract/settings.ts';
import { foldersHolding, realPath } from '../../runtime/paths.ts';
import { type Context, withEngine } from '../action.ts';
import type { DowserCommand } from '../command.ts';
import { count } from '../render/numbers.ts';
import { notify, safeLine } from '../terminal.ts';
import { absolute } from '../arguments.ts';

const LISTS = {
  ignore: 'ignore',
  readAnyway: 'allow',
  textExtensions: 'text',
  hiddenFromMcp: 'no mcp',
  withoutOcr: 'no ocr',
} as const;
type ListName = keyof typeof LISTS;

function show({ report }: Context<object>, settings: Settings, more = {}): Promise<void> {
  const { offline } = settings;
  const answerServer = settings.answerServer && withoutKey(settings.answerServer);
  const keyed = answerServer?.hasKey ? ', with an API key' : '';
  const lists = (Object.keys(LISTS) as ListName[]).map((name) => [name, settings[name]] as const);
  return report({ offline, answerServer, ...Object.fromEntries(lists), ...more }, () =>
    [
      `offline  ${offline ? 'on' : 'off'}`,
      `answers  ${answerServer ? `written by ${answerServer.model} at ${answerServer.url}${keyed}` : 'quoted'}`,
      ...(settings.ignore.length > 0 ? [] : ['ignore   (no patterns)']),
      ...lists.flatMap(([name, entries]) => entries.map((entry) => `${LISTS[name].padEnd(9)}${entry}`)),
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

function adding(name: ListName, settings: Settings, entries: string[]): PreferencesPatch {
  return { [name]: [...new Set([...settings[name], ...entries])] };
}

function removing(name: ListName, settings: Settings, entries: string[]): PreferencesPatch {
  const unknown = entries.find((entry) => !settings[name].includes(entry));
  if (unknown !== undefined) {
    throw new DowserError('not-found', `${unknown} is not in that list. \`dowser config\` shows what is.`);
  }
  return { [name]: settings[name].filter((entry) => !entries.includes(entry)) };
}

const realPaths = (given: string[]): string[] => given.map((path) => realPath(absolute(path)));
const extensions = (given: string[]): string[] =>
  given.map((text) => text.replace(/^\*?\./, '').toLowerCase());

/** A slip in a path must not pass for a folder that is now private. */
function inLibrary({ folders }: Settings, given: string[]): string[] {
  const paths = realPaths(given);
  const stray = paths.find(
    (path) => !folders.includes(path) && (foldersHolding(folders, path).length === 0 || !existsSync(path)),
  );
  if (stray) throw new DowserError('not-found', `${stray} is not a file or a folder in the added folders.`);
  return paths;
}

/** A path from the current folder, as a shell completes it, means that place if it is in the library. */
function asMeant({ folders }: Settings, pattern: string): string {
  if (!/^\.\.?([\\/]|$)/.test(pattern) || !existsSync(pattern)) return pattern;
  return foldersHolding(folders, realPath(pattern)).length > 0 ? realPath(pattern) : pattern;
}

async function ignore(context: Context<object>, given: string[]): Promise<void> {
  const { engine } = context;
  const settings = await engine.settings();
  const patterns = given.map((pattern) => asMeant(settings, pattern));
  const counts = await engine.countMatches(patterns);
  const changed = await engine.updateSettings(adding('ignore', settings, patterns));
  patterns.forEach((pattern, i) => {
    const effect = `${pattern.startsWith('!') ? 'keeps' : 'leaves out'} ${count(counts[i], 'file')}`;
    notify(`${pattern} ${counts[i] > 0 ? effect : 'matches no file in the added folders'}.`);
  });
  await show(context, changed, {
    matched: Object.fromEntries(patterns.map((pattern, i) => [pattern, counts[i]])),
  });
}

async function answers(
  context: Context<{ apiKey?: string }>,
  url: string,
  model: string | undefined,
): Promise<void> {
  const { engine, flags } = context;
  const given = flags.apiKey === '-' ? await readText(process.stdin) : flags.apiKey;
  const apiKey =
    given === undefined ? keyFor(url, (await engine.settings()).answerServer) : given.trim() || undefined;
  const answerServer = url === 'off' && model === undefined ? null : { url, model: model ?? '', apiKey };
  await show(context, await engine.updateSettings({ answerServer }));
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
    .argument('<pattern...>', "a path, or as in .gitignore from each folder's top")
    .examples("dowser config ignore archive/ '*.draft.md'")
    .action(withEngine(ignore));
  config
    .command('unignore')
    .description('take ignore patterns away')
    .argument('<pattern...>', 'as `dowser config` shows it')
    .action(
      change((settings, patterns: string[]) =>
        removing(
          'ignore',
          settings,
          patterns.map((pattern) =>
            settings.ignore.includes(pattern) ? pattern : asMeant(settings, pattern),
          ),
        ),
      ),
    );
  config
    .command('allow')
    .description('read files although they seem to hold passwords or keys')
    .argument('<file...>', 'as `dowser status` lists it')
    .action(
      change((settings, files: string[]) => adding('readAnyway', settings, inLibrary(settings, files))),
    );
  config
    .command('disallow')
    .description('hold such files back again')
    .argument('<file...>', 'as `dowser config` shows it')
    .action(change((settings, files: string[]) => removing('readAnyway', settings, realPaths(files))));
  config
    .command('text')
    .description('read more kinds of file as plain text')
    .argument('<extension...>', 'with or without its dot')
    .examples('dowser config text py toml')
    .action(change((settings, given: string[]) => adding('textExtensions', settings, extensions(given))));
  config
    .command('untext')
    .description('find such files by name only again')
    .argument('<extension...>', 'as `dowser config` shows it')
    .action(change((settings, given: string[]) => removing('textExtensions', settings, extensions(given))));
  config
    .command('mcp')
    .description('keep folders from MCP clients, or show them again')
    .addArgument(new Argument('<state>', 'on is the default').choices(['on', 'off']))
    .argument('<folder...>', 'an added folder, or one inside it')
    .examples('dowser config mcp off ~/Notes/Private')
    .action(
      change((settings, state: string, folders: string[]) =>
        state === 'off'
          ? adding('hiddenFromMcp', settings, inLibrary(settings, folders))
          : removing('hiddenFromMcp', settings, realPaths(folders)),
      ),
    );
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
    .option('--api-key <key>', "the server's API key; - reads it from stdin, and an empty one removes it")
    .examples('dowser config answers http://localhost:11434 llama3.2', 'dowser config answers off')
    .action(withEngine(answers));
  for (const command of config.commands) (command as DowserCommand).json();
}
