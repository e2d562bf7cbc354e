import { PICTURE_LIMITS } from '../contract/ocr.ts';
import { UnreadableFile } from './note.ts';

export function checkPictureSize(width: number, height: number): void {
  if (width * height > PICTURE_LIMITS.megapixels * 1e6)
    throw new UnreadableFile(
      `The picture is too large: the limit is ${PICTURE_LIMITS.megapixels} megapixels.`,
    );
}
