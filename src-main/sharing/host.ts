import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { writeFileSync } from 'atomically';
import type { EngineApi, LookupApi } from '../contract/engine-api.ts';
import { DowserError } from '../contract/errors.ts';
import { PAUSED } from '../contract/status.ts';
import { emit, serve } from '../runtime/rpc.ts';
import {
  circumstances,
  COMMAND_CALLS,
  type HostCalls,
  type HostEvent,
  type IndexOptions,
  indexWithProgress,
  type Invitation,
  invitationPath,
  PLAIN_CALLS,
  readInvitation,
  socketChannel,
} from './protocol.ts';

const LOOK_MS = 2000;
const IS_WINDOWS = process.platform === 'win32';

/** Not in the data folder: its path may be too long for a socket, and its file system may have none. */
function newAddress(): string {
  if (IS_WINDOWS) return `\\\\.\\pipe\\dowser-${randomUUID()}`;
  return join(mkdtempSync(join(tmpdir(), 'dowser-')), 'engine');
}

const isAmong = <Name extends string>(names: readonly Name[], name: string): name is Name =>
  names.includes(name as Name);

/** Lets the user's commands and MCP servers work through this engine. Where it cannot, they have their own. */
export class Host {
  private readonly engine: EngineApi;
  private readonly dataDir: string;
  private readonly circumstances: string;
  private readonly sockets = new Set<Socket>();
  private readonly timer: NodeJS.Timeout;
  private listening: { server: Server; invitation: Invitation } | undefined;

  /** When another host has invited the clients, this one invites them back, unless it has an `onRival`. */
  constructor(engine: EngineApi, dataDir: string, onRival?: () => void) {
    this.engine = engine;
    this.dataDir = dataDir;
    // Taken now, because an update may replace the files under a running app.
    this.circumstances = circumstances(dataDir);
    this.invite();
    this.timer = setInterval(() => {
      const invitation = readInvitation(dataDir);
      if (!invitation) this.invite();
      else if (!this.isOwn(invitation)) (onRival ?? this.invite).call(this);
      // Cleaners of the temporary folder take old sockets too.
      else if (!IS_WINDOWS && !existsSync(invitation.address)) this.invite();
    }, LOOK_MS).unref();
  }

  close(): void {
    clearInterval(this.timer);
    if (this.isOwn(readInvitation(this.dataDir))) rmSync(invitationPath(this.dataDir), { force: true });
    this.stopListening();
    for (const socket of this.sockets) socket.destroy();
  }

  private isOwn(invitation: Invitation | null): boolean {
    return invitation !== null && invitation.address === this.listening?.invitation.address;
  }

  private stopListening(): void {
    if (!this.listening) return;
    const { server, invitation } = this.listening;
    this.listening = undefined;
    server.close();
    if (!IS_WINDOWS) rmSync(dirname(invitation.address), { recursive: true, force: true });
  }

  private invite(): void {
    this.stopListening();
    if (!existsSync(this.dataDir)) return;
    try {
      const invitation = { address: newAddress(), password: randomUUID(), countersign: randomUUID() };
      const server = createServer((socket) => this.welcome(socket, invitation)).on('error', () => {});
      this.listening = { server: server.listen(invitation.address).unref(), invitation };
      writeFileSync(invitationPath(this.dataDir), JSON.stringify(invitation), { mode: 0o600, fsync: false });
    } catch {
      this.stopListening();
    }
  }

  /** A run that would download is left to the client, whose environment says whether it may, and from where. */
  private async startRun({ embed }: IndexOptions): Promise<void> {
    const models = embed ? await this.engine.models() : [];
    const lacksModel = models.some(
      ({ inUse, role, state }) => (inUse || role === 'answers') && state !== 'ready',
    );
    if (lacksModel || this.engine.activity().paused)
      throw new DowserError('cancelled', 'This engine is not indexing.');
    await this.engine.startRun();
  }

  private welcome(socket: Socket, { password, countersign }: Invitation): void {
    const channel = socketChannel(socket);
    const questions = new Map<number, AbortController>();
    this.sockets.add(socket);
    channel.onExit(() => {
      this.sockets.delete(socket);
      for (const question of questions.values()) question.abort();
    });

    let isGreeted = false;
    let joined: LookupApi | undefined;
    const refuse = (): never => {
      throw new DowserError('failed', 'This engine does not serve that client.');
    };
    const api = (): LookupApi => joined ?? refuse();
    const whole = (): EngineApi => (joined === this.engine ? this.engine : refuse());
    serve(channel, {
      greet: (given) => {
        isGreeted = given === password;
        return isGreeted ? countersign : refuse();
      },
      join: (theirs, isForMcp) => {
        if (!isGreeted || theirs !== this.circumstances) refuse();
        joined = isForMcp ? this.engine.forMcp : this.engine;
      },
      ping: () => api().ping(),
      call: (name, args) => {
        if (isAmong(PLAIN_CALLS, name)) return Reflect.apply(api()[name], null, args);
        return isAmong(COMMAND_CALLS, name) ? Reflect.apply(whole()[name], null, args) : refuse();
      },
      startRun: (options) => whole() && this.startRun(options),
      index: (options) =>
        indexWithProgress(whole(), options, (activity) =>
          emit(channel, { activity } satisfies HostEvent),
        ).catch((error: unknown) => {
          // The client would take a cancelled run over, which is not what the button was pressed for.
          throw this.engine.activity().paused
            ? new DowserError('failed', `${PAUSED.message} ${PAUSED.remedy}`)
            : error;
        }),
      ask: (id, request, { server }) => {
        const question = new AbortController();
        const onText = (text: string): void => emit(channel, { id, text } satisfies HostEvent);
        const answer = api().ask(request, { server, onText, signal: question.signal });
        questions.set(id, question);
        return answer.finally(() => questions.delete(id));
      },
      cancel: (id) => questions.get(id)?.abort(),
    } satisfies HostCalls);
  }
}
