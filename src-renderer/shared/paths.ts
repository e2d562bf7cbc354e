const SEPARATOR = window.dowser.platform === 'win32' ? '\\' : '/';

export function baseName(path: string): string {
  return path.split(SEPARATOR).findLast(Boolean) ?? path;
}

export function parentOf(path: string): string {
  const parent = path.slice(0, path.lastIndexOf(SEPARATOR) + 1);
  // The top of a disk keeps its separator.
  return parent.indexOf(SEPARATOR) === parent.length - 1 ? parent : parent.slice(0, -1);
}

export function rootOf(path: string, roots: string[]): string | undefined {
  return roots.find((root) => path.startsWith(root.endsWith(SEPARATOR) ? root : root + SEPARATOR));
}

/** A note's folder as people know it: from the added folder on, whose name is left out if it is the only one. */
export function folderLabel(path: string, roots: string[]): string {
  const root = rootOf(path, roots);
  if (!root) return baseName(parentOf(path));
  const inner = parentOf(path).slice(root.length).split(SEPARATOR).filter(Boolean);
  return (roots.length === 1 && inner.length > 0 ? inner : [baseName(root), ...inner]).join(' / ');
}
