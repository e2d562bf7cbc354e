import { DowserError } from '../../contract/errors.ts';
import type { OcrLanguage } from '../../contract/ocr.ts';
import { foldersHolding, realPath } from '../../runtime/paths.ts';
import { type Context, type SharedContext, withEngine } from '../action.ts';
import type { DowserCommand } from '../command.ts';
import { withProgress } from '../progress.ts';
import { showPath } from '../render/hits.ts';
import { size } from '../render/numbers.ts';
import { notify } from '../terminal.ts';
import { absolute } from '../arguments.ts';

const SUGGESTED = { system: 'the language of this computer', notes: 'the language of many notes' };
const STATES = {
  'built-in': 'built in',
  installed: 'installed',
  missing: 'missing or damaged: install it again',
};

function describe({ code, name, bytes, state, suggestedBy }: OcrLanguage): string {
  const offer = suggestedBy ? `${size(bytes)}, suggested as ${SUGGESTED[suggestedBy]}` : size(bytes);
  return `${code.padEnd(9)}${name.padEnd(21)}${state === 'available' ? offer : STATES[state]}`;
}

/** Tells of the languages that are worth installing. */
export async function offerLanguages({ engine }: SharedContext<object>): Promise<void> {
  for (const { code, name, suggestedBy } of await engine.ocrLanguages()) {
    if (suggestedBy)
      notify(`To read scans in ${name}, ${SUGGESTED[suggestedBy]}: dowser ocr install ${code}`);
  }
}

async function list({ engine, report }: Context<object>): Promise<void> {
  const languages = await engine.ocrLanguages();
  await report(languages, () => languages.map(describe));
}

async function reportLanguages({ engine, report }: Context<object>): Promise<void> {
  const inUse = (await engine.ocrLanguages()).filter(({ state }) => state !== 'available');
  const names = new Intl.ListFormat('en').format(inUse.map(({ name }) => name));
  await report(inUse, () => [`Scans are read in ${names}. \`dowser index\` reads the earlier ones again.`]);
}

async function install(context: Context<object>, languages: string[]): Promise<void> {
  for (const language of languages)
    await withProgress(context, () => context.engine.installOcrLanguage(language));
  await reportLanguages(context);
}

async function remove(context: Context<object>, language: string): Promise<void> {
  await context.engine.removeOcrLanguage(language);
  await reportLanguages(context);
}

async function turn({ engine, report }: Context<object>, given: string, isOn: boolean): Promise<void> {
  const folder = realPath(absolute(given));
  const { folders, withoutOcr } = await engine.settings();
  const others = withoutOcr.filter((other) => other !== folder);
  if (foldersHolding(folders, folder).length === 0 && others.length === withoutOcr.length)
    throw new DowserError('not-found', `${folder} is not in the added folders.`);
  const [outer] = foldersHolding(others, folder);
  if (isOn && outer)
    throw new DowserError('invalid-request', `OCR is off for all of ${outer}. Turn it on there.`);
  const settings = await engine.updateSettings({ withoutOcr: isOn ? others : [...others, folder] });
  await report({ withoutOcr: settings.withoutOcr }, () => [
    isOn
      ? `\`dowser index\` reads the scans and pictures in ${showPath(folder)}.`
      : `Scans and pictures in ${showPath(folder)} are not read. \`dowser index\` erases the text found in them.`,
  ]);
}

export function addOcrCommands(program: DowserCommand): void {
  const ocr = program
    .command('ocr')
    .description('choose where, and in which languages, scans and pictures are read')
    .json();
  ocr
    .command('languages')
    .description('show the languages, and which are installed')
    .action(withEngine(list));
  ocr
    .command('install')
    .description('download languages, and read scans in them too')
    .argument('<language...>', 'a code or a name, as `dowser ocr languages` shows them')
    .examples('dowser ocr install deu fra')
    .action(withEngine(install));
  ocr
    .command('remove')
    .description('stop reading scans in a language')
    .argument('<language>', 'a code or a name')
    .action(withEngine(remove));
  ocr
    .command('off')
    .description('find the scans and pictures in a folder by name only')
    .argument('<folder>', 'an added folder, or one inside it')
    .examples('dowser ocr off ~/Pictures/Holidays')
    .action(withEngine((context, folder: string) => turn(context, folder, false)));
  ocr
    .command('on')
    .description('read the scans and pictures in a folder again')
    .argument('<folder>', 'one for which OCR was turned off')
    .action(withEngine((context, folder: string) => turn(context, folder, true)));
  for (const command of ocr.commands) (command as DowserCommand).json();
}
