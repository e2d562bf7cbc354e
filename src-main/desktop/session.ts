import { app, protocol, session, type Session } from 'electron';
import { APP_ORIGIN } from '../contract/desktop.ts';

const SCHEME = new URL(APP_ORIGIN).protocol.slice(0, -1);

/** What must be settled before Electron is ready. */
export function hardenApp(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
  // Chromium itself has no business on the network, not even to look a name or a proxy up.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', lockDown);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

function lockDown(target: Session): void {
  target.setSpellCheckerLanguages([]);
  target.setSpellCheckerEnabled(false);
  target.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  target.setPermissionCheckHandler(() => false);
  target.on('will-download', (event) => event.preventDefault());
  target.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !url.startsWith(`${APP_ORIGIN}/`) && !/^(data|blob|devtools):/.test(url) }),
  );
}

/** The session lives in memory only, so Chromium keeps no copy of a note on disk. */
export function createSession(serve: (request: Request) => Promise<Response>): Session {
  const created = session.fromPartition('dowser', { cache: false });
  created.protocol.handle(SCHEME, serve);
  return created;
}
