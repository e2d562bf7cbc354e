import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { imageUrl, pdfUrl, pictureUrl } from '../../src-main/contract/reading.ts';
import { hasModel } from '../support/model.ts';
import {
  eventually,
  homeForTest,
  launchForTest,
  localServer,
  MOD,
  PIXEL,
  SAMPLE_PDF,
  sharedApp,
  show,
} from './fixture.ts';

const MARKUP = `---
title: <img src=x onerror="window.ran = 1">
---
A mongoose. <script>window.ran = 1</script> <img src="x" onerror="window.ran = 1">

<iframe srcdoc="<script>parent.ran = 1</script>"></iframe><style>body { display: none }</style>
<div id="query" class="backdrop" style="position: fixed" onclick="window.ran = 1">plain</div>
<form action="dowser://app/"><button>Send</button></form>

![drawing](drawing.svg)

$\\href{javascript:window.ran=1}{a} \\includegraphics{inside.png} \\htmlId{query}{b}$

\`\`\`mermaid
%%{init: {"securityLevel": "loose"}}%%
graph LR
  A["<img src=x onerror='window.ran = 1'>"] --> B
  click B href "javascript:window.ran = 1"
\`\`\`

[script](javascript:window.ran=1) [file](file:///notes/setup.sh) [editor](vscode://file/x)
[web](https://example.invalid/a) [mail](mailto:someone@example.invalid)
`;

describe('an untrusted note', () => {
  const dowser = sharedApp(
    {
      'Markup.md': MARKUP,
      'drawing.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran = 1"/>',
      'inside.png': PIXEL,
      '.hidden/secret.md': 'Not indexed.',
    },
    { notes: 1 },
  );
  const statusOf = (url: string) =>
    dowser.page.evaluate(async (address) => (await fetch(address)).status, url);

  test('has inert HTML and scripts', async () => {
    await dowser.search('mongoose');
    const article = dowser.preview.locator('article');
    await article.getByText('plain').click();
    await eventually(() => article.getByAltText('drawing').evaluate((img) => img.naturalWidth)).toBe(9);
    expect(
      await article
        .locator('script, iframe, style, form, button, [onclick], [onerror], [id], .backdrop')
        .count(),
    ).toBe(0);
    await article.locator('.katex').waitFor();
    await article.getByAltText('Diagram').click();
    expect(await dowser.page.locator('img').count()).toBe(2);
    expect(await dowser.page.evaluate(() => window.ran)).toBeUndefined();
  });

  test('opens only web and mail links, outside the app', async () => {
    const opened = await dowser.recordOpening();
    await dowser.search('mongoose');
    const links = dowser.preview.locator('article').getByRole('link');
    await eventually(() => links.allTextContents()).toEqual(['web', 'mail']);
    for (const link of await links.all()) await link.click();
    for (const url of ['file:///notes/setup.sh', 'vscode://file/x', 'javascript:1', 'nonsense']) {
      expect(await dowser.call('openLink', url)).toHaveProperty('error.code', 'invalid-request');
    }
    expect(await opened()).toEqual([
      ['openExternal', 'https://example.invalid/a'],
      ['openExternal', 'mailto:someone@example.invalid'],
    ]);
  });

  test('cannot show, and the page cannot read or open, a file outside the folders', async () => {
    const { home } = dowser;
    const opened = await dowser.recordOpening();
    const file = (path: string) => ({ path, part: null });
    const note = file(home.path('Markup.md'));
    const [picture, text, pdf] = ['outside.png', 'outside.md', 'outside.pdf'].map((name) =>
      join(home.base, name),
    );
    for (const path of [picture, text, pdf]) writeFileSync(path, PIXEL);
    if (process.platform !== 'win32') symlinkSync(picture, home.path('link.png'));

    expect(await statusOf(imageUrl(note, 'inside.png'))).toBe(200);
    for (const source of [
      '../outside.png',
      picture,
      pathToFileURL(picture).href,
      'link.png',
      '.hidden/secret.md',
    ]) {
      expect(await statusOf(imageUrl(note, source)), source).toBe(404);
    }
    for (const url of [
      imageUrl(file(text), 'outside.png'),
      pictureUrl(file(picture), 1),
      pdfUrl(file(pdf)),
      pdfUrl(note),
      '/..%2f..%2fpackage.json',
    ]) {
      expect(await statusOf(url), url).toBe(404);
    }
    for (const path of [text, `${home.notes}/../outside.md`, home.path('.hidden/secret.md')]) {
      for (const [method, ...given] of [
        ['preview', path, 1],
        ['fullPreview', file(path), 1],
        ['openNote', { ...file(path), line: 1, page: null }, 'vscode'],
        ['reveal', path],
        ['copyLink', file(path)],
        ['related', file(path)],
        ['scannedWords', file(path)],
      ]) {
        expect(await dowser.call(method, ...given), method).toHaveProperty('error.code', 'not-found');
      }
    }
    expect(await opened()).toEqual([]);
  });

  test('finds a page that has no Node, cannot add a folder, and whose calls are checked', async () => {
    const { page, call, home } = dowser;
    expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
    const refusals = [
      await call('addFolders', [home.base]),
      await call('constructor'),
      await call('updateSettings', { folders: [home.base] }),
      await call('preview', 7, 1),
      await call('search', { query: 'a', weights: { recency: -1 } }),
      await page.evaluate((path) => window.dowser.addDropped([new File([], path)]), home.base),
    ];
    for (const refusal of refusals) expect(refusal).toHaveProperty('error.code', 'invalid-request');
    expect(refusals[4].error.message).toContain('weights.recency');
    expect((await call('settings')).value.folders).toEqual([home.notes]);
  });
});

test('permissions, new windows, requests and navigation are denied', async () => {
  const server = await localServer();
  const { page, app } = await launchForTest(homeForTest({}));
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  expect(await page.evaluate((url) => window.open(url), server.url)).toBeNull();
  expect(await page.evaluate((url) => fetch(url).catch(() => 'refused'), server.url)).toBe('refused');

  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    webContents.on('will-frame-navigate', (event) => (globalThis.prevented = event.defaultPrevented));
  });
  await page.evaluate((url) => void (location.href = url), server.url);
  await eventually(() => app.evaluate(() => globalThis.prevented)).toBe(true);
  expect([page.url(), app.windows().length, server.asked]).toEqual(['dowser://app/index.html?window', 1, []]);
});

test.skipIf(!hasModel)(
  'with the model installed, indexing, search, preview and Ask make no request',
  async () => {
    const server = await localServer();
    const home = homeForTest(
      {
        'Clipping.md': `A pangolin eats ants. ![tracker](${server.url}/a.png) <img src="${server.url}/b.png" srcset="${server.url}/c.png">
        <link rel="prefetch" href="${server.url}/d"><video poster="${server.url}/e.png"></video> [link](${server.url}/f)

$\\includegraphics{${server.url}/h.png}$

~~~mermaid
%%{init: {"themeCSS": "@import url(${server.url}/i.css);"}}%%
graph LR
  A["<img src='${server.url}/j.png'>"] --> B@{ img: "${server.url}/k.png" }
~~~`,
        'Mail.eml': `Subject: Offer\nContent-Type: text/html\n\n<body background="${server.url}/l.png">A tapir.<br><img src="${server.url}/m.png">`,
        'Page.html': `<title>Page</title><img src="${server.url}/g.png"><p>An armadillo.</p>`,
        'Quote.pdf': readFileSync(SAMPLE_PDF),
      },
      { model: true },
    );
    const log = join(home.base, 'net.json');
    // Downloads are allowed, and would go to the local server.
    const env = { DOWSER_OFFLINE: undefined, HF_ENDPOINT: server.url };
    const dowser = await launchForTest(home, { env, args: [`--log-net-log=${log}`] });
    await dowser.app.evaluate(() => {
      globalThis.sockets = 0;
      process
        .getBuiltinModule('diagnostics_channel')
        .subscribe('net.client.socket', () => globalThis.sockets++);
    });

    await dowser.addFolder(home.notes);
    await dowser.indexed(4);
    await show(dowser, 'pangolin', 'Clipping');
    await dowser.preview.getByText('Remote image, not loaded: tracker').waitFor();
    await dowser.preview.getByRole('link', { name: 'link' }).hover();
    await dowser.preview.locator('.katex').waitFor();
    await show(dowser, 'tapir', 'Offer');
    await dowser.preview.getByText('A tapir').waitFor();
    await show(dowser, 'armadillo', 'Page');
    await dowser.search('How long is the leadwork guaranteed?');
    await dowser.field.press(`${MOD}+Enter`);
    await dowser.page.locator('.citation').first().waitFor();
    await dowser.preview.locator('canvas').first().waitFor();
    expect(await dowser.app.evaluate(() => globalThis.sockets)).toBe(0);
    await dowser.close();

    expect(server.asked).toEqual([]);
    const logged = readFileSync(log, 'utf8');
    expect(logged).toContain('"events"');
    expect(
      logged.slice(logged.indexOf('"events"')).match(/"(url|host|address)":"(?!dowser:)[^"]*"/g),
    ).toBeNull();
  },
);
