import './shortcuts.css';
import { type ReactNode, useState } from 'react';
import { type Command, type CommandId, COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import { Keys } from '../ui/Keys.tsx';
import { Modal } from '../ui/Modal.tsx';
import { useCommand } from './registry.ts';

const GROUPS: Record<string, (CommandId | Command)[]> = {
  Search: [
    'focusSearch',
    { label: 'Move through results', keys: 'Up+Down' },
    { label: 'Open note', keys: 'Enter' },
    'ask',
    'saveSearch',
    { label: 'Clear', keys: 'Esc' },
    'addFolder',
    'settings',
    'shortcuts',
  ],
  Ranking: [
    'modeKeyword',
    'modeHybrid',
    'modeMeaning',
    'toggleRerank',
    'presetBest',
    'presetExact',
    'presetRecent',
    'presetImportant',
    'toggleRanking',
  ],
  Note: [
    'actions',
    'morePassages',
    'nextMatch',
    'previousMatch',
    'back',
    'forward',
    'togglePreview',
    'toggleConnections',
    'reveal',
    'copyPath',
    'copyLink',
  ],
};

const SYNTAX = {
  '"red tape"': 'This exact phrase',
  '-draft': 'Without this word',
  'micro*': 'Starts with',
  '"cat" OR "dog"': 'Either one',
  'tag:work': 'Has this tag',
  'path:Journal': 'In this folder',
  'title:roof': 'In the title',
  'ext:pdf': 'Of this type',
  'after:2024-03': 'Dated; also before:',
  'date:"last week"': 'Dated then',
  '[rating:>=7]': 'Has this property',
  'links:Boiler': 'Links to this note',
  'task:open': 'Has a task to do',
};

export function ShortcutSheet(): ReactNode {
  const [open, setOpen] = useState(false);
  useCommand('shortcuts', () => setOpen(true));
  return (
    <Modal open={open} onClose={() => setOpen(false)} title="Keyboard shortcuts" className="shortcuts">
      <div className="shortcut-groups" tabIndex={0} role="group" aria-label="Shortcuts and syntax">
        {Object.entries(GROUPS).map(([name, entries]) => (
          <section key={name}>
            <h3 className="eyebrow">{name}</h3>
            <dl>
              {entries
                .map((entry) => (typeof entry === 'string' ? COMMANDS[entry] : entry))
                .map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label.replace('…', '')}</dt>
                    <dd>
                      <Keys keys={keys} />
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
        <section className="syntax">
          <h3 className="eyebrow">In the search field</h3>
          <dl>
            {Object.entries(SYNTAX).map(([typed, meaning]) => (
              <div key={typed}>
                <dt>{meaning}</dt>
                <dd>
                  <code>{typed}</code>
                </dd>
              </div>
            ))}
          </dl>
        </section>
      </div>
    </Modal>
  );
}
