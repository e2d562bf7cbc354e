import type { Settings } from '../contract/settings.ts';
import { foldersHolding, isWithin, relocated } from '../runtime/paths.ts';

const PATH_LISTS = ['ignore', 'readAnyway', 'hiddenFromMcp', 'withoutOcr'] as const;

export type Choices = Pick<Settings, 'marks' | (typeof PATH_LISTS)[number]>;

/** Every path that the user has made a choice for. Ignore patterns that are no paths match none. */
export function chosenPaths(settings: Choices): string[] {
  return [...Object.keys(settings.marks), ...PATH_LISTS.flatMap((list) => settings[list])];
}

/** The user's choices after a file or folder has moved. With `keepOld`, they hold in both places. */
export function withMove(settings: Choices, from: string, to: string, keepOld = false): Choices {
  const places = (path: string): string[] => [
    ...new Set([...(keepOld ? [path] : []), relocated(path, from, to)]),
  ];
  const marks = Object.entries(settings.marks).flatMap(([path, mark]) =>
    places(path).map((place) => [place, mark]),
  );
  const lists = PATH_LISTS.map((list) => [list, [...new Set(settings[list].flatMap(places))]]);
  return { ...Object.fromEntries(lists), marks: Object.fromEntries(marks) };
}

/** What is left of the choices with only these folders added. One that lay in a private folder stays private. */
export function onlyWithin(settings: Choices, folders: readonly string[]): Choices {
  const stays = (path: string): boolean => foldersHolding(folders, path).length > 0;
  const narrowed = (list: string[]): string[] => [
    ...new Set(list.flatMap((path) => (stays(path) ? path : folders.filter((each) => isWithin(path, each))))),
  ];
  const { hiddenFromMcp, withoutOcr } = settings;
  return {
    ...onlyFor(settings, stays),
    hiddenFromMcp: narrowed(hiddenFromMcp),
    withoutOcr: narrowed(withoutOcr),
  };
}

/** The choices for these paths alone. Ignore patterns stay, so that adding a folder again brings nothing back. */
export function onlyFor(settings: Choices, stays: (path: string) => boolean): Choices {
  const { ignore, readAnyway, hiddenFromMcp, withoutOcr, marks } = settings;
  return {
    ignore,
    readAnyway: readAnyway.filter(stays),
    hiddenFromMcp: hiddenFromMcp.filter(stays),
    withoutOcr: withoutOcr.filter(stays),
    marks: Object.fromEntries(Object.entries(marks).filter(([path]) => stays(path))),
  };
}
