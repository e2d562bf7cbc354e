import { create } from 'zustand';
import { DEFAULT_LAYOUT, type Layout } from '../../src-main/contract/window-preferences.ts';
import { api } from '../shared/api.ts';
import { attempt } from '../ui/Toasts.tsx';

export const useLayout = create<Layout>(() => DEFAULT_LAYOUT);

/** Changes the window's arrangement, and remembers it. */
export function changeLayout(change: Partial<Layout>): void {
  useLayout.setState(change);
  void attempt(api.setLayout(useLayout.getState()));
}
