import { fileURLToPath } from 'node:url';

/** The file that starts a thread or a process: its source when run from source, else its bundle. */
export function entryPath(name: string): string {
  const relative = import.meta.url.endsWith('.ts') ? `../entries/${name}.ts` : `./${name}.js`;
  return fileURLToPath(new URL(relative, import.meta.url));
}
