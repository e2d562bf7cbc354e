import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OcrLanguage } from '../../src-main/contract/ocr.ts';
import { useScanLanguages } from '../library/scan-languages.ts';
import { changeLibrary } from '../library/store.ts';
import { api } from '../shared/api.ts';
import { formatBytes } from '../shared/format.ts';
import { type List, Picker } from '../ui/Picker.tsx';
import { Row, Section } from './parts.tsx';

const SUGGESTED_BECAUSE = { system: 'The language of this computer', notes: 'Many of your notes are in it' };

function describe({ state, suggestedBy, bytes }: OcrLanguage): string {
  if (state === 'built-in') return 'Built in';
  if (state === 'missing') return 'Its data is missing or damaged, and scans wait for it';
  if (state === 'installed') return `Installed · ${formatBytes(bytes)}`;
  return `${suggestedBy ? `${SUGGESTED_BECAUSE[suggestedBy]} · ` : ''}${formatBytes(bytes)} to download`;
}

export function ScanLanguages(): ReactNode {
  const [installing, setInstalling] = useState<string | null>(null);
  const languages = useScanLanguages(installing);

  async function install(code: string): Promise<void> {
    setInstalling(code);
    await changeLibrary(api.installOcrLanguage(code));
    setInstalling(null);
  }

  const listed = languages.filter(
    ({ code, state, suggestedBy }) => state !== 'available' || suggestedBy || code === installing,
  );
  const others: List = {
    name: 'Languages',
    prompt: 'Find a language',
    load: async (text) =>
      languages
        .filter(({ name, state }) => state === 'available' && name.toLowerCase().includes(text.toLowerCase()))
        .map(({ code, name }) => ({ label: name, pick: () => void install(code) })),
  };
  return (
    <Section title="Languages of scans" about="After a change, scans and pictures are read again.">
      <div className="setting-card">
        {listed.map((language) => {
          const { code, name, state } = language;
          const verb = state === 'missing' ? 'Repair' : 'Add';
          return (
            <Row key={code} title={name} detail={code === installing ? 'Downloading…' : describe(language)}>
              {(state === 'available' || state === 'missing') && (
                <button
                  type="button"
                  className="button"
                  aria-label={`${verb} ${name}`}
                  disabled={installing !== null}
                  onClick={() => install(code)}
                >
                  {verb}
                </button>
              )}
              {(state === 'installed' || state === 'missing') && (
                <button
                  type="button"
                  className="button"
                  aria-label={`Remove ${name}`}
                  onClick={() => changeLibrary(api.removeOcrLanguage(code))}
                >
                  Remove
                </button>
              )}
            </Row>
          );
        })}
      </div>
      <Picker className="button" label="Add a language" list={others}>
        <Plus />
        Add a language
      </Picker>
    </Section>
  );
}
