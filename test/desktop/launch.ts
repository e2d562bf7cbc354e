import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { _electron, type ElectronApplication } from 'playwright-core';

const root = join(import.meta.dirname, '..', '..');

export interface LaunchOptions {
  dataDir: string;
  /** Left out, the app looks where it usually does. */
  modelDir?: string;
  /** A packaged app. Left out, Electron runs this checkout's build. */
  executablePath?: string;
  /** Downloads are forbidden unless this says otherwise. */
  env?: Record<string, string | undefined>;
  args?: string[];
}

export function launchCommand({ dataDir, modelDir, executablePath, env, args = [] }: LaunchOptions) {
  const variables = {
    ...process.env,
    DOWSER_OFFLINE: '1',
    DOWSER_DATA_DIR: dataDir,
    DOWSER_MODEL_DIR: modelDir,
    ...env,
  };
  return {
    executablePath,
    args: [...(executablePath ? [] : [root]), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...args],
    env: Object.fromEntries(Object.entries(variables).filter(([, value]) => value !== undefined)),
  };
}

/** The full window's page, or the compact bar's. They may load in either order. */
async function findWindow(app: ElectronApplication, view: 'window' | 'bar') {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await delay(10)) {
    const page = app.windows().find((each) => each.url().endsWith(`?${view}`));
    if (page) return page;
  }
  throw new Error(`The ${view} did not load.`);
}

/** Starts the real app. One that starts in the tray has only its bar. */
export async function launchDowser(options: LaunchOptions) {
  const app = await _electron.launch({ ...launchCommand(options), colorScheme: null });
  return driveWindow(app, options.args?.includes('--background') ? 'bar' : 'window');
}

/** The ways in which a person works one of the app's windows. */
export async function driveWindow(app: ElectronApplication, view: 'window' | 'bar') {
  const page = await findWindow(app, view);
  page.setDefaultTimeout(20_000);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const field = page.getByRole('combobox', { name: 'Search your notes' });
  const rows = page.getByRole('grid', { name: 'Results' }).getByRole('row');
  await field.waitFor();

  /** A call to the main process, as the page makes it. Gives `{ value }` or `{ error }`. */
  const call = (method: string, ...args: unknown[]) =>
    page.evaluate(([name, given]) => window.dowser.call(name, given), [method, args]);

  /** Waits until the list on screen answers the query and the ranking as they now are. */
  const settled = () => page.locator('.results-pane[aria-busy=false]').waitFor();

  /** The system's folder dialog cannot be driven, so this answers for it. */
  const willChoose = (...paths: string[]) =>
    app.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async (_window, options) => {
        globalThis.dialogOptions = options;
        return { canceled: false, filePaths };
      };
    }, paths);

  const menu = (id: string) =>
    app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id);

  return {
    app,
    page,
    field,
    rows,
    preview: page.getByRole('region', { name: 'Preview' }),
    /** Errors that the page did not catch. */
    errors,
    call,
    settled,
    willChoose,
    menu,
    async addFolder(path: string) {
      await willChoose(path);
      await menu('addFolder');
    },
    /** Waits until at least this many notes are read and, unless told otherwise, all are embedded. */
    async indexed(notes: number, { embedded = true, timeout = 45_000 } = {}) {
      for (const deadline = Date.now() + timeout; ;) {
        const [{ value: status }, { value: activity }] = [await call('status'), await call('activity')];
        const meaningDone = !embedded || (status?.embedded === status?.passages && !activity.meaning);
        if (status?.notes >= notes && !activity.words && meaningDone) return;
        if (Date.now() > deadline)
          throw new Error(`Indexing did not end: ${JSON.stringify({ status, activity })}`);
        await page.waitForTimeout(100);
      }
    },
    async search(query: string) {
      await field.fill(query);
      await settled();
    },
    /** The rows in the page, in order. A long list has only those near the view. */
    hits: () =>
      rows.evaluateAll((all) =>
        all.map(({ dataset }) => ({ path: dataset.path, score: Number(dataset.score) })),
      ),
    titles: () => rows.locator('.result-title').allTextContents(),
    /** Sets a slider by its name: Balance (0 to 100), Relevance, Recency or Importance. */
    async slide(name: string, value: number) {
      await page.getByRole('slider', { name }).fill(String(value));
      await settled();
    },
    async setTheme(theme: 'light' | 'dark', seenIn = page) {
      await app.evaluate(({ nativeTheme }, source) => void (nativeTheme.themeSource = source), theme);
      await seenIn.waitForFunction((name) => matchMedia(`(prefers-color-scheme: ${name})`).matches, theme);
    },
    async resize(width: number, height: number, zoom = 1) {
      await (
        await app.browserWindow(page)
      ).evaluate(
        (window, [wide, high, factor]) => {
          window.setContentSize(wide, high);
          window.webContents.setZoomFactor(factor);
        },
        [width, height, zoom],
      );
      await page.waitForFunction((wanted) => Math.abs(innerWidth - wanted) < 1, width / zoom);
    },
    /** Keys cannot be sent to the system, so this is the launch that does the same. Gives the time. */
    pressGlobalShortcut: () =>
      app.evaluate((electron) => {
        const now = Date.now();
        electron.app.emit('second-instance', {}, ['--bar']);
        return now;
      }),
    /** From now on, what the app asks the system to open or to drag is only recorded. */
    async recordOpening() {
      await app.evaluate(({ shell, webContents }) => {
        globalThis.opened = [];
        for (const contents of webContents.getAllWebContents()) {
          contents.startDrag = ({ file }) => void globalThis.opened.push(['startDrag', file]);
        }
        for (const how of ['openPath', 'openExternal', 'showItemInFolder']) {
          shell[how] = async (what) => void globalThis.opened.push([how, what]);
        }
      });
      return () => app.evaluate(() => globalThis.opened);
    },
    closeWindow: async () => (await app.browserWindow(page)).evaluate((window) => window.close()),
    close: () => app.close(),
  };
}

export type Dowser = Awaited<ReturnType<typeof launchDowser>>;
