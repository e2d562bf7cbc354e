import Vips from 'wasm-vips';
import type { Picture } from '../../contract/ocr.ts';
import { UnreadableFile } from '../../extract/note.ts';
import { checkPictureSize } from '../../extract/picture-size.ts';
import type { Grey } from '../grey.ts';
import { type Content, rangesOf } from './content.ts';
import { decodeHeic, isHeic } from './heic.ts';

type Library = Awaited<ReturnType<typeof Vips>>;
type Image = Vips.Image;

/** One page of a picture file. */
export interface OpenPicture {
  pixels: number;
  pages: number;
  /** It is a kind of file that cameras write. */
  mayBePhoto: boolean;
  /** Upright and opaque, with at most this many pixels. */
  grey(mostPixels: number): Grey;
  jpeg(mostPixels: number): Picture['bytes'];
}

const LARGEST_HEIC = 14e6;
const LONGEST_SIDE = 60_000;
const PALE = 160;

let loaded: Promise<Library> | undefined;

/** libvips as WebAssembly: the native one, in sharp, clashes with Electron's GLib on Linux. */
export function loadVips(): Promise<Library> {
  return (loaded ??= start());
}

async function start(): Promise<Library> {
  const vips = await Vips({ dynamicLibraries: [], printErr: () => {} });
  vips.concurrency(1);
  vips.Cache.max(0);
  return vips;
}

/** libvips objects are freed by hand. It throws exceptions of its own, which are no Errors. */
function decoding<T>(work: (freed: DisposableStack) => T): T {
  using freed = new DisposableStack();
  try {
    return work(freed);
  } catch (cause) {
    if (cause instanceof Error) throw cause;
    throw new UnreadableFile('The picture is damaged, or is compressed in a way that is not read.', {
      cause,
    });
  }
}

/** On white, unless that would leave nothing to see, as with a drawing made for a dark theme. */
function opaque(image: Image, freed: DisposableStack): Image {
  const whole = freed.use(image.copyMemory());
  const onWhite = freed.use(whole.flatten({ background: 255 }));
  return onWhite.min() < PALE ? onWhite : freed.use(whole.flatten({ background: 0 }));
}

function drawing(
  { width, height }: { width: number; height: number },
  thumbnail: (side: number, freed: DisposableStack) => Image,
): Pick<OpenPicture, 'pixels' | 'grey' | 'jpeg'> {
  const draw = <T>(mostPixels: number, space: string, write: (image: Image) => T): T =>
    decoding((freed) => {
      const side = Math.max(width, height) * Math.sqrt(mostPixels / width / height);
      const small = freed.use(thumbnail(Math.round(Math.min(side, LONGEST_SIDE)), freed));
      const plain = freed.use(small.colourspace(space));
      return write(plain.hasAlpha() ? opaque(plain, freed) : plain);
    });
  return {
    pixels: width * height,
    grey: (mostPixels) =>
      draw(mostPixels, 'b-w', (image) => ({
        data: new Uint8Array(image.writeToMemory()),
        width: image.width,
        height: image.height,
      })),
    jpeg: (mostPixels) => draw(mostPixels, 'srgb', (image) => image.jpegsaveBuffer({ Q: 88, keep: 'none' })),
  };
}

/** The format is told by the bytes, since a phone's "photo.jpg" is often a HEIC. `page` counts from 1. */
export async function openPicture(
  content: Content,
  page: number,
  colours: 'grey' | 'colour',
): Promise<OpenPicture> {
  const vips = await loadVips();
  const ranges = rangesOf(content);
  if (isHeic(ranges.subarray(0, 8))) {
    const { data, width, height, bands } = decodeHeic(
      ranges.subarray(0, ranges.length),
      colours,
      LARGEST_HEIC,
    );
    const thumbnail = (side: number, freed: DisposableStack): Image => {
      const raw = freed.use(vips.Image.newFromMemory(data, width, height, bands, vips.BandFormat.uchar));
      const whole = freed.use(raw.copy({ interpretation: bands === 1 ? 'b-w' : 'srgb' }));
      return whole.thumbnailImage(side, { height: side, size: 'down' });
    };
    return { ...drawing({ width, height }, thumbnail), pages: 1, mayBePhoto: true };
  }

  const source = (freed: DisposableStack): Vips.Source =>
    freed.use(
      typeof content === 'string' ? vips.Source.newFromFile(content) : vips.Source.newFromMemory(content),
    );
  const options = page > 1 ? `page=${page - 1}` : '';
  return decoding((freed) => {
    const header = freed.use(vips.Image.newFromSource(source(freed), options));
    checkPictureSize(header.width, header.height);
    const loader = header.getString('vips-loader');
    const isTiff = loader.startsWith('tiff');
    // The pixels of an ordinary fax are twice as tall as they are wide.
    const tallness = header.xres / header.yres;
    const isFax = isTiff && Math.round(tallness) === 2;
    const thumbnail = (side: number, later: DisposableStack): Image => {
      const fit = { height: side, size: 'down', option_string: options };
      const small = vips.Image.thumbnailSource(source(later), side, fit);
      return isFax ? later.use(small).resize(1, { vscale: tallness }) : small;
    };
    return {
      ...drawing(header, thumbnail),
      pages: isTiff ? header.getInt('n-pages') : 1,
      mayBePhoto: /^(?:jpeg|webp)/.test(loader),
    };
  });
}
