import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../shared/api.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { changeLibrary } from './store.ts';

/** In place of the results, while the index's key cannot be had. */
export function Locked({ reason }: { reason: string }): ReactNode {
  return (
    <main className="workspace locked">
      <EmptyState
        icon={LockKeyhole}
        title="The index is locked"
        actions={
          <>
            <button type="button" className="button primary" onClick={() => changeLibrary(api.catchUp())}>
              Try again
            </button>
            <Confirm
              verb="Rebuild"
              question="Rebuild the index with a new key?"
              onConfirm={() => changeLibrary(api.rebuild())}
            >
              Do this only if the key is lost. The locked index is deleted and every note is read again, which
              takes a while. Your notes, folders, marks and settings are kept.
            </Confirm>
          </>
        }
      >
        {reason}
      </EmptyState>
    </main>
  );
}
