import { create } from 'zustand';

interface Actions {
  open: boolean;
  /** Where a right click asked for the menu; without it, the menu hangs from its button. */
  pointer?: { getBoundingClientRect(): DOMRect };
}

export const useActions = create<Actions>(() => ({ open: false }));

export function openActionsAt(x: number, y: number): void {
  useActions.setState({ open: true, pointer: { getBoundingClientRect: () => new DOMRect(x, y) } });
}
