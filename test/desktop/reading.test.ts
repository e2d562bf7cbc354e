import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { pdfUrl } from '../../src-main/contract/reading.ts';
import { mailbox, message } from '../extract/make.ts';
import { drawn, pdf } from '../extract/support.ts';
import { paragraphs, writeFiles } from '../support/vault.ts';
import { auditor } from './audit.ts';
import { eventually, hasFocus, inView, MOD, previewShows, sharedApp, show } from './fixture.ts';
import { formatFixture, photographedLetter, scanOf, wordWithPicture } from './reading-files.ts';

const PHYSICS = `---
rating: 7
---
Quarks: $x^2\\,dx$, [[Nowhere]] and [[Diary]]. #science

${['note', 'tip', 'success', 'warning', 'danger', 'example'].map((kind) => `> [!${kind}]\n> Words`).join('\n\n')}

> [!quote]- Folded
> A hidden wombat.

\`\`\`mermaid
graph LR
  A[Start] --> B[End]
\`\`\`

![[Diary#Spring]]
`;

const DIARY = `## Spring\n\nAn ocelot came.\n\n## Summer\n\n${paragraphs(150)}\n\n## Autumn\n\nBack to [[Physics]] today. It rained.`;

const dowser = sharedApp(
  {
    'Physics.md': PHYSICS,
    'Diary.md': DIARY,
    'roof.docx': formatFixture('roof.docx'),
    'Plan.docx': wordWithPicture('A gazebo'),
    'roof.pptx': formatFixture('roof.pptx'),
    'quotes.xls': formatFixture('quotes.xls'),
    'Cloud.pdf': pdf([drawn(['A cumulus drifted by'])]),
    'inbox.mbox': mailbox([
      message({
        subject: 'Boiler repair',
        body: 'The bill is attached.\n\n> Is the thermostat mended?',
        attached: { 'invoice.pdf': pdf([drawn(['One diverter valve'])]) },
      }),
    ]),
  },
  { notes: 8 },
);

let checks: Awaited<ReturnType<typeof auditor>>;
beforeAll(async () => {
  const letter = await photographedLetter(dowser.page, 'Bricks');
  // A page cannot be given a .jfif as it is, so this one takes the way of HEIC and TIFF.
  writeFiles(dowser.home.notes, { 'Letter.jfif': letter, 'Scan.pdf': scanOf(letter) });
  checks = await auditor(dowser);
});
afterAll(() => expect(checks.findings).toEqual([]));

const article = () => dowser.preview.locator('article');
const scroller = () => dowser.preview.getByRole('group', { name: 'Note text' });
const current = () => dowser.preview.locator('mark[data-current]');
const entry = (list: string, name: string) =>
  dowser.preview.getByRole('navigation', { name: list }).getByRole('button', { name });
const widthOf = (image) => image.evaluate((element) => element.naturalWidth);

test('an Obsidian note has its maths, diagram, callouts and embed, and marks a broken link', async () => {
  await show(dowser, 'quarks', 'Physics');
  expect(await article().locator('.katex annotation').textContent()).toBe('x^2\\,dx');
  await eventually(() => widthOf(article().getByAltText('Diagram'))).toBeGreaterThan(100);
  await article().getByText('An ocelot came.').waitFor();
  await eventually(() => article().locator('a[data-broken]').allTextContents()).toEqual(['Nowhere']);
  const colours = await article()
    .locator('[data-as=callout-title]')
    .evaluateAll((titles) => titles.map((title) => getComputedStyle(title).color));
  expect(new Set(colours).size).toBe(7);
  expect(await article().getByText('A hidden wombat').isVisible()).toBe(false);
  await entry('Notes that link here', 'Diary').waitFor();
  await checks.audit('Obsidian');

  await dowser.search('wombat');
  await eventually(() => inView(current().getByText('wombat'))).toBe(true);
});

test('the keyboard follows a link and keeps the focus, and Back and Forward return to the spot', async () => {
  await show(dowser, 'quarks', 'Physics');
  await article().getByRole('link', { name: 'Diary' }).first().press('Enter');
  await previewShows(dowser, 'Diary');
  expect(await hasFocus(scroller())).toBe(true);

  await entry('Outline', 'Autumn').click();
  const autumn = article().getByRole('heading', { name: 'Autumn' });
  await eventually(() => inView(autumn)).toBe(true);
  await article().getByRole('link', { name: 'Physics' }).press('Enter');
  await previewShows(dowser, 'Physics');
  await dowser.page.keyboard.press(`${MOD}+[`);
  await eventually(() => inView(autumn)).toBe(true);
  await dowser.page.keyboard.press(`${MOD}+]`);
  await previewShows(dowser, 'Physics');
  expect(await hasFocus(scroller())).toBe(true);
});

test('a note that links here is listed with its sentence, and opens at it', async () => {
  await show(dowser, 'quarks', 'Physics');
  const link = entry('Notes that link here', 'Diary');
  expect(await link.locator('.sentence').textContent()).toBe('Back to Physics today.');
  await link.click();
  await eventually(() => inView(article().getByText('It rained.'))).toBe(true);
});

test('an edit above the place that is being read does not move it', async () => {
  await show(dowser, 'ocelot', 'Diary');
  await current().hover();
  await dowser.page.mouse.wheel(0, 1500);
  await eventually(() => scroller().evaluate((pane) => pane.scrollTop)).toBe(1500);
  const paragraph = article().getByText('number 45.');
  const before = await paragraph.boundingBox();

  writeFileSync(dowser.home.path('Diary.md'), `## Winter\n\n${paragraphs(9, 'Snow')}\n\n${DIARY}`);
  await entry('Outline', 'Winter').waitFor();
  await current().waitFor({ state: 'attached' });
  expect(Math.abs((await paragraph.boundingBox()).y - before.y)).toBeLessThan(2);
});

test('Word has its headings, lists and pictures', async () => {
  await show(dowser, 'scaffold type:docx', 'Roof repair');
  await article().getByRole('heading', { name: 'Next steps' }).waitFor();
  expect(await article().locator('ul > li').count()).toBe(2);
  await eventually(() => current().allTextContents()).toEqual(['scaffold']);
  await show(dowser, 'gazebo', 'Plan');
  await eventually(() => widthOf(article().locator('img'))).toBe(1);
});

test('slides are apart, and a sheet is a grid under its name', async () => {
  await dowser.search('scaffold type:pptx');
  await article()
    .getByRole('group', { name: /^Slide [3-9]/ })
    .getByText('scaffold')
    .waitFor();
  await checks.audit('slides');
  await dowser.search('Brightwork type:xls');
  await article()
    .getByRole('row', { name: /Brightwork 7,?500/ })
    .waitFor();
  expect(await article().getByRole('heading').count()).toBeGreaterThan(0);
  await checks.audit('sheet');
});

test('mail folds its quotes, and its attachment opens and says where it lies', async () => {
  const opened = await dowser.recordOpening();
  await show(dowser, 'bill attached', 'Boiler repair');
  await article().getByText('Ann Ash <ann@example.org>').waitFor();
  expect(await article().getByText('thermostat').isVisible()).toBe(false);
  await checks.audit('mail');

  await entry('Attachments', 'invoice.pdf').click();
  await dowser.preview.getByText('One diverter valve').waitFor();
  const steps = dowser.preview.getByRole('navigation', { name: 'Where it lies' }).locator('bdi');
  await eventually(() => steps.allTextContents()).toEqual(['inbox.mbox', 'Boiler repair', 'invoice.pdf']);
  await dowser.preview.getByRole('button', { name: /^Open/ }).click();
  await eventually(opened).toEqual([['openPath', expect.stringMatching(/invoice\.pdf$/)]]);

  await entry('Where it lies', 'inbox.mbox').click();
  await entry('Contents', 'Boiler repair').waitFor();
  await checks.audit('mailbox');
});

test.each(['jfif', 'pdf'])('the matching word of a scanned .%s is boxed where it is', async (type) => {
  await dowser.search(`bricks type:${type}`);
  const sheet = dowser.preview.locator(type === 'pdf' ? '.page:has(canvas)' : '.page.picture');
  const box = sheet.locator('mark[data-current]');
  await eventually(() => box.allTextContents()).toEqual(['Bricks']);
  await eventually(() => inView(box)).toBe(true);
  const [page, word] = [await sheet.boundingBox(), await box.boundingBox()];
  expect((word.x - page.x) / page.width).toBeCloseTo(0.25, 1);
  expect((word.y - page.y) / page.height).toBeCloseTo(0.73, 1);
  if (type !== 'pdf') await checks.audit('picture');
});

test('a PDF that is only in the cloud is shown from the index, and is not read', async () => {
  // Linux has no such files, so the main process is shown what macOS reports of one: a size, and no blocks.
  await dowser.app.evaluate(() => {
    const files = process.getBuiltinModule('fs/promises');
    const [{ stat }, { platform }] = [files, process];
    const pretend = (name: string) => Object.defineProperty(process, 'platform', { value: name });
    files.stat = async (path) => Object.assign(await stat(path), path.endsWith('Cloud.pdf') && { blocks: 0 });
    pretend('darwin');
    globalThis.restore = () => void ((files.stat = stat), pretend(platform));
  });
  onTestFinished(() => dowser.app.evaluate(() => globalThis.restore()));

  await dowser.search('cumulus');
  await dowser.preview.getByText('kept in the cloud').waitFor();
  await article().getByText('drifted by').waitFor();
  const address = pdfUrl({ path: dowser.home.path('Cloud.pdf'), part: null });
  expect(await dowser.page.evaluate(async (url) => (await fetch(url)).status, address)).toBe(404);
});
