import { chmodSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeEach, expect, test } from 'vitest';
import { mightRun } from '../../src-main/desktop/programs.ts';
import { EXTENSIONS } from '../../src-main/extract/formats.ts';
import { closeDialog, eventually, hasFocus, MOD, openSettings, sharedApp, show } from './fixture.ts';

const NAME = 'Tea & cake (100%) #1.md';
const dowser = sharedApp(
  {
    [NAME]: '# Tea\n\nWarm the pot.\n\nThen add oolong.',
    'Script.md': '#!/bin/sh\necho badger',
    'Launcher.txt': '[Desktop Entry]\nExec=true\nName=ferret',
    'Marked.md': 'An otter.',
    'Swapped.md': 'A stoat.',
    'Vault/Pine.md': 'A marten.',
    'Vault/.obsidian/app.json': '{}',
  },
  { notes: 6 },
);

let opened;
beforeEach(async () => void (opened = await dowser.recordOpening()));

const open = (name: string) =>
  dowser.call('openNote', { path: dowser.home.path(name), part: null, line: 1, page: null }, 'default');

async function act(name: RegExp) {
  await dowser.field.press(`${MOD}+k`);
  await dowser.page.getByRole('menuitem', { name }).click();
  await dowser.page.getByRole('menu').waitFor({ state: 'detached' });
}

test('Enter opens the result of what was just typed', async () => {
  await dowser.field.pressSequentially('oolong');
  await dowser.field.press('Enter');
  await eventually(opened).toEqual([['openPath', dowser.home.path(NAME)]]);
});

test('Enter during composition opens nothing', async () => {
  await dowser.search('oolong ');
  const devtools = await dowser.page.context().newCDPSession(dowser.page);
  await devtools.send('Input.imeSetComposition', { text: 'ちゃ', selectionStart: 2, selectionEnd: 2 });
  await dowser.settled();
  await dowser.page.keyboard.press('Enter');
  await devtools.send('Input.insertText', { text: '茶' });
  await dowser.settled();
  await dowser.search('stoat');
  await dowser.field.press('Enter');
  await eventually(opened).toEqual([['openPath', dowser.home.path('Swapped.md')]]);
});

test('a note opens in Obsidian, and in VS Code at its line', async () => {
  await show(dowser, 'oolong', 'Tea');
  await act(/Obsidian/);
  await act(/VS Code/);
  await eventually(opened).toHaveLength(2);
  const [obsidian, code] = (await opened()).map(([, url]) => new URL(url));
  expect([obsidian.protocol, obsidian.searchParams.get('path')]).toEqual([
    'obsidian:',
    `${dowser.home.path(NAME)}#Tea`,
  ]);
  expect(code.href).toMatch(/^vscode:\/\/file\/.*:5$/);
  expect(fileURLToPath(`file://${code.pathname.slice(0, -2)}`)).toBe(dowser.home.path(NAME));
});

test('a note in a vault opens in the app of that vault, if it is installed', async () => {
  const willFind = (name: string) =>
    dowser.app.evaluate(({ app }, found) => void (app.getApplicationNameForProtocol = () => found), name);
  await dowser.search('marten');
  await willFind('');
  await dowser.field.press('Enter');
  await eventually(opened).toEqual([['openPath', dowser.home.path('Vault/Pine.md')]]);
  await willFind('Obsidian');
  await dowser.field.press('Enter');
  await eventually(async () => (await opened())[1]).toEqual([
    'openExternal',
    expect.stringMatching(/^obsidian:.*Pine/),
  ]);
});

test('a result can be dragged out as its file', async () => {
  await dowser.search('oolong');
  await dowser.rows.first().dragTo(dowser.preview);
  await eventually(opened).toEqual([['startDrag', dowser.home.path(NAME)]]);
  expect(await hasFocus(dowser.field)).toBe(true);
});

test('the path and a link can be copied, also from the right-click menu', async () => {
  const clipboard = () => dowser.app.evaluate((electron) => electron.clipboard.readText());
  await show(dowser, 'oolong', 'Tea');
  await dowser.field.press(`${MOD}+Shift+C`);
  await eventually(clipboard).toBe(dowser.home.path(NAME));
  await dowser.rows.first().click({ button: 'right' });
  await dowser.page.getByRole('menuitem', { name: /Copy link/ }).click();
  await eventually(clipboard).toMatch(/^\[Tea\]\(file:[^()\s]+\)$/);
  expect(fileURLToPath((await clipboard()).slice(6, -1))).toBe(dowser.home.path(NAME));
});

test('every format that is indexed counts as a document, unless it carries macros', async () => {
  for (const extension of EXTENSIONS) {
    const file = join(dowser.home.base, `note.${extension}`);
    writeFileSync(file, 'Plain words.');
    expect(await mightRun(file), extension).toBe(['docm', 'pptm', 'xlsm'].includes(extension));
  }
});

test('a file that could run as a program is not opened', async () => {
  await dowser.search('badger');
  await dowser.field.press('Enter');
  await dowser.page.locator('.toast', { hasText: 'could run as a program' }).waitFor();

  chmodSync(dowser.home.path('Marked.md'), 0o755);
  for (const name of ['Launcher.txt', ...(process.platform === 'linux' ? ['Marked.md'] : [])]) {
    const { error } = await open(name);
    expect(error.message).toContain('could run as a program');
  }
  expect(await opened()).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'nor is a note that has become a link to a program or to elsewhere',
  async () => {
    const { home } = dowser;
    await dowser.call('setPaused', true);
    for (const target of [home.path('setup.bat'), join(home.base, 'private.md')]) {
      writeFileSync(target, 'Not for the window.');
      symlinkSync(target, home.path('.link'));
      renameSync(home.path('.link'), home.path('Swapped.md'));
      expect(await open('Swapped.md')).toHaveProperty('error');
    }
    expect(JSON.stringify(await dowser.call('preview', home.path('Swapped.md'), 1))).not.toContain('Not for');
    expect(await opened()).toEqual([]);
    await dowser.call('setPaused', false);
  },
);

test('the settings choose what Enter opens a note in', async () => {
  await (await openSettings(dowser, 'General')).getByLabel('Open notes in').selectOption('vscode');
  await closeDialog(dowser);
  await dowser.search('oolong');
  await dowser.field.press('Enter');
  await eventually(opened).toEqual([['openExternal', expect.stringMatching(/^vscode:/)]]);
});
