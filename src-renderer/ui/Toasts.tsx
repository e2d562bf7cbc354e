import { Toast } from '@base-ui/react/toast';
import { Check, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../shared/api.ts';

const manager = Toast.createToastManager();

/** Sees a user's action through: a failure is shown, and so is `done`, if given, on success. */
export async function attempt(action: Promise<unknown>, done?: string): Promise<void> {
  try {
    await action;
    if (done) manager.add({ description: done, timeout: 1800 });
  } catch (error) {
    manager.add({ description: messageOf(error), type: 'error', timeout: 7000 });
  }
}

/** Says what was done, with a button for what the user may want next. */
export function offer(description: string, label: string, run: () => void): void {
  const id = manager.add({
    description,
    timeout: 10_000,
    actionProps: {
      children: label,
      onClick() {
        manager.close(id);
        run();
      },
    },
  });
}

function ToastList(): ReactNode {
  return Toast.useToastManager().toasts.map((toast) => (
    <Toast.Root key={toast.id} toast={toast} className="toast" aria-label="Message">
      {toast.type === 'error' ? <TriangleAlert /> : <Check />}
      <Toast.Description />
      <Toast.Action className="toast-action" />
    </Toast.Root>
  ));
}

export function Toasts(): ReactNode {
  return (
    <Toast.Provider toastManager={manager} limit={2}>
      <Toast.Portal>
        <Toast.Viewport className="toasts">
          <ToastList />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  );
}
