import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useCommand } from '../commands/registry.ts';
import { formatNumber } from '../shared/format.ts';
import type { Matches } from './matches.ts';

export function MatchStepper({ matches: { position, total, step } }: { matches: Matches }): ReactNode {
  useCommand('nextMatch', () => step(1));
  useCommand('previousMatch', () => step(-1));
  if (total === 0) return null;
  const all = formatNumber(total);
  return (
    <div className="popup match-stepper" role="group" aria-label="Matches">
      <span>
        {position ? `${formatNumber(position)} of ${all}` : `${all} ${total === 1 ? 'match' : 'matches'}`}
      </span>
      <CommandButton command="previousMatch" icon={ChevronUp} />
      <CommandButton command="nextMatch" icon={ChevronDown} />
    </div>
  );
}
