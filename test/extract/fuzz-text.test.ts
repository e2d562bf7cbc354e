import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UnreadableFile } from '../../src-main/extract/note.ts';
import { SEED } from '../support/seed.ts';
import { extract } from './support.ts';

const COMMON = 'word¦é¦😀¦ ¦  ¦\t¦\n¦\n¦\n\n¦12¦:¦"¦\\¦%¦2024-03-04¦99999999999999¦https://a.org/%E0';
const FRONT =
  '---\n¦\n---\n¦+++\n¦key: ¦date: ¦tags: ¦&a ¦*a¦{¦}¦[¦]¦\n  - ¦\n  k: ¦__proto__: ¦\n[t]\n¦ = ¦"\\ud800"';
const MARKDOWN =
  '*¦**¦_¦`¦```¦[[¦]]¦![[¦[¦](¦)¦|¦#¦# ¦- ¦- [ ] ¦> ¦%%¦==¦<!--¦-->¦<a href="¦<div>¦key:: ¦[k:: ¦TODO ¦[^1]: ';
const MARKUP = {
  md: `${FRONT}¦${MARKDOWN}`,
  txt: `${FRONT}¦[[¦]]¦[ ] ¦\x1b[31m`,
  org: '\n* ¦TODO ¦- [ ] ¦[[¦][¦]]¦id:¦file:¦*¦/¦=¦|¦#+TODO: ¦#+key: ¦#+begin_src¦#+end_src¦:PROPERTIES:\n¦:K: ¦:END:¦ :tag:¦[fn::¦]',
  rst: '`¦``¦`_¦ <¦>¦*¦::¦.. ¦.. _a: ¦.. image:: ¦.. code::¦:doc:¦:Key: ¦Key: ¦====¦__ ¦>>> ¦|¦- ',
  csv: ',¦;¦|¦""¦sep=',
  html: '<p>¦</p>¦<h1>¦<td>¦<tr>¦<pre>¦</pre>¦<a href="¦">¦<img src=a alt="¦<input type=checkbox>¦<![CDATA[¦]]>¦&#10;¦<meta name=date content="¦<!--¦-->',
};
const RTF =
  "{¦}¦\\par ¦\\cell ¦\\row ¦\\footnote ¦\\u228?¦\\u-1 ¦\\'e4¦\\uc2 ¦\\ansicpg932 ¦\\fcharset9 ¦\\outlinelevel0 ¦\\bin3 ¦\\*";

function soup(markup: string) {
  const pieces = fc.constantFrom(...`${COMMON}¦${markup}`.split('¦'));
  return fc.array(pieces, { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
}
const linesIn = (text: string) => text.split('\n').length;

/** What the rest of Dowser relies on in any note. */
function expectSound(note, mostLines: number) {
  const lines = linesIn(note.text);
  expect(lines).toBeLessThanOrEqual(mostLines);
  const outside = [...note.headings, ...note.tasks].filter(({ line }) => !(line >= 1 && line <= lines));
  expect(outside).toEqual([]);
  expect(note.links.filter(({ target, line }) => !target || !(line >= 0 && line <= mostLines))).toEqual([]);
  for (const { type, value } of note.properties) {
    for (const item of [value].flat()) {
      if (type === 'date') expect(item).toMatch(/^\d{4}-\d\d-\d\d(?:T\d\d:\d\d)?$/);
      else expect(typeof item).toBe(type === 'text' ? 'string' : type);
    }
  }
}

const RUNS = { seed: SEED, numRuns: 400 };

test.each(Object.entries(MARKUP))(
  'any .%s text is read, within its lines, whatever its line ends',
  (extension, markup) =>
    fc.assert(
      fc.asyncProperty(soup(markup), async (source) => {
        const note = await extract(`a.${extension}`, source);
        expectSound(note, linesIn(source));
        expect(await extract(`a.${extension}`, `\ufeff${source.replaceAll('\n', '\r\n')}`)).toEqual(note);
      }),
      RUNS,
    ),
);

test('any Markdown is read in a canvas and a notebook', () =>
  fc.assert(
    fc.asyncProperty(fc.array(soup(MARKDOWN), { maxLength: 3 }), async (texts) => {
      const nodes = texts.map((text) => ({ text }));
      const cells = texts.map((source) => ({ cell_type: 'markdown', source }));
      expectSound(await extract('a.canvas', JSON.stringify({ nodes })), Infinity);
      expectSound(await extract('a.ipynb', JSON.stringify({ cells })), Infinity);
    }),
    RUNS,
  ));

test('any RTF is read, and any bytes are read or refused with a reason', async () => {
  await fc.assert(
    fc.asyncProperty(soup(RTF), fc.uint8Array({ maxLength: 60, size: 'max' }), async (rtf, bytes) => {
      for (const reading of [() => extract('a.rtf', `{\\rtf1 ${rtf}}`), () => extract('a.txt', bytes)]) {
        const note = await reading().catch((error) => error);
        if (note instanceof Error) {
          expect(note).toBeInstanceOf(UnreadableFile);
          expect(note.cause).toBeUndefined();
        } else expectSound(note, Infinity);
      }
    }),
    { ...RUNS, numRuns: 200 },
  );
});
