import type { ReactNode } from 'react';
import { useLibrary } from '../library/store.ts';
import { formatDate } from '../shared/format.ts';
import { baseName, folderLabel } from '../shared/paths.ts';

interface Props {
  path: string;
  date: string;
  withFileName: boolean;
}

/** A note's folder and date. */
export function NoteFacts({ path, date, withFileName }: Props): ReactNode {
  const folder = useLibrary((library) => folderLabel(path, library.settings.folders));
  return (
    <>
      <bdi className="fact truncate" title={path}>
        {withFileName ? `${folder} / ${baseName(path)}` : folder}
      </bdi>
      <time className="fact" dateTime={date}>
        {formatDate(date)}
      </time>
    </>
  );
}
