import type { ReactNode } from 'react';
import { useLibrary } from '../library/store.ts';
import { formatDate } from '../shared/format.ts';
import { folderLabel } from '../shared/paths.ts';

/** A note's folder and date. */
export function NoteFacts({ path, date }: { path: string; date: string }): ReactNode {
  const folder = useLibrary((library) => folderLabel(path, library.settings.folders));
  return (
    <>
      <bdi className="fact truncate" title={path}>
        {folder}
      </bdi>
      <time className="fact" dateTime={date}>
        {formatDate(date)}
      </time>
    </>
  );
}
