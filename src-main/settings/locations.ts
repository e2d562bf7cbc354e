import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

const usual = (): string => envPaths('dowser', { suffix: '' }).data;

export function defaultDataDir(): string {
  return resolve(process.env.DOWSER_DATA_DIR || usual());
}

export function defaultModelDir(): string {
  return resolve(process.env.DOWSER_MODEL_DIR || join(usual(), 'models'));
}
