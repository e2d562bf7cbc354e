import type { Child, SpawnProcess } from '../runtime/channel.ts';
import { entryPath } from '../runtime/entries.ts';
import { connect, type Remote } from '../runtime/rpc.ts';
import type { Recogniser } from './recogniser.ts';

/** A page takes seconds, but at the lowest priority it may be starved for long. */
const SILENCE_MS = 600_000;
/** WebAssembly gives no memory back, so after a large picture the process is replaced. */
const MOST_BYTES_KEPT = 380 * 2 ** 20;

/** A recogniser in a process that is started when it is needed, and afresh after any failure. */
export class OcrProcess {
  private readonly spawn: SpawnProcess;
  private readonly prepare: (recogniser: Remote<Recogniser>) => Promise<void>;
  private running: { child: Child; ready: Promise<Remote<Recogniser>> } | undefined;
  private calls = 0;

  constructor(spawn: SpawnProcess, prepare: OcrProcess['prepare'] = async () => {}) {
    this.spawn = spawn;
    this.prepare = prepare;
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  async call<T>(work: (recogniser: Remote<Recogniser>) => Promise<T>): Promise<T> {
    const running = (this.running ??= this.start());
    const watchdog = setTimeout(() => running.child.kill(), SILENCE_MS);
    let isSpent = true;
    this.calls++;
    try {
      const recogniser = await running.ready;
      const result = await work(recogniser);
      isSpent = (await recogniser.memory()) > MOST_BYTES_KEPT;
      return result;
    } finally {
      clearTimeout(watchdog);
      if (--this.calls === 0 && isSpent && this.running === running) this.stop();
    }
  }

  stop(): void {
    void this.running?.child.kill();
    this.running = undefined;
  }

  private start(): NonNullable<OcrProcess['running']> {
    const child = this.spawn(entryPath('ocr'), {});
    const recogniser = connect<Recogniser>(child);
    child.onExit(() => {
      if (this.running?.child === child) this.running = undefined;
    });
    return { child, ready: this.prepare(recogniser).then(() => recogniser) };
  }
}
