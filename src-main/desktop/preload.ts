import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, CHANNELS } from '../contract/desktop.ts';

const bridge: Bridge = {
  platform: process.platform,
  call: (method, args) => ipcRenderer.invoke(CHANNELS.call, method, args),
  // Only a file that the user really dropped has a path, so the page cannot name a folder itself.
  addDropped: (files) => ipcRenderer.invoke(CHANNELS.drop, files.map(webUtils.getPathForFile)),
  on(name, listener) {
    const channel = `${CHANNELS.event}:${name}`;
    const forward = (_event: unknown, payload: Parameters<typeof listener>[0]) => listener(payload);
    ipcRenderer.on(channel, forward);
    return () => void ipcRenderer.off(channel, forward);
  },
};

contextBridge.exposeInMainWorld('dowser', bridge);
