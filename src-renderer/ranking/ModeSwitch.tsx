import type { ReactNode } from 'react';
import { useCommand } from '../commands/registry.ts';
import { Segmented } from '../ui/Segmented.tsx';
import { setRanking, useRanking } from './store.ts';

const MODES = [
  { value: 'fts', label: 'Keyword' },
  { value: 'hybrid', label: 'Hybrid' },
  { value: 'vector', label: 'Meaning' },
] as const;

export function ModeSwitch(): ReactNode {
  const current = useRanking((ranking) => ranking.mode);
  useCommand('modeKeyword', () => setRanking({ mode: 'fts' }));
  useCommand('modeHybrid', () => setRanking({ mode: 'hybrid' }));
  useCommand('modeMeaning', () => setRanking({ mode: 'vector' }));
  return (
    <Segmented label="Search by" value={current} options={MODES} onChange={(mode) => setRanking({ mode })} />
  );
}
