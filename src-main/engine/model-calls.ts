import * as v from 'valibot';
import { DowserError } from '../contract/errors.ts';
import type { ModelsApi } from '../contract/models.ts';
import { Text, validate } from '../contract/validate.ts';
import { MULTILINGUAL_MODEL, PAIR_MODEL } from '../models/descriptors.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import { readPath } from './library.ts';
import type { Models } from './models.ts';
import type { Read } from './retrieval.ts';

const ImportOptionsSchema = v.strictObject({
  pooling: v.optional(v.picklist(['mean', 'cls'], 'must be mean or cls')),
  queryPrefix: v.optional(Text),
  passagePrefix: v.optional(Text),
});

/** `onChange` is told when a model has arrived or been chosen. */
export function modelCalls(
  models: Models,
  settings: SettingsFile,
  read: Read,
  onChange: () => void,
): ModelsApi {
  return {
    models: () => models.list(),
    modelOffer: async () => {
      if (settings.read().model !== null) return null;
      const languages = await read((service) => service.commonLanguages());
      return languages.length > 0 ? { model: await models.info(MULTILINGUAL_MODEL), languages } : null;
    },
    installModel: async (id) => {
      const model = id === undefined ? models.inUse() : models.find(id);
      await models.install(model);
      models.embedder.forgetCrash();
      onChange();
      return models.info(model);
    },
    useModel: async (id) => {
      const model = models.find(id);
      if (model === PAIR_MODEL) {
        throw new DowserError('invalid-request', `${model.id} judges answers, and cannot search by meaning.`);
      }
      await settings.update(() => ({ model: model.id }));
      models.embedder.forgetCrash();
      onChange();
      return models.info(model);
    },
    importModel: async (folder, importOptions = {}) => {
      const model = await models.import(readPath(folder), validate(ImportOptionsSchema, importOptions));
      onChange();
      return models.info(model);
    },
  };
}
