import type { ReactNode } from 'react';
import { useLibrary } from '../library/store.ts';
import { formatDate } from '../shared/format.ts';
import { baseName, folderLabel } from '../shared/paths.ts';

interface Props {
  path: string;
  /** The steps down to a note that lies inside the file. */
  trail?: string[];
  date: string;
  withFileName: boolean;
}

/** Where a note lies, and its date. */
export function NoteFacts({ path, trail = [], date, withFileName }: Props): ReactNode {
  const folder = useLibrary((library) => folderLabel(path, library.settings.folders));
  const inFolder = withFileName ? `${folder} / ${baseName(path)}` : folder;
  return (
    <>
      <bdi className="fact truncate" title={[path, ...trail].join(' › ')}>
        {trail.length > 0 ? [baseName(path), ...trail].join(' › ') : inFolder}
      </bdi>
      <time className="fact" dateTime={date}>
        {formatDate(date)}
      </time>
    </>
  );
}
