import { Menu } from '@base-ui/react/menu';
import {
  ArrowUpRight,
  ChevronRight,
  Copy,
  Ellipsis,
  Folder,
  FolderOpen,
  Link,
  type LucideIcon,
  Star,
} from 'lucide-react';
import { memo, type ReactNode, useEffect } from 'react';
import { type CommandId, COMMANDS } from '../../src-main/contract/desktop-commands.ts';
import { runCommand, useCommand } from '../commands/registry.ts';
import { changeLibrary, MARKS, useLibrary } from '../library/store.ts';
import { searchField } from '../search/field.ts';
import { selectNote, usePlace, useSelection } from '../search/selection.ts';
import { api } from '../shared/api.ts';
import { baseName, parentOf } from '../shared/paths.ts';
import { Keys } from '../ui/Keys.tsx';
import { MenuChoices, MenuPopup } from '../ui/menu.tsx';
import { OPENERS, openNote } from './note-actions.ts';
import { useActions } from './store.ts';

function CommandItem({ id, icon: Icon }: { id: CommandId; icon: LucideIcon }): ReactNode {
  return (
    <Menu.Item className="menu-item" onClick={() => runCommand(id)}>
      <Icon />
      <span className="grow">{COMMANDS[id].label}</span>
      <Keys keys={COMMANDS[id].keys} />
    </Menu.Item>
  );
}

function MarkMenu({ path, label, icon: Icon }: { path: string; label: string; icon: LucideIcon }): ReactNode {
  const mark = useLibrary((library) => library.settings.marks[path] ?? null);
  return (
    <Menu.SubmenuRoot>
      <Menu.SubmenuTrigger className="menu-item">
        <Icon />
        <span className="grow truncate">{label}</span>
        <span className="count">{MARKS.find(({ value }) => value && value === mark)?.label}</span>
        <ChevronRight />
      </Menu.SubmenuTrigger>
      <MenuPopup>
        <MenuChoices
          value={mark}
          options={MARKS}
          onChange={(next) => changeLibrary(api.setImportance(path, next))}
        />
      </MenuPopup>
    </Menu.SubmenuRoot>
  );
}

function Items(): ReactNode {
  const place = usePlace();
  const usual = useLibrary((library) => library.settings.openWith);
  // The results may be reordered while the menu is open, and it must go on meaning the same note.
  useEffect(() => {
    const selection = useSelection.getState();
    if (place && selection.path === null && selection.trail.length === 0) selectNote(place);
  }, [place]);
  if (!place) return null;
  const { path } = place;
  return (
    <>
      {OPENERS.map(({ value, label }) => (
        <Menu.Item key={value} className="menu-item" onClick={() => openNote(value)}>
          <ArrowUpRight />
          <span className="grow">Open in {value === 'default' ? 'the default app' : label}</span>
          {value === usual && <Keys keys="Enter" />}
        </Menu.Item>
      ))}
      <Menu.Separator className="menu-separator" />
      <CommandItem id="reveal" icon={FolderOpen} />
      <CommandItem id="copyPath" icon={Copy} />
      <CommandItem id="copyLink" icon={Link} />
      <Menu.Separator className="menu-separator" />
      <MarkMenu path={path} label="Mark this note" icon={Star} />
      <MarkMenu path={parentOf(path)} label={`Mark the folder ${baseName(parentOf(path))}`} icon={Folder} />
    </>
  );
}

export const ActionsMenu = memo(function ActionsMenu(): ReactNode {
  const { open, pointer } = useActions();
  const setOpen = (next: boolean) =>
    useActions.setState(next ? { open: true, pointer: undefined } : { open: false });
  useCommand('actions', () => setOpen(!open));
  useEffect(() => () => useActions.setState({ open: false }), []);
  return (
    <Menu.Root open={open} onOpenChange={setOpen}>
      <Menu.Trigger className="icon-button" aria-label="Actions" title="Actions">
        <Ellipsis />
      </Menu.Trigger>
      <MenuPopup anchor={pointer} align={pointer ? 'start' : 'end'} finalFocus={searchField}>
        <Items />
      </MenuPopup>
    </Menu.Root>
  );
});
