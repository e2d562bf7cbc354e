import { create } from 'zustand';

export type SettingsPage = 'library' | 'model' | 'answers' | 'general';

export const useSettingsDialog = create(() => ({ open: false, page: 'library' as SettingsPage }));

export function openSettings(page: SettingsPage): void {
  useSettingsDialog.setState({ open: true, page });
}
