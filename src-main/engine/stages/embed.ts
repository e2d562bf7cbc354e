import { DowserError } from '../../contract/errors.ts';
import { fingerprint } from '../../models/descriptors.ts';
import { queryModel } from '../query-model.ts';
import type { Stage, StageParts } from '../stage.ts';

export function embedStage({ indexer, settings, activity, models, resting, tally }: StageParts): Stage {
  const modelOfQueries = () => queryModel(models, settings, () => indexer().vectorModel());
  let lastLook = '';
  return {
    async step(signal) {
      const ready = await models.availability();
      if (ready.state !== 'ready') throw new DowserError('model-unavailable', ready.message);
      const print = fingerprint(ready.model);
      const keepsOld = fingerprint(await modelOfQueries()) !== print;
      const next = await indexer().nextToEmbed({
        fingerprint: print,
        dimensions: ready.model.dimensions,
        keepsOld,
      });
      if (!next) {
        if (keepsOld) activity.resultsChanged();
        return false;
      }
      const { texts, ...batch } = next;
      activity.progress('meaning', batch.passages - batch.unembedded, batch.passages);
      const vectors = await models.embedder.embedPassages(ready, texts, batch.unembedded);
      signal.throwIfAborted();
      await indexer().saveVectors(print, batch, vectors);
      tally.embedded += texts.length;
      activity.resultsChanged();
      return true;
    },
    rest() {
      models.embedder.stopBackground();
      activity.finish('meaning');
    },
    async poll() {
      if (resting.isAttended) {
        const forQueries = await models.availability(await modelOfQueries());
        if (forQueries.state === 'ready') models.embedder.keepLoaded(forQueries);
      } else if (resting.isResting && !activity.current.meaning) models.embedder.letGo();
      const look = `${models.inUse().id} ${(await models.availability()).state}`;
      if (look === lastLook) return false;
      lastLook = look;
      activity.resultsChanged();
      return true;
    },
  };
}
