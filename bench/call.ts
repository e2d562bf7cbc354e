// The other end of `inOwnProcess`. The result is the last line, whatever a library has printed before it.
import { json } from 'node:stream/consumers';

const [moduleUrl, name] = process.argv.slice(2);
const result: unknown = await (await import(moduleUrl))[name](await json(process.stdin));
process.stdout.write(`\n${JSON.stringify(result)}`, () => process.exit());
