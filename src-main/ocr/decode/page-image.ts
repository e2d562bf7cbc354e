import { loadPdfium } from '../../extract/pdf/pdfium.ts';
import type { PageImage } from '../recognise.ts';
import { type Content, rangesOf } from './content.ts';
import { drawPdfPage } from './pdf-page.ts';
import { loadVips, openPicture } from './pictures.ts';

/** A photo is seldom all small print, and there are many. For a page of A4 the other is 250 dots an inch. */
const GLANCE_PIXELS = { photo: 2e6, page: 6e6 };

export function loadDecoder(type: string): Promise<unknown> {
  return type === 'pdf' ? loadPdfium() : loadVips();
}

/** A page, from 1, of a PDF or a picture. */
export async function openPage(content: Content, type: string, page: number): Promise<PageImage> {
  if (type === 'pdf') {
    const draw: PageImage['draw'] = (pixels) => drawPdfPage(rangesOf(content), page, pixels);
    return { pixels: Infinity, glancePixels: GLANCE_PIXELS.page, draw };
  }
  const { pixels, mayBePhoto, grey } = await openPicture(content, page, 'grey');
  return {
    pixels,
    glancePixels: mayBePhoto ? GLANCE_PIXELS.photo : GLANCE_PIXELS.page,
    draw: async (mostPixels) => grey(mostPixels),
  };
}
