import './library.css';
import { FolderPlus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { isDraggingOut } from '../actions/drag.ts';
import { useCommand } from '../commands/registry.ts';
import { addDropped, api } from '../shared/api.ts';
import { changeLibrary } from './store.ts';

/** The whole window takes a dropped folder. */
export function FolderDrop(): ReactNode {
  const [over, setOver] = useState(false);
  useCommand('addFolder', () => changeLibrary(api.chooseFolders()));

  useEffect(() => {
    const listeners = new AbortController();
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          if (!isDraggingOut()) listener(event);
        },
        { signal: listeners.signal },
      );
    onFiles('dragover', () => setOver(true));
    onFiles('dragleave', (event) => setOver(event.relatedTarget !== null));
    onFiles('drop', (event) => {
      setOver(false);
      void changeLibrary(addDropped([...event.dataTransfer!.files]));
    });
    return () => listeners.abort();
  }, []);

  if (!over) return null;
  return (
    <div className="folder-drop">
      <FolderPlus />
      Drop a folder to search it
    </div>
  );
}
