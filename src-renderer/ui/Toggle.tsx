import { Switch } from '@base-ui/react/switch';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Toggle({ label, checked, disabled, onChange }: Props): ReactNode {
  return (
    <Switch.Root
      className="switch"
      aria-label={label}
      checked={checked}
      disabled={disabled}
      onCheckedChange={(next) => onChange(next)}
    >
      <Switch.Thumb className="switch-thumb" />
    </Switch.Root>
  );
}
