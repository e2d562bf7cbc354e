// Behind `npm start`, `npm test` and the other npm scripts: gets what the task needs, then runs it.
// This file and scripts/setup are plain JavaScript without packages, so that they start on any machine.
import { join } from 'node:path';
import { ensureBuild, ensurePackages, tool } from './setup/checkout.js';
import { attempt, cacheDir, root, run, say, SetupError } from './setup/command.js';
import { ensureElectron } from './setup/electron.js';
import { ensureNode } from './setup/node.js';
import { ensureKeyring, ensureSystemLibraries, withDisplay } from './setup/system.js';

// Tests and benchmarks make many indexes, whose keys would pile up in the developer's keyring.
if (process.argv[2] !== 'start') process.env.DOWSER_NO_KEYRING = '1';

const args = process.argv.slice(3);
const node = (...rest) => [process.execPath, ...rest];
const dowser = (...rest) => node(join(root, 'out/main/cli.js'), ...rest);

/** Fetches the models that packages include into the tools' cache. Returns whether they are there. */
function ensureModel() {
  process.env.DOWSER_MODEL_DIR ??= join(cacheDir, 'models');
  // A data folder of its own, so that the user's choice of model and offline setting play no part.
  const env = { ...process.env, DOWSER_DATA_DIR: join(cacheDir, 'data') };
  const install = (...name) =>
    attempt(dowser('model', 'install', ...name), { env, stdio: ['ignore', 'ignore', 'inherit'] });
  // Unless it is named, the second model may fail to arrive with no error.
  return install() && install('ms-marco-MiniLM-L6-v2');
}

function requireModel() {
  if (!ensureModel()) throw new SetupError('Could not get the models from huggingface.co.');
}

function ensureWindow() {
  ensureSystemLibraries(ensureElectron());
}

/** Runs a TypeScript script of the project's, after these further steps. */
function script(file, ...steps) {
  return () => {
    ensureBuild();
    for (const step of steps) step();
    run(node(join(root, file), ...args), { cwd: process.env.INIT_CWD ?? root });
  };
}

const tasks = {
  start() {
    ensureBuild();
    ensureWindow();
    // The app fetches the model itself, in the background.
    run(dowser('app', '--', ...args));
  },
  test() {
    ensureBuild();
    ensureWindow();
    ensureKeyring();
    if (process.env.DOWSER_REQUIRE_MODEL) requireModel();
    const hasModel = process.env.DOWSER_REQUIRE_MODEL || ensureModel();
    // The verbose reporter names each skipped test.
    run(withDisplay(tool('vitest', 'run', ...(hasModel ? [] : ['--reporter=verbose']), ...args)));
    if (!hasModel) say('The model could not be fetched, so the tests that need it (marked ↓) were skipped.');
  },
  build: () => ensureBuild({ force: true }),
  lint() {
    run(tool('oxlint', '--deny-warnings'));
    run(tool('prettier', '--check', '.'));
  },
  format: () => run(tool('prettier', '--write', '--log-level', 'warn', '.')),
  typecheck() {
    for (const project of ['src-main', 'src-renderer', 'scripts', 'bench']) {
      run(tool('typescript:tsc', '-p', project));
    }
  },
  bench() {
    ensureBuild();
    ensureWindow();
    requireModel();
    run(withDisplay(node(join(root, 'bench/main.ts'), ...args)), { cwd: process.env.INIT_CWD ?? root });
  },
  'bench:window'() {
    ensureBuild();
    ensureWindow();
    requireModel();
    run(withDisplay(node(join(root, 'bench/window.ts'), ...args)));
  },
  eval: script('bench/eval.ts', ensureModel),
  soak: script('scripts/soak.ts', requireModel),
  reference: () => run(node('scripts/reference.ts')),
  package: script('scripts/package.ts', ensureElectron, requireModel),
  'test:packages'() {
    ensureBuild();
    ensureWindow();
    requireModel();
    run(node('scripts/package.ts'));
    run(withDisplay(tool('vitest', 'run', '--mode', 'packages', ...args)));
  },
};

try {
  const task = tasks[process.argv[2]];
  if (!task) throw new SetupError(`Name a task: ${Object.keys(tasks).join(', ')}.`);
  const newerNode = ensureNode();
  if (newerNode) {
    run([newerNode, ...process.argv.slice(1)]);
  } else {
    ensurePackages();
    task();
  }
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  if (error.message) say(error.message);
  process.exitCode = error.status;
}
