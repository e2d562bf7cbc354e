import { Command, type ParseOptionsResult } from 'commander';

/** A commander command that also knows examples, free text and --json. */
export class DowserCommand extends Command {
  #examples: string[] = [];
  #takesText = false;

  override createCommand(name?: string): DowserCommand {
    return new DowserCommand(name);
  }

  /** Shown at the end of the help, and so in the reference. */
  examples(...calls: string[]): this {
    this.#examples = calls;
    return this;
  }

  override helpInformation(context?: { error: boolean }): string {
    const examples = this.#examples.map((call) => `  ${call}\n`).join('');
    return super.helpInformation(context) + (examples && `\nExamples:\n${examples}`);
  }

  json(): this {
    return this.option('--json', 'print JSON');
  }

  /** An argument of any number of words, which may start with a dash, as `-draft` does. */
  text(name: string, description: string): this {
    this.#takesText = true;
    return this.argument(name, description);
  }

  override parseOptions(args: string[]): ParseOptionsResult {
    if (!this.#takesText) return super.parseOptions(args);
    const options: string[] = [];
    const words: string[] = [];
    const rest = [...args];
    for (let arg; (arg = rest.shift()) !== undefined;) {
      if (arg === '--') words.push(...rest.splice(0));
      else if (arg !== '-h' && !/^--[a-z][\w-]*(=|$)/i.test(arg)) words.push(arg);
      else if (this.options.some(({ long, required }) => long === arg && required)) {
        options.push(arg, ...rest.splice(0, 1));
      } else options.push(arg);
    }
    return { operands: words, unknown: super.parseOptions(options).unknown };
  }
}
