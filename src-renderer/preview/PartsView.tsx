import { Cloud, File, FileImage, FileText, Mail, Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NoteSummary } from '../../src-main/contract/note.ts';
import type { Preview } from '../../src-main/contract/reading.ts';
import { runCommand } from '../commands/registry.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { follow } from './history.ts';
import { scrollerOf } from './scrolling.ts';

/** An attachment goes by its file name, and a message or a note by its title. */
const nameOf = ({ trail, title }: NoteSummary) => trail.at(-1) ?? title;

function PartIcon({ part: { type, nameOnly } }: { part: NoteSummary }): ReactNode {
  if (/^(eml|msg|emlx)$/.test(type)) return <Mail />;
  if (/^(png|jpe?g|gif|webp|hei[cf]|tiff?)$/.test(type)) return <FileImage />;
  return nameOnly ? <File /> : <FileText />;
}

export function Attachments({ parts }: { parts: NoteSummary[] }): ReactNode {
  if (parts.length === 0) return null;
  return (
    <nav className="attachments" aria-label="Attachments">
      {parts.map((part) => (
        <button
          key={part.part}
          type="button"
          className="pill"
          title={nameOf(part)}
          onClick={() => follow(part)}
        >
          <Paperclip />
          <bdi className="truncate">{nameOf(part)}</bdi>
        </button>
      ))}
    </nav>
  );
}

function scrollToTop(list: HTMLElement | null): void {
  if (list) scrollerOf(list).scrollTo(0, 0);
}

function whyOnlyName({ unreachable, type }: Preview): string {
  if (unreachable === 'in-cloud') return 'It is kept in the cloud, and was not downloaded.';
  if (unreachable === 'offline') return 'It cannot be reached just now.';
  return `Dowser has no text of this ${type ? `.${type} ` : ''}file.`;
}

/** A file of which the index has only the name: what lies inside it, or else why there is no more. */
export function NameView({ preview }: { preview: Preview }): ReactNode {
  const { parts, unreachable } = preview;
  if (parts.length === 0) {
    const reveal = (
      <button type="button" className="button" onClick={() => runCommand('reveal')}>
        Reveal in folder
      </button>
    );
    return (
      <EmptyState icon={unreachable === 'in-cloud' ? Cloud : File} title="Found by its name" actions={reveal}>
        {whyOnlyName(preview)}
      </EmptyState>
    );
  }
  return (
    <nav className="parts" aria-label="Contents" ref={scrollToTop}>
      {parts.map((part) => (
        <button key={part.part} type="button" onClick={() => follow(part)}>
          <PartIcon part={part} />
          <bdi className="truncate grow">{nameOf(part)}</bdi>
          <span className="count">{part.type}</span>
        </button>
      ))}
    </nav>
  );
}
