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
  const place = trail.length > 0 ? [baseName(path), ...trail].join(' › ') : inFolder;
  return (
    <>
      {/* The nearest folder says most, so a long way to it is cut at its start. */}
      <span
        className="fact truncate"
        dir={trail.length > 0 ? 'ltr' : 'rtl'}
        title={[path, ...trail].join(' › ')}
      >
        <bdi>{place}</bdi>
      </span>
      <time className="fact" dateTime={date}>
        {formatDate(date)}
      </time>
    </>
  );
}
