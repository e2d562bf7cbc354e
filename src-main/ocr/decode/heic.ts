import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { MainModule } from 'libheif-js/libheif-wasm/libheif.js';
import { UnreadableFile } from '../../extract/note.ts';
import { checkPictureSize } from '../../extract/picture-size.ts';

export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
  bands: number;
}

interface Plane {
  width: number;
  height: number;
  stride: number;
  bits_per_pixel: number;
  data: Uint8Array;
}

let loaded: MainModule | undefined;

/** libheif is under the LGPL, so it stays in files of its own, which a user can replace. */
function loadLibheif(): MainModule {
  const require = createRequire(import.meta.url);
  const wasmBinary = readFileSync(require.resolve('libheif-js/libheif-wasm/libheif.wasm'));
  return require('libheif-js/libheif-wasm/libheif.js')({ wasmBinary });
}

export function isHeic(start: Uint8Array): boolean {
  return Buffer.from(start.subarray(4, 8)).toString('latin1') === 'ftyp';
}

/** Copies a plane out of libheif's memory, averaging squares of `by` pixels a side. */
function shrunk(plane: Plane, bands: number, bits: number, by: number): Pixels {
  const { buffer, byteOffset, length } = plane.data;
  const samples = bits > 8 ? new Uint16Array(buffer, byteOffset, length / 2) : plane.data;
  const stride = plane.stride / samples.BYTES_PER_ELEMENT;
  const divisor = by * by * 2 ** (bits - 8);
  const [width, height] = [Math.floor(plane.width / by), Math.floor(plane.height / by)];
  const data = new Uint8Array(width * height * bands);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let band = 0; band < bands; band++) {
        let sum = 0;
        for (let row = y * by; row < (y + 1) * by; row++)
          for (let column = x * by; column < (x + 1) * by; column++)
            sum += samples[row * stride + column * bands + band];
        data[to++] = sum / divisor;
      }
    }
  }
  return { data, width, height, bands };
}

/** The main picture, upright. Grey is the file's own brightness plane, which needs a third of the memory. */
export function decodeHeic(bytes: Uint8Array, colours: 'grey' | 'colour', mostPixels: number): Pixels {
  const heif = (loaded ??= loadLibheif());
  const { heif_colorspace: spaces, heif_chroma: chromas } = heif;
  using cleanUp = new DisposableStack();
  const checked = <T>(result: T & { code?: unknown }): T => {
    if (result.code && result.code !== heif.heif_error_code.heif_error_Ok)
      throw new UnreadableFile('The picture is damaged, or is a kind of HEIF that is not read.');
    return result;
  };

  const context = cleanUp.adopt(heif.heif_context_alloc(), heif.heif_context_free);
  checked(heif.heif_context_read_from_memory(context, bytes));
  const handle = cleanUp.adopt(
    checked(heif.heif_js_context_get_primary_image_handle(context)),
    heif.heif_image_handle_release,
  );
  checkPictureSize(heif.heif_image_handle_get_width(handle), heif.heif_image_handle_get_height(handle));
  const { image, channels } = checked(
    colours === 'grey'
      ? heif.heif_js_decode_image2(handle, spaces.heif_colorspace_YCbCr, chromas.heif_chroma_420)
      : heif.heif_js_decode_image2(handle, spaces.heif_colorspace_RGB, chromas.heif_chroma_interleaved_RGB),
  );
  cleanUp.adopt(image, heif.heif_image_release);
  const [plane] = channels;
  const by = Math.ceil(Math.sqrt((plane.width * plane.height) / mostPixels));
  return colours === 'grey' ? shrunk(plane, 1, plane.bits_per_pixel, by) : shrunk(plane, 3, 8, by);
}
