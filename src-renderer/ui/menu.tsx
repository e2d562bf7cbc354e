import { Menu } from '@base-ui/react/menu';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';

interface PopupProps extends Pick<Menu.Positioner.Props, 'anchor' | 'align'> {
  children: ReactNode;
  finalFocus?: Menu.Popup.Props['finalFocus'];
}

export function MenuPopup({ children, finalFocus, align = 'start', anchor }: PopupProps): ReactNode {
  return (
    <Menu.Portal>
      <Menu.Positioner className="floating" sideOffset={6} collisionPadding={8} align={align} anchor={anchor}>
        <Menu.Popup className="popup menu" finalFocus={finalFocus}>
          {children}
        </Menu.Popup>
      </Menu.Positioner>
    </Menu.Portal>
  );
}

interface ChoicesProps<Value> {
  value: unknown;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

export function MenuChoices<Value>({ value, options, onChange }: ChoicesProps<Value>): ReactNode {
  return (
    <Menu.RadioGroup value={value} onValueChange={(next) => onChange(next as Value)}>
      {options.map((option) => (
        <Menu.RadioItem key={option.label} className="menu-item" value={option.value} closeOnClick>
          <span className="grow">{option.label}</span>
          <Menu.RadioItemIndicator render={<Check />} />
        </Menu.RadioItem>
      ))}
    </Menu.RadioGroup>
  );
}
