import { Switch } from '@base-ui/react/switch';
import { type ReactNode, useState } from 'react';
import type { ModelInfo, ModelState } from '../../src-main/contract/models.ts';
import { changeLibrary, useLibrary } from '../library/store.ts';
import { api } from '../shared/api.ts';
import { formatBytes } from '../shared/format.ts';
import { useLoaded } from '../shared/use-loaded.ts';
import { JobProgress } from '../status/JobProgress.tsx';
import { Row, Section, Warning } from './parts.tsx';

const STATES: Record<ModelState, { label: string; remedy?: string }> = {
  ready: { label: 'Installed' },
  downloading: { label: 'Downloading' },
  missing: { label: 'Not installed', remedy: 'Download' },
  corrupt: { label: 'Damaged', remedy: 'Repair' },
  crashed: { label: 'Stopped working', remedy: 'Repair' },
};

function Action({
  run,
  disabled,
  children,
}: {
  run: () => Promise<unknown>;
  disabled?: boolean;
  children: string;
}): ReactNode {
  const [busy, setBusy] = useState(false);
  async function start(): Promise<void> {
    if (busy) return;
    setBusy(true);
    await changeLibrary(run());
    setBusy(false);
  }
  return (
    <button
      type="button"
      className="button"
      disabled={disabled}
      aria-disabled={busy || undefined}
      onClick={start}
    >
      {children}
    </button>
  );
}

function Model({ model }: { model: ModelInfo }): ReactNode {
  const offline = useLibrary((library) => library.settings.offline);
  const download = useLibrary(({ activity }) => (model.state === 'downloading' ? activity.download : null));
  const { label, remedy } = STATES[model.state];
  const broken = model.inUse && remedy !== undefined;
  return (
    <Row
      title={
        <>
          <span className="truncate" title={model.id}>
            {model.id.split('/').at(-1)}
          </span>
          {model.inUse && <span className="badge in-use">In use</span>}
          {broken && <span className="badge warning">{label}</span>}
        </>
      }
      detail={
        <>
          <div>{model.description}</div>
          <div>
            {formatBytes(model.bytes)}
            {model.role === 'meaning' && ` · ${model.dimensions} dimensions`}
            {!broken && ` · ${label}`}
            {remedy && offline && ' · Network use is forbidden'}
          </div>
          {model.state === 'crashed' && <div>{model.message}</div>}
          {download && <JobProgress name="download" job={download} />}
        </>
      }
    >
      {remedy && (
        <Action run={() => api.installModel(model.id)} disabled={offline && model.state !== 'crashed'}>
          {remedy}
        </Action>
      )}
      {model.state === 'ready' && model.role === 'meaning' && !model.inUse && (
        <Action run={() => api.useModel(model.id)}>Use</Action>
      )}
    </Row>
  );
}

export function ModelPage(): ReactNode {
  const revision = useLibrary((library) => library.revision);
  const offline = useLibrary((library) => library.settings.offline);
  const vectors = useLibrary(
    ({ status }) => status?.problems.find(({ kind }) => kind === 'vectors')?.message,
  );
  const { value: models = [], error } = useLoaded(String(revision), () => api.models());
  return (
    <>
      <Section
        title="Model"
        about="A small model on this computer reads your notes for their meaning. After a change it reads them again, and search goes on meanwhile."
      >
        {(error ?? vectors) && <Warning>{error ?? vectors}</Warning>}
        <div className="setting-card">
          {models.map((model) => (
            <Model key={model.id} model={model} />
          ))}
        </div>
        <Action run={() => api.chooseModelFolder()}>Import from a folder</Action>
      </Section>
      <Section title="Network">
        <div className="setting-card">
          <Row
            title="Forbid all network use"
            detail="Dowser goes online only to download a model. With this on, it never does."
          >
            <Switch.Root
              className="switch"
              aria-label="Forbid all network use"
              checked={offline}
              onCheckedChange={(next) => changeLibrary(api.updateSettings({ offline: next }))}
            >
              <Switch.Thumb className="switch-thumb" />
            </Switch.Root>
          </Row>
        </div>
      </Section>
    </>
  );
}
