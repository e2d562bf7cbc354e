import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

type AtPage = (file: string, page: number) => string[];

const pageIndex: AtPage = (file, page) => [`--page-index=${page}`, file];
const pageOption: AtPage = (file, page) => [`--page=${page}`, file];
const fragment: AtPage = (file, page) => [`${pathToFileURL(file).href}#page=${page}`];

/** How each program is told a page. Its name is also in the name of its desktop entry. */
const VIEWERS: Record<string, AtPage> = {
  evince: pageIndex,
  papers: pageIndex,
  atril: pageIndex,
  xreader: pageIndex,
  okular: pageOption,
  zathura: pageOption,
  qpdfview: (file, page) => [`${file}#${page}`],
  mupdf: (file, page) => [file, String(page)],
  'firefox-esr': fragment,
  firefox: fragment,
  chromium: fragment,
  'google-chrome': fragment,
};

/**
 * Opens a PDF at a page in the user's own viewer. False when that cannot be done: only Linux says which
 * viewer that is, and a sandboxed one has no command.
 */
export async function openPdfAtPage(file: string, page: number): Promise<boolean> {
  if (process.platform !== 'linux') return false;
  try {
    const { stdout } = await promisify(execFile)('xdg-mime', ['query', 'default', 'application/pdf'], {
      timeout: 2000,
    });
    const program = Object.keys(VIEWERS).find((name) => stdout.toLowerCase().includes(name));
    if (!program) return false;
    const viewer = spawn(program, VIEWERS[program](file, page), { detached: true, stdio: 'ignore' });
    viewer.unref();
    await once(viewer, 'spawn');
    return true;
  } catch {
    return false;
  }
}
