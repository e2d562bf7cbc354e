import type { OcrLanguage } from '../../src-main/contract/ocr.ts';
import { api } from '../shared/api.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { useLibrary } from './store.ts';

/** The languages that scans can be read in. They are listed again when a download begins or ends. */
export function useScanLanguages(downloading: string | null = null): OcrLanguage[] {
  const chosen = useLibrary((library) => library.settings.ocrLanguages.join());
  return useLoaded(`${chosen} ${downloading}`, () => api.ocrLanguages()).value ?? [];
}
