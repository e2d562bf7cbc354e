import manifest from '../../package.json' with { type: 'json' };
import { withSharedEngine } from './action.ts';
import { DowserCommand } from './command.ts';
import { addConfigCommands } from './commands/config.ts';
import { addIndexCommands } from './commands/indexing.ts';
import { addModelCommands } from './commands/model.ts';
import { addOcrCommands } from './commands/ocr.ts';
import { addSearchCommands } from './commands/search.ts';
import { renderStatus } from './render/status.ts';
import { stderr, stdout } from './streams.ts';

const ABOUT = `${manifest.description}

With no command, opens the app. Results go to stdout, progress and notices to stderr. The exit status is 0 on success (no hits included), 2 for a wrong call and 1 for a failure.`;

const ENVIRONMENT = `
Environment:
  DOWSER_DATA_DIR      where the index and the settings are kept
  DOWSER_MODEL_DIR     where the models are kept
  DOWSER_KEY           the index's passphrase, for a computer with no keyring
  DOWSER_OFFLINE=1     forbids downloads
  DOWSER_NO_KEYRING=1  leaves the keyring alone
  DOWSER_TESSDATA_URL  where languages for scans are downloaded from
  NO_COLOR=1           turns colour off`;

function addStatusCommand(program: DowserCommand): void {
  program
    .command('status')
    .description('show what is indexed, what is wrong and how to mend it')
    .option('--all', 'list every skipped file and warning, not only the first few')
    .json()
    .action(
      withSharedEngine<{ all?: boolean }>(async ({ engine, flags, report }) => {
        const status = await engine.status();
        await report(status, () => renderStatus(status, flags.all ?? false));
      }),
    );
}

function addOtherDoors(program: DowserCommand): void {
  program
    .command('app')
    .description('open the app, as `dowser` alone does')
    .argument('[switches...]', 'for Electron, after --')
    .examples('dowser app -- --disable-gpu')
    .action(async (switches: string[]) => {
      const { openApp } = await import('./open-app.ts');
      process.exitCode = await openApp(switches);
    });

  program
    .command('mcp')
    .description('serve the notes to an MCP client on stdin and stdout')
    .action(
      withSharedEngine(
        async ({ engine }) => {
          const { serve } = await import('../mcp/server.ts');
          // Opened here, so that the command ends when the client stops reading.
          stdout();
          await serve(engine);
        },
        { searchThread: true, isForMcp: true },
      ),
    );
}

export function createProgram(): DowserCommand {
  const program = new DowserCommand('dowser')
    .description(ABOUT)
    .version(manifest.version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print help')
    .helpCommand('help [command]', 'print help for a command')
    .examples('dowser add ~/Notes', 'dowser search roof repair cost', 'dowser ask who repaired the roof')
    .addHelpText('after', ENVIRONMENT)
    .enablePositionalOptions()
    // main.ts reports errors, so that they are made safe and can be JSON.
    .exitOverride()
    .configureOutput({
      writeOut: (text) => stdout().write(text),
      writeErr: (text) => stderr().write(text),
      outputError: () => {},
    });
  addSearchCommands(program);
  addIndexCommands(program);
  addStatusCommand(program);
  addModelCommands(program);
  addOcrCommands(program);
  addConfigCommands(program);
  addOtherDoors(program);
  return program;
}
