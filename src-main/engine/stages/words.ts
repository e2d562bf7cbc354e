import type { Stage, StageParts } from '../stage.ts';

export function extractStage({ indexer, activity }: StageParts): Stage {
  let isBusy = false;
  const stage: Stage = {
    async step() {
      isBusy = true;
      const progress = await indexer().extract();
      isBusy = progress !== null;
      stage.holdsOthersUp = progress?.isReadingNotes;
      if (progress) activity.resultsChanged();
      if (progress && progress.total > 0) activity.progress('words', progress.done, progress.total);
      return isBusy;
    },
    rest() {
      stage.holdsOthersUp = false;
      activity.finish('words');
      return isBusy && indexer().abandon();
    },
  };
  return stage;
}

export function marksStage({ indexer }: StageParts): Stage {
  return { step: () => indexer().followMarks() };
}

export function eraseStage({ indexer }: StageParts): Stage {
  return { step: () => indexer().erase() };
}

/** Runs after a change of the analyser, and when a row could not be deleted. */
export function analyseStage({ indexer, activity }: StageParts): Stage {
  return {
    async step() {
      if (!(await indexer().needsAnalysis())) return false;
      if (await indexer().analyse()) activity.resultsChanged();
      return true;
    },
  };
}

export function tidyStage({ indexer }: StageParts): Stage {
  return { step: () => indexer().tidy() };
}
