/** One end of a message channel to a thread or a process. */
export interface Channel {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
}

/** A thread or a process that this one started. */
export interface Child extends Channel {
  onExit(listener: (reason: string) => void): void;
  kill(): void | Promise<unknown>;
}

/** Starts the script as a process, with structured-clone messages and these extra variables. */
export type SpawnProcess = (script: string, env: Record<string, string>) => Child;
