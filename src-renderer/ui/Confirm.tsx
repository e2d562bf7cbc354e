import { AlertDialog } from '@base-ui/react/alert-dialog';
import type { ReactNode } from 'react';

interface Props {
  /** The word on the button that asks, and on the one that agrees. */
  verb: string;
  label?: string;
  question: string;
  children: ReactNode;
  onConfirm: () => void;
}

export function Confirm({ verb, label, question, children, onConfirm }: Props): ReactNode {
  return (
    <AlertDialog.Root>
      <AlertDialog.Trigger className="button" aria-label={label}>
        {verb}
      </AlertDialog.Trigger>
      <AlertDialog.Portal>
        <AlertDialog.Backdrop className="backdrop" forceRender />
        <AlertDialog.Popup className="modal confirm" data-modal>
          <AlertDialog.Title className="modal-title">{question}</AlertDialog.Title>
          <AlertDialog.Description>{children}</AlertDialog.Description>
          <div className="confirm-actions">
            <AlertDialog.Close className="button">Cancel</AlertDialog.Close>
            <AlertDialog.Close className="button primary" onClick={onConfirm}>
              {verb}
            </AlertDialog.Close>
          </div>
        </AlertDialog.Popup>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
