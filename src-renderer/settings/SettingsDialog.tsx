import './settings.css';
import { Tabs } from '@base-ui/react/tabs';
import { Cpu, Library, MessageSquareQuote, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../commands/registry.ts';
import { Modal } from '../ui/Modal.tsx';
import { AnswersPage } from './AnswersPage.tsx';
import { GeneralPage } from './GeneralPage.tsx';
import { LibraryPage } from './LibraryPage.tsx';
import { ModelPage } from './ModelPage.tsx';
import { openSettings, useSettingsDialog } from './store.ts';

const PAGES = [
  { id: 'library', label: 'Library', icon: Library, Page: LibraryPage },
  { id: 'model', label: 'Model', icon: Cpu, Page: ModelPage },
  { id: 'answers', label: 'Answers', icon: MessageSquareQuote, Page: AnswersPage },
  { id: 'general', label: 'General', icon: Settings, Page: GeneralPage },
];

export function SettingsDialog(): ReactNode {
  const { open, page } = useSettingsDialog();
  useCommand('settings', () => openSettings(page));
  return (
    <Modal
      open={open}
      onClose={() => useSettingsDialog.setState({ open: false })}
      title="Settings"
      className="settings"
    >
      <Tabs.Root className="settings-layout" orientation="vertical" value={page} onValueChange={openSettings}>
        <Tabs.List className="settings-tabs" aria-label="Pages" activateOnFocus>
          {PAGES.map(({ id, label, icon: Icon }) => (
            <Tabs.Tab key={id} className="settings-tab" value={id}>
              <Icon />
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {PAGES.map(({ id, Page }) => (
          <Tabs.Panel key={id} className="settings-page" value={id}>
            <Page />
          </Tabs.Panel>
        ))}
      </Tabs.Root>
    </Modal>
  );
}
