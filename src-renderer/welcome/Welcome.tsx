import './welcome.css';
import { FolderPlus, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import icon from '../../resources/icon.svg';
import { changeLibrary } from '../library/store.ts';
import { searchField } from '../search/field.ts';
import { api } from '../shared/api.ts';

async function start(adding: Promise<void>): Promise<void> {
  searchField().focus();
  await changeLibrary(adding);
}

export function Welcome(): ReactNode {
  return (
    <main className="welcome">
      <div className="ripples">
        <img src={icon} alt="" draggable={false} />
      </div>
      <h2>Find the note you meant</h2>
      <p>
        Dowser searches your notes by their <span data-signal="keyword">words</span> and by their{' '}
        <span data-signal="meaning">meaning</span>.<br />
        Choose a folder to begin, or drop one on this window.
      </p>
      <div className="welcome-actions">
        <button type="button" className="button primary large" onClick={() => start(api.chooseFolders())}>
          <FolderPlus />
          Choose a folder
        </button>
        <button type="button" className="button large" onClick={() => start(api.addSampleNotes())}>
          Try the sample notes
        </button>
      </div>
      <small>
        <Lock />
        Your notes stay on this computer, and Dowser never changes them.
      </small>
    </main>
  );
}
