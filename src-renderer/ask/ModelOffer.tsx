import { Languages } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { changeLibrary, useLibrary } from '../library/store.ts';
import { api } from '../shared/api.ts';
import { formatBytes } from '../shared/format.ts';
import { useLoaded } from '../shared/use-loaded.ts';

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

/** Offers the multilingual model until the user has chosen a model, which may be the one in use. */
export function ModelOffer(): ReactNode {
  const { model: chosen, offline } = useLibrary((library) => library.settings);
  const textRevision = useLibrary((library) => library.textRevision);
  const inUse = useLibrary(({ status }) => status?.model.id);
  const [busy, setBusy] = useState(false);
  const { value: offer } = useLoaded(`${chosen} ${textRevision}`, () => api.modelOffer(), 1000);
  if (!offer || !inUse || chosen !== null) return null;
  const { id, bytes, state } = offer.model;
  if (offline && state !== 'ready') return null;

  async function accept(): Promise<void> {
    setBusy(true);
    const change = api.installModel(id).then(() => api.useModel(id));
    await changeLibrary(change, 'Your notes are being read again. Search goes on meanwhile.');
    setBusy(false);
  }

  const languages = new Intl.ListFormat('en').format(
    offer.languages.map((tag) => languageNames.of(tag) ?? tag),
  );
  return (
    <div className="notice">
      <Languages />
      <span className="grow">
        {busy
          ? 'Getting the multilingual model…'
          : `Many of your notes are in ${languages}. The multilingual model finds them by meaning too.`}
      </span>
      {!busy && (
        <>
          <button type="button" className="link" onClick={accept}>
            {state === 'ready' ? 'Use it' : `Get it (${formatBytes(bytes)})`}
          </button>
          <button type="button" className="link" onClick={() => changeLibrary(api.useModel(inUse))}>
            No thanks
          </button>
        </>
      )}
    </div>
  );
}
