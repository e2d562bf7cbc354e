import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { attempt, cached, condaClient, say, SetupError } from './command.js';

const MAJOR = 26;

function fromCondaForge(scratch) {
  const wanted = `Working on Dowser needs Node ${MAJOR}, and this is ${process.version}. Install it from nodejs.org.`;
  const client = condaClient(wanted);
  say(`Getting Node ${MAJOR} from conda-forge`);
  const prefix = join(scratch, 'env');
  if (!attempt([client, 'create', '-qy', '-p', prefix, '-c', 'conda-forge', `nodejs=${MAJOR}`])) {
    throw new SetupError(`Could not get Node from conda-forge. ${wanted}`);
  }
  return prefix;
}

/** Null if this Node will do; otherwise the path of one that will, which is also put first on the PATH. */
export function ensureNode() {
  if (parseInt(process.versions.node) >= MAJOR) return null;
  const prefix = cached(`node-${MAJOR}`, fromCondaForge);
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  if (!existsSync(node)) throw new SetupError(`${prefix} is damaged. Delete it and try again.`);
  process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  return node;
}
