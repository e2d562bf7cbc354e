import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FILLER, paragraphs } from '../support/vault.ts';
import { eventually, inView, MOD, PIXEL, previewShows, SAMPLE_PDF, sharedApp, show } from './fixture.ts';

const KITCHEN_SINK = `---
tags: [demo]
fitter: "[[Okafor]]"
---
# Kitchen sink

| Item | Price |
| --- | ---: |
| Tap | 40 |

\`\`\`js
const plumber = 'booked';
\`\`\`

- [x] Measure
- [ ] Order

![relative](pictures/a%20b.png) ![[deep.png|20]] ![gone](nowhere.png)

A Vec<String> and <kbd>Tab</kbd>, ==stressed==. See [[Manual#Draining|the manual]], [a relative one](Guides/Manual.md) and [[Nowhere]].
`;

const list = (count: number) =>
  Array.from({ length: count }, (_, n) => `- Item ${n} of the stock`).join('\n');

const dowser = sharedApp(
  {
    ...FILLER,
    'Sink.md': KITCHEN_SINK,
    'pictures/a b.png': PIXEL,
    'far/away/deep.png': PIXEL,
    'Guides/Manual.md': `${paragraphs(80)}\n\n## Draining\n\nOpen the trap.\n\n${paragraphs(80)}`,
    'Stock.md': `${list(9000)}\n- A narwhal\n${list(9000)}\n- Another narwhal\n`,
    'Server.log': `${'12:00 all quiet here\n'.repeat(400_000)}12:01 a meteorite landed\n`,
    'Wide.md': Buffer.from('\ufeffSaved by **Notepad**\r\n\r\nas a walrus', 'utf16le'),
    'Letter.txt': 'Dear **nobody**,\n  an indented aardvark',
    'Quote.pdf': readFileSync(SAMPLE_PDF),
    'Bees/Hive.md': 'The beekeeper inspected the hive, and the queen bee was laying. Honey frames are full.',
    'Bees/Swarm.md': 'The beekeeper caught a swarm and gave the queen bee a new hive. No honey yet.',
  },
  { notes: 15 },
);

const current = () => dowser.preview.locator('mark[data-current]');
const stepper = () => dowser.preview.getByRole('group', { name: 'Matches' }).textContent();

test('Markdown is rendered: tables, code, tasks and local images', async () => {
  await show(dowser, 'title:sink', 'Kitchen sink');
  const article = dowser.preview.locator('article');
  await article.getByRole('cell', { name: '40' }).waitFor();
  expect(await article.locator('pre .hljs-keyword').textContent()).toBe('const');
  expect(await article.getByRole('img', { name: /Done|To do/ }).count()).toBe(2);
  await article.getByText('Image not found: gone').waitFor();
  await eventually(() =>
    article.locator('img').evaluateAll((all) => all.map((img) => img.naturalWidth)),
  ).toEqual([1, 1]);
  expect(await article.textContent()).toContain('A Vec<String> and Tab, stressed.');
  expect(await article.locator('dt, dd').allInnerTexts()).toEqual(['tags', '#demo', 'fitter', 'Okafor']);
  expect(await article.textContent()).not.toMatch(/tags:|Kitchen sink/);
});

test('links lead to other notes and their headings, and there is a way back', async () => {
  const { preview } = dowser;
  await show(dowser, 'title:sink', 'Kitchen sink');
  await preview.getByRole('link', { name: 'the manual' }).click();
  await eventually(() => inView(preview.getByRole('heading', { name: 'Draining' }))).toBe(true);
  await preview.getByRole('button', { name: 'Back from a link' }).click();
  await preview.getByRole('link', { name: 'a relative one' }).press('Enter');
  await previewShows(dowser, 'Manual');
  await dowser.page.keyboard.press(`${MOD}+[`);
  await preview.getByRole('link', { name: 'Nowhere' }).click();
  await dowser.page.locator('.toast', { hasText: 'No note in your library is called “Nowhere”' }).waitFor();
});

test('a very long note opens at the match and steps through the rest, with little of it in the page', async () => {
  await show(dowser, 'narwhal', 'Stock');
  await eventually(stepper).toMatch(/^[12] of 2$/);
  const start = await stepper();
  const line = () => current().locator('..').textContent();
  const firstLine = await line();
  expect(await inView(current())).toBe(true);

  await dowser.field.press(`${MOD}+g`);
  await eventually(stepper).not.toBe(start);
  expect([firstLine, await line()].sort()).toEqual(['A narwhal', 'Another narwhal']);
  expect(await inView(current())).toBe(true);
  await dowser.preview.getByRole('button', { name: 'Previous match' }).click();
  await eventually(line).toBe(firstLine);
  expect(await inView(current())).toBe(true);
  expect(await dowser.preview.locator('li').count()).toBeLessThan(2000);
});

test('of a huge log, the part around the match is shown', async () => {
  await show(dowser, 'meteorite', 'Server');
  await eventually(() => inView(current())).toBe(true);
  await dowser.preview.getByText('only the part around the match').waitFor();
});

test('plain text stays plain, and UTF-16 Markdown is rendered', async () => {
  await show(dowser, 'aardvark', 'Letter');
  await current().waitFor();
  expect(await dowser.preview.locator('article p').innerText()).toContain('**nobody**,\n  an indented');
  await show(dowser, 'walrus', 'Wide');
  await eventually(() => dowser.preview.locator('article strong').allTextContents()).toEqual(['Notepad']);
});

test('a PDF opens at the real page of the match', async () => {
  await dowser.search('guaranteed');
  const page = dowser.preview.getByRole('group', { name: 'Page 2' });
  await eventually(() => page.locator('mark[data-current]').allTextContents()).toEqual(['guaranteed']);
  await eventually(() => inView(current())).toBe(true);
  const inked = await page.locator('canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((channel) => channel < 100).length;
  });
  expect(inked).toBeGreaterThan(1000);
});

test('related notes are listed, and open in the preview', async () => {
  await show(dowser, 'title:hive', 'Hive');
  await dowser.preview
    .getByRole('navigation', { name: 'Related notes' })
    .getByRole('button', { name: 'Swarm' })
    .click();
  await previewShows(dowser, 'Swarm');
  await dowser.preview.getByText('caught a swarm').waitFor();
});
