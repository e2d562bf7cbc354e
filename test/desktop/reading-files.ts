import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { pdf, zip } from '../extract/support.ts';
import { PIXEL } from './fixture.ts';

export const formatFixture = (name: string) =>
  readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url));

const OFFICE = 'http://schemas.openxmlformats.org';

/** A Word file with these words and a picture. */
export function wordWithPicture(words: string) {
  return zip({
    'word/_rels/document.xml.rels': `<Relationships xmlns="${OFFICE}/package/2006/relationships">
      <Relationship Id="p" Type="${OFFICE}/officeDocument/2006/relationships/image" Target="media/a.png"/></Relationships>`,
    'word/media/a.png': PIXEL,
    'word/document.xml': `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"
      xmlns:r="${OFFICE}/officeDocument/2006/relationships" xmlns:v="urn:schemas-microsoft-com:vml"><w:body><w:p>
      <w:r><w:t>${words}</w:t></w:r><w:r><w:pict><v:shape><v:imagedata r:id="p"/></v:shape></w:pict></w:r>
      </w:p></w:body></w:document>`,
  });
}

const SHEET = { width: 918, height: 1188 };

/** A JPEG of a letter, with `word` alone a quarter of the way across it and three quarters down. */
export async function photographedLetter(page: Page, word: string) {
  const address = await page.evaluate(
    ([size, last]) => {
      const pen = Object.assign(document.createElement('canvas'), size).getContext('2d');
      pen.fillStyle = 'white';
      pen.fillRect(0, 0, size.width, size.height);
      Object.assign(pen, { fillStyle: 'black', font: '32px sans-serif' });
      for (const y of [100, 150, 200]) pen.fillText('Thank you for your order of last week', 80, y);
      pen.fillText(`${last} were delivered to the house`, size.width / 4, size.height * 0.75);
      return pen.canvas.toDataURL('image/jpeg');
    },
    [SHEET, word],
  );
  return Buffer.from(address.split(',')[1], 'base64');
}

/** A PDF whose one page is that JPEG. */
export function scanOf(jpeg: Buffer) {
  const picture = `/W ${SHEET.width} /H ${SHEET.height} /BPC 8 /CS /RGB /F [/AHx /DCT]`;
  return pdf([`612 0 0 792 0 0 cm BI ${picture} ID ${jpeg.toString('hex')}> EI`]);
}
