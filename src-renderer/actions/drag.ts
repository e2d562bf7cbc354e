import type { NoteAddress } from '../../src-main/contract/note.ts';
import { api } from '../shared/api.ts';
import { attempt } from '../ui/Toasts.tsx';

let dragging = false;

/** Whether the file over the window is a result on its way out, and not a folder to add. */
export const isDraggingOut = (): boolean => dragging;

export function dragOut({ path, part }: NoteAddress): void {
  dragging = true;
  // The system runs the drag and does not say when it ends. The page then sees the pointer again.
  const listening = new AbortController();
  const onMove = ({ buttons }: PointerEvent) => {
    if (buttons !== 0) return;
    dragging = false;
    listening.abort();
  };
  window.addEventListener('pointermove', onMove, { signal: listening.signal });
  void attempt(api.dragNote({ path, part }));
}
