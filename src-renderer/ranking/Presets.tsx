import { RotateCcw, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useCommand } from '../commands/registry.ts';
import { setSlidersOpen, useSlidersOpen } from '../layout/sliders.ts';
import { useSearch } from '../search/store.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { Toggle } from '../ui/Toggle.tsx';
import { PRESETS, sameRanking, setRanking, useRanking } from './store.ts';

type PresetId = keyof typeof PRESETS;

function Preset({ id }: { id: PresetId }): ReactNode {
  const active = useRanking((ranking) => sameRanking(ranking, PRESETS[id]));
  const apply = () => setRanking(PRESETS[id]);
  useCommand(id, apply);
  return (
    <button type="button" className="preset" aria-pressed={active} onClick={apply}>
      {COMMANDS[id].label}
    </button>
  );
}

function CarefulSearch(): ReactNode {
  const rerank = useRanking((ranking) => ranking.rerank);
  const sorted = useSearch((search) => search.sort !== null);
  useCommand('toggleRerank', () => setRanking({ rerank: !rerank }));
  const about = sorted
    ? 'Does not apply while the results are sorted'
    : 'A second, slower model reads the leading notes with the query';
  return (
    <label className="careful" data-idle={sorted || undefined} title={about}>
      <Toggle
        label={COMMANDS.toggleRerank.label}
        checked={rerank}
        onChange={(on) => setRanking({ rerank: on })}
      />
      Careful
    </label>
  );
}

export function Presets(): ReactNode {
  const open = useSlidersOpen();
  const untouched = useRanking((ranking) => sameRanking(ranking, PRESETS.presetBest));
  useCommand('toggleRanking', () => setSlidersOpen(!open));
  return (
    <div className="presets" role="group" aria-label="Ranking presets">
      {(Object.keys(PRESETS) as PresetId[]).map((id) => (
        <Preset key={id} id={id} />
      ))}
      <span className="divider" />
      <CarefulSearch />
      <IconButton
        icon={RotateCcw}
        label="Reset the ranking"
        aria-disabled={untouched}
        onClick={() => setRanking(PRESETS.presetBest)}
      />
      <CommandButton command="toggleRanking" icon={SlidersHorizontal} aria-expanded={open} />
    </div>
  );
}
