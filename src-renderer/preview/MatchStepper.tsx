import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useCommand } from '../commands/registry.ts';
import { formatNumber } from '../shared/format.ts';
import type { Matches } from './matches.ts';

interface Props {
  matches: Matches;
  /** The rest of the note is on its way, and may have more. */
  more?: boolean;
}

export function MatchStepper({ matches: { position, total, step }, more }: Props): ReactNode {
  useCommand('nextMatch', () => step(1));
  useCommand('previousMatch', () => step(-1));
  if (total === 0) return null;
  const all = formatNumber(total) + (more ? '+' : '');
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
