import { join } from 'node:path';
import { DowserError } from '../contract/errors.ts';
import type { OcrLanguage } from '../contract/ocr.ts';
import type { PinnedFiles } from '../models/pinned-files.ts';
import {
  chosenLanguages,
  LANGUAGE_FOLDER,
  LANGUAGE_SOURCE,
  type LanguageData,
  languageOfLocale,
  LANGUAGES,
  nameOf,
} from '../ocr/languages.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { ActivityTracker } from './activity.ts';

const ENGLISH: OcrLanguage = { code: 'eng', name: 'English', bytes: 0, state: 'built-in', suggestedBy: null };

function find(name: string): LanguageData {
  const isNamed = (language: LanguageData): boolean =>
    [language.code, language.tag, nameOf(language)].some((each) => each.toLowerCase() === name.toLowerCase());
  const language = LANGUAGES.find(isNamed);
  if (language) return language;
  const known = LANGUAGES.map(({ code }) => code).join(', ');
  throw new DowserError(
    'invalid-request',
    /^en(?:g|glish)?$/i.test(name)
      ? 'English is built in.'
      : `${name} is not a language that Dowser can read in scans. Choose one of: ${known}.`,
  );
}

/** The languages that scans are read in: which are chosen, whether their files are whole, and getting them. */
export class OcrLanguages {
  private readonly files: PinnedFiles;
  private readonly folder: string;
  private readonly settings: SettingsFile;
  private readonly activity: ActivityTracker;
  private readonly closing = new AbortController();

  constructor(files: PinnedFiles, settings: SettingsFile, activity: ActivityTracker) {
    this.files = files;
    this.folder = join(files.root, LANGUAGE_FOLDER);
    this.settings = settings;
    this.activity = activity;
  }

  /** Reading without a chosen language would replace good text with worse, so a missing one stops OCR. */
  async ready(chosen: readonly string[]): Promise<{ codes: string[]; folder: string }> {
    const languages = chosenLanguages(chosen);
    for (const language of languages) {
      if (await this.isWhole(language)) continue;
      throw new DowserError(
        'model-unavailable',
        `Scans wait for the data for ${nameOf(language)}, which is missing or damaged. Run "dowser ocr install ${language.code}".`,
      );
    }
    return { codes: languages.map(({ code }) => code), folder: this.folder };
  }

  /** `ofNotes` are the tags of the languages that many notes are in. */
  async list(ofNotes: readonly string[]): Promise<OcrLanguage[]> {
    const { ocrLanguages } = this.settings.read();
    const ofSystem = languageOfLocale(new Intl.DateTimeFormat().resolvedOptions().locale);
    const describe = async (language: LanguageData): Promise<OcrLanguage> => {
      const facts = { code: language.code, name: nameOf(language), bytes: language.file.bytes };
      if (ocrLanguages.includes(language.code))
        return {
          ...facts,
          state: (await this.isWhole(language)) ? 'installed' : 'missing',
          suggestedBy: null,
        };
      const suggestedBy = language === ofSystem ? 'system' : ofNotes.includes(language.tag) ? 'notes' : null;
      return { ...facts, state: 'available', suggestedBy };
    };
    const others = await Promise.all(LANGUAGES.map(describe));
    return [ENGLISH, ...others.sort((a, b) => a.name.localeCompare(b.name, 'en'))];
  }

  async install(name: string, isOffline: boolean): Promise<void> {
    const language = find(name);
    if (!(await this.isWhole(language))) {
      if (isOffline) {
        throw new DowserError(
          'download-failed',
          `Downloads are turned off. Put ${LANGUAGE_SOURCE}/${language.file.path} in ${this.folder}, and try again.`,
        );
      }
      await this.download(language);
    }
    await this.settings.update(({ ocrLanguages }) => ({
      ocrLanguages: [...new Set([...ocrLanguages, language.code])],
    }));
  }

  /** Its file stays, as other data folders may use it. */
  async remove(name: string): Promise<void> {
    const language = find(name);
    await this.settings.update(({ ocrLanguages }) => {
      if (!ocrLanguages.includes(language.code))
        throw new DowserError('not-found', `${nameOf(language)} is not installed.`);
      return { ocrLanguages: ocrLanguages.filter((code) => code !== language.code) };
    });
  }

  close(): void {
    this.closing.abort(new DowserError('cancelled', 'The download was stopped.'));
  }

  private async isWhole({ file }: LanguageData): Promise<boolean> {
    return (await this.files.check(this.folder, file)) === 'ready';
  }

  private async download(language: LanguageData): Promise<void> {
    const { downloadFiles } = await import('../models/download.ts');
    const baseUrl = (process.env.DOWSER_TESSDATA_URL || LANGUAGE_SOURCE).replace(/\/$/, '');
    const download = {
      name: `The data for ${nameOf(language)}`,
      folder: LANGUAGE_FOLDER,
      files: [language.file],
      baseUrl,
    };
    try {
      await downloadFiles(this.files, download, this.closing.signal, (done, total) =>
        this.activity.progress('download', done, total),
      );
    } finally {
      this.activity.finish('download');
    }
  }
}
