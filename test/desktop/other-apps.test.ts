import { appendFileSync, chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { EDITOR_LINKS, editorsFor, homeEditor } from '../../src-main/desktop/editor-links.ts';
import { autostart } from '../../src-main/platform/autostart.ts';
import { openPdfAtPage } from '../../src-main/platform/pdf-viewer.ts';
import { eventually, homeForTest } from './fixture.ts';

afterEach(() => void vi.unstubAllEnvs());

const VAULT_NOTE = [
  '---',
  '# a comment',
  'kind: tea',
  '---',
  'Before any heading.',
  '',
  '## Green: the [[Sencha]] way',
  '```sh',
  '# not a heading',
  '```',
  'Cool the water.',
  '',
  'Steep it for',
  'one minute. ^steep',
  '',
  'Black',
  '-----',
  '- Boil.',
  '- Pour. ^pour',
];

test.each(['\n', '\r\n'])('Obsidian is sent to the block, or else to the heading above (%j)', async (end) => {
  const home = homeForTest({
    'Tea.md': `\uFEFF${VAULT_NOTE.join(end)}`,
    'Bill.pdf': '',
    '.obsidian/app.json': '',
  });
  const anchor = async (name: string, line: number, page = null) =>
    new URL(await EDITOR_LINKS.obsidian(home.path(name), { line, page })).searchParams
      .get('path')
      .slice(home.path(name).length);
  expect(await Promise.all([5, 11, 13, 18, 19].map((line) => anchor('Tea.md', line)))).toEqual([
    '',
    '#Green the Sencha way',
    '#^steep',
    '#Black',
    '#^pour',
  ]);
  expect(await anchor('Bill.pdf', 80, 3)).toBe('#page=3');
  expect(homeEditor(home.path('Tea.md'))).toBe('obsidian');
});

test('Logseq is sent to the nearest block that has an id, or else to the page', async () => {
  const [outer, inner] = ['1', '2'].map((digit) => `63bc6201-0000-4000-8000-00000000000${digit}`);
  const home = homeForTest({
    'My graph/logseq/config.edn': '{}',
    'My graph/pages/Tea & cake.md': `- Tea\n  id:: ${outer}\n\t- Green\n\t  id:: ${inner}\n\t- Black\n- Cake`,
    'My graph/pages/Jam.org': `* Jam\n:PROPERTIES:\n:id: ${outer}\n:END:\n** Plum\n* Bread`,
    'Loose.md': '',
  });
  const link = (name: string, line: number) =>
    EDITOR_LINKS.logseq(home.path(`My graph/pages/${name}`), { line, page: null });
  const graph = 'logseq://graph/My%20graph';
  expect(await link('Tea & cake.md', 3)).toBe(`${graph}?block-id=${inner}`);
  expect(await link('Tea & cake.md', 5)).toBe(`${graph}?block-id=${outer}`);
  expect(await link('Tea & cake.md', 6)).toBe(`${graph}?file=pages%2FTea%20%26%20cake.md`);
  expect(await link('Jam.org', 5)).toBe(`${graph}?block-id=${outer}`);
  expect(await link('Jam.org', 6)).toBe(`${graph}?file=pages%2FJam.org`);
  expect([home.path('My graph/pages/Jam.org'), home.path('Loose.md')].map(homeEditor)).toEqual([
    'logseq',
    null,
  ]);
  const editors = (name: string) => editorsFor({ path: home.path(name), part: null });
  expect(editors('My graph/pages/Jam.org')).toEqual(['logseq', 'vscode']);
  expect(editors('Loose.md')).toEqual(['obsidian', 'vscode']);
  await expect(EDITOR_LINKS.logseq(home.path('Loose.md'), { line: 1, page: null })).rejects.toThrow('graph');
});

test.runIf(process.platform === 'linux')("a PDF opens at its page in the user's viewer", async () => {
  const home = homeForTest({
    'xdg-mime': '#!/bin/sh\necho "$VIEWER"',
    evince: '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.args"',
    'evince.args': '',
  });
  for (const program of ['xdg-mime', 'evince']) chmodSync(home.path(program), 0o755);
  vi.stubEnv('PATH', home.notes);
  const file = '/papers/A $bill; "2024".pdf';
  vi.stubEnv('VIEWER', 'org.gnome.Evince.desktop');
  expect(await openPdfAtPage(file, 7)).toBe(true);
  await eventually(() => readFileSync(home.path('evince.args'), 'utf8')).toBe(`--page-index=7\n${file}\n`);
  for (const withoutCommand of ['org.kde.okular.desktop', 'unknown.desktop']) {
    vi.stubEnv('VIEWER', withoutCommand);
    expect(await openPdfAtPage(file, 7)).toBe(false);
  }
});

test.runIf(process.platform === 'linux')(
  "the autostart entry quotes its command, and heeds the desktop's own switch",
  async () => {
    const home = homeForTest({});
    vi.stubEnv('XDG_CONFIG_HOME', home.base);
    vi.stubEnv('DOWSER_MODEL_DIR', undefined);
    vi.stubEnv('DOWSER_DATA_DIR', '/my data');
    const login = autostart(undefined, ['/apps/100% "$dowser"']);
    const file = join(home.base, 'autostart', 'app.dowser.Dowser.desktop');
    await login.set(true);
    expect(readFileSync(file, 'utf8')).toMatch(/^Exec=env "DOWSER_DATA_DIR=\/my data" /m);
    expect(readFileSync(file, 'utf8')).toContain(String.raw` "/apps/100%% \\"\\$dowser\\"" --background`);
    expect(login.isOn()).toBe(true);
    appendFileSync(file, 'Hidden=true\n');
    expect(login.isOn()).toBe(false);
  },
);
