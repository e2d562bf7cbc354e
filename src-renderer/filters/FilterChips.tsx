import './filters.css';
import { File, Folder, Hash } from 'lucide-react';
import type { ReactNode } from 'react';
import { DateChip } from './DateChip.tsx';
import { FacetChip } from './FacetChip.tsx';
import { PropertyChips } from './PropertyChips.tsx';

export function FilterChips(): ReactNode {
  return (
    <div className="chips" role="group" aria-label="Filters">
      <FacetChip kind="path" label="Folder" icon={Folder} />
      <FacetChip kind="tag" label="Tag" icon={Hash} />
      <FacetChip kind="ext" label="Type" icon={File} />
      <DateChip />
      <PropertyChips />
    </div>
  );
}
