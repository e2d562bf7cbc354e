import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { names, testHome } from '../cli/dowser.ts';
import { connect } from '../mcp/client.ts';
import { hasModel } from '../support/model.ts';
import { FILLER, indexedVault } from '../support/vault.ts';
import { pathsHolding } from './support.ts';

const FILES = {
  ...FILLER,
  'Clinic.md': '---\nward: east\n---\nThe clinic opens at nine. #health',
  'Confidential/Zanzibar.md':
    '---\ntags: [healthscare]\nward: oncology\nprognosis: guarded\ndate: nonsense\n---\nAt the [[Clinic]] the biopsy showed a lymphoma.\n\n- [ ] tell the family',
  'Confidential/xray.dicom': '',
  'Confidential/referral.docx': 'Not a document.',
};
const PRIVATE =
  /confidential|zanzibar|healthscare|oncology|prognosis|guarded|biopsy|lymphoma|family|dicom|xray|referral/i;

test('no tool tells of a folder that is kept from MCP, while the command line searches it', async () => {
  const home = testHome(FILES);
  await home.json(['add', 'notes', ...(hasModel ? [] : ['--no-embed'])]);
  const { client, call } = await connect(home.env);
  onTestFinished(() => client.close());
  expect(names((await call('search', { query: 'lymphoma', mode: 'fts' })).hits)).toEqual(['Zanzibar.md']);
  await home.json(['config', 'mcp', 'off', 'notes/Confidential']);

  const QUERIES = [
    'lymphom',
    'lymphomo',
    'biop',
    'zanzibra',
    'clinic',
    'a cancer diagnosis',
    'tag:healthsc',
    'tag:health',
    '[ward:oncolgy]',
    '[ward]',
    '[prognosi]',
    'folder:Confidental',
    'type:dico',
    'links:Clinic',
    'links:Zanzibr',
    'task:open',
    'after:2000-01-01',
  ];
  const [open, hidden] = [home.path('Clinic.md'), home.path('Confidential/Zanzibar.md')];
  const calls = [
    ...QUERIES.map((query) => ['search', { query }]),
    ['ask', { query: 'What did the test at the clinic show?' }],
    ...['related', 'links', 'read'].map((tool) => [tool, { path: open }]),
    ['status', {}],
  ];
  const { tools } = await client.listTools();
  expect(new Set(calls.map(([tool]) => tool))).toEqual(new Set(tools.map(({ name }) => name)));
  for (const [tool, input] of calls) {
    const answer = await call(tool, input);
    expect(answer.error).toBeUndefined();
    expect.soft(JSON.stringify(answer), `${tool} ${input.query}`).not.toMatch(PRIVATE);
  }
  for (const tool of ['related', 'links', 'read'])
    expect((await call(tool, { path: hidden })).error.code).toBe('not-found');
  expect(await call('search', { query: 'clinic', mode: 'fts' })).toMatchObject({ total: 1 });
  expect(await call('search', { query: 'task:open' })).toMatchObject({ total: 0 });
  expect(await call('links', { path: open })).toMatchObject({ total: 0 });
  expect(await call('status')).toMatchObject({
    notes: 7,
    files: [],
    folders: [{ notes: 7 }],
    totalSkipped: 0,
  });
  expect(names((await home.json(['search', '--mode', 'fts', 'lymphoma'])).hits)).toEqual(['Zanzibar.md']);
});

test('it stays so when it is renamed or copied away, and when only a folder inside it stays added', async () => {
  const vault = await indexedVault({ 'a.md': 'heron', 'private/in/b.md': 'walrus and other words' });
  const { engine, path } = vault;
  const expectHidden = async () => {
    await engine.index({ embed: false });
    expect(await pathsHolding(engine, 'walrus')).toHaveLength(1);
    expect(await pathsHolding(engine.forMcp, 'walrus')).toEqual([]);
  };
  await engine.updateSettings({ hiddenFromMcp: [path('private')] });
  renameSync(path('private'), path('personal'));
  await expectHidden();
  cpSync(path('personal'), path('own'), { recursive: true });
  rmSync(path('personal'), { recursive: true });
  await expectHidden();
  await engine.addFolders([path('own/in')]);
  await engine.removeFolder(vault.notes);
  await expectHidden();
  await engine.removeFolder(path('own/in'));
  await engine.addFolders([vault.notes]);
  await expectHidden();
});

test('it stays so when its name is given to a new folder, but a note that is moved out of it does not', async () => {
  const vault = await indexedVault({
    'open/a.md': 'heron',
    'private/b.md': 'walrus',
    'private/c.md': 'otter',
  });
  const { engine, path } = vault;
  await engine.updateSettings({ hiddenFromMcp: [path('private')] });
  renameSync(path('private/c.md'), path('open/c.md'));
  await engine.index({ embed: false });
  expect(await pathsHolding(engine.forMcp, 'otter')).toEqual([path('open/c.md')]);

  renameSync(path('private'), path('open/old'));
  mkdirSync(path('private'));
  vault.write({ 'private/d.md': 'another walrus' });
  await engine.index({ embed: false });
  expect(await pathsHolding(engine, 'walrus')).toHaveLength(2);
  expect(await pathsHolding(engine.forMcp, 'walrus')).toEqual([]);
});
