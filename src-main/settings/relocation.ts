import { existsSync, globSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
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

/** Gives each pattern that starts from an added folder a twin with the whole path, where `place` names one. */
function pinned(ignore: readonly string[], place: (steps: string[]) => string | null): string[] {
  return ignore.flatMap((pattern) => {
    const negation = pattern.startsWith('!') ? '!' : '';
    const steps = pattern
      .slice(negation.length)
      .replace(/[\\/]$/, '')
      .split(/[\\/]/);
    const path = steps.length > 1 && place(steps.filter((step) => !/^\.?$/.test(step)));
    return path ? [pattern, negation + path] : [pattern];
  });
}

/** The choices for an added folder in both its places. A pattern such as Notes/private names the folder too. */
export function inBothPlaces(settings: Choices, from: string, to: string): Choices {
  const ignore = pinned(settings.ignore, ([first, ...rest]) =>
    first === basename(from) && rest.length > 0 ? join(to, ...rest) : null,
  );
  return withMove({ ...settings, ignore }, from, to, true);
}

/** The choices once a folder has been removed. What was private in it stays so in the folders that remain. */
export function withoutFolder(settings: Choices, removed: string, folders: readonly string[]): Choices {
  const stays = (path: string): boolean => foldersHolding(folders, path).length > 0;
  const withInner = (list: string[]): string[] => [
    ...new Set([
      ...list,
      ...folders.filter((each) => list.some((path) => !stays(path) && isWithin(path, each))),
    ]),
  ];
  const { hiddenFromMcp, withoutOcr } = settings;
  const isThere = (path: string): boolean => stays(path) && (existsSync(path) || globSync(path).length > 0);
  const ignore = pinned(
    settings.ignore,
    (steps) =>
      [join(removed, ...steps), join(dirname(removed), ...steps)].find(
        (path) => isWithin(removed, path) && isThere(path),
      ) ?? null,
  );
  return {
    ...onlyFor(settings, stays),
    ignore: [...new Set(ignore)],
    hiddenFromMcp: withInner(hiddenFromMcp),
    withoutOcr: withInner(withoutOcr),
  };
}

/** The choices for these paths alone. What keeps something out stays, so that adding a folder again brings nothing back. */
export function onlyFor(settings: Choices, stays: (path: string) => boolean): Choices {
  const { ignore, readAnyway, hiddenFromMcp, withoutOcr, marks } = settings;
  return {
    ignore,
    readAnyway: readAnyway.filter(stays),
    hiddenFromMcp,
    withoutOcr,
    marks: Object.fromEntries(Object.entries(marks).filter(([path]) => stays(path))),
  };
}
