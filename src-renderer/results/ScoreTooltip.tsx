import { Tooltip } from '@base-ui/react/tooltip';
import type { ReactNode } from 'react';
import type { Hit } from '../../src-main/contract/response.ts';
import { describeScore, ScoreBar, ScoreTable } from '../ranking/ScoreBar.tsx';

// All the rows share one tooltip, which keeps a row cheap to draw.
const handle = Tooltip.createHandle<Hit>();

export function ScoreButton({
  hit,
  best,
  tabIndex,
}: {
  hit: Hit;
  best: number;
  tabIndex: number;
}): ReactNode {
  // Filters alone only list notes; nothing is scored.
  if (!hit.explain || best === 0) return null;
  return (
    <Tooltip.Trigger
      className="score-button"
      handle={handle}
      payload={hit}
      delay={80}
      closeOnClick={false}
      tabIndex={tabIndex}
      aria-label={describeScore(hit.score, hit.explain)}
    >
      <ScoreBar explain={hit.explain} best={best} />
    </Tooltip.Trigger>
  );
}

export function ScoreTooltip(): ReactNode {
  return (
    <Tooltip.Root handle={handle} disableHoverablePopup>
      {({ payload }) => (
        <Tooltip.Portal>
          <Tooltip.Positioner
            className="floating"
            side="bottom"
            align="end"
            sideOffset={2}
            collisionPadding={8}
          >
            <Tooltip.Popup className="popup" role="tooltip">
              {payload?.explain && <ScoreTable score={payload.score} explain={payload.explain} />}
            </Tooltip.Popup>
          </Tooltip.Positioner>
        </Tooltip.Portal>
      )}
    </Tooltip.Root>
  );
}
