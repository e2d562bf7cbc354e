import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Settings } from '../../contract/settings.ts';
import { isLeftOutByConvention } from '../../extract/conventions.ts';
import { folderPrefix, isWithin, realPath } from '../../runtime/paths.ts';

const withSlashes = (path: string): string => path.replaceAll(sep, '/').normalize('NFC');
const literally = (path: string): string => path.replace(/[\\*?[\]!#]| $/g, '\\$&');

/** The .gitignore lines that say, from this folder's top, what a person means by the pattern. */
function linesFor(root: string, pattern: string): string[] {
  const negation = pattern.startsWith('!') ? '!' : '';
  const body = pattern.slice(negation.length).replace(/^~(?=[\\/])/, () => homedir());
  const text = withSlashes(body);
  const paths: string[] = [];
  if (isAbsolute(body)) {
    for (const path of [body, realPath(body)].map(withSlashes)) {
      const top = withSlashes(folderPrefix(root));
      if (path.startsWith(top) && path !== top) paths.push(path.slice(top.length));
      else if (path !== '/' && top.startsWith(path.replace(/\/?$/, '/')) && isWithin(realPath(body), root))
        return [`${negation}/*`];
    }
  }
  const ownName = `${withSlashes(basename(root))}/`;
  if (text.startsWith('./')) paths.push(text.slice(2));
  for (const path of [text, ...paths])
    if (path.startsWith(ownName) && path !== ownName && !isAbsolute(body))
      paths.push(path.slice(ownName.length));
  // A name such as "[2020] Tax" is also meant as it is written.
  const lines = [
    text,
    ...(text.includes('[') ? [literally(text)] : []),
    ...paths.flatMap((path) => [`/${path}`, `/${literally(path)}`]),
  ];
  return lines.map((line) => negation + line);
}

/** Maildir starts the name of every mail folder with a dot. */
function isMailFolder(path: string, name: string): boolean {
  if (!name.startsWith('.') || /^\.(?:trash|junk|spam)$/i.test(name)) return false;
  return ['cur', 'new'].every((inner) => existsSync(join(path, inner)));
}

/** What is not indexed: by convention below the nearest added folder, and by the user's patterns below any. */
export class IgnoreRules {
  private readonly roots: readonly string[];
  private readonly own: { prefix: string; rules: Ignore }[];

  constructor({ folders, ignore: patterns }: Pick<Settings, 'folders' | 'ignore'>) {
    this.roots = folders;
    this.own = (patterns.length > 0 ? folders : []).map((root) => ({
      prefix: folderPrefix(root),
      rules: ignore({ allowRelativePaths: true }).add(patterns.flatMap((pattern) => linesFor(root, pattern))),
    }));
  }

  /** For an entry of a folder that is not left out. */
  leavesOutEntry(path: string, name: string, isFolder: boolean): boolean {
    const isUnwanted = isLeftOutByConvention(path, name, isFolder) && !(isFolder && isMailFolder(path, name));
    return isUnwanted || this.isNamedByUser(path, isFolder);
  }

  /** For any path in an added folder. */
  leavesOut(path: string, isFolder: boolean): boolean {
    if (this.roots.includes(path) || dirname(path) === path) return this.isNamedByUser(path, isFolder);
    return this.leavesOutEntry(path, basename(path), isFolder) || this.leavesOut(dirname(path), true);
  }

  isNamedByUser(path: string, isFolder: boolean): boolean {
    return this.own.some(
      ({ prefix, rules }) =>
        path.length > prefix.length &&
        path.startsWith(prefix) &&
        rules.ignores(withSlashes(path.slice(prefix.length)) + (isFolder ? '/' : '')),
    );
  }
}
