// Behind `npm run reference`: writes docs/commands.md from the program's own help.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { createProgram } from '../src-main/cli/program.ts';

export const REFERENCE = join(import.meta.dirname, '../docs/commands.md');

const INTRODUCTION = `# Commands

This page is generated from the program by \`npm run reference\`. [Install](install.md) says how to get \`dowser\` on the PATH.

- Results are highlighted on a terminal and plain in a pipe. A hit starts with \`path:line\`.
- Under \`--json\` stdout holds one line of JSON. A failure is \`{"error": {"code": "...", "message": "..."}}\`.
- A word that starts with one dash, such as \`-draft\`, is part of the query. One that starts with two needs \`--\` before it, or quotes around a query of several words. The shell removes quotes, so a phrase is typed \`'"red tape"'\`.
- Ctrl-C exits with status 130. The index keeps what was done, and \`dowser index\` goes on from there.
- The weights that the window remembers do not apply here: every call starts from the defaults.

## Requests and responses

A line of \`--batch\`, like a call of the [MCP](mcp.md) tool \`search\`, is a request. It needs \`query\`, \`vector\` or both; the rest is optional.

\`\`\`json
{"query": "roof cost", "mode": "hybrid", "limit": 20, "passages": 1, "refs": false, "explain": false, "correct": true,
 "weights": {"alpha": 0.4, "relevance": 1, "recency": 0, "importance": 0, "halfLifeDays": 30}}
\`\`\`

| Response field | Holds |
|---|---|
| \`modeRequested\`, \`modeUsed\`, \`alpha\` | What was asked for, and what ran. |
| \`degraded\` | \`null\`, or the \`reason\` and \`message\` for running another mode. |
| \`coverage\` | The share of passages that have a vector; \`null\` if meaning was not searched. |
| \`corrections\` | Each word that is in no note (\`from\`), and what was searched for (\`to\`). |
| \`tookMs\` | The time that the search took. |
| \`hits\` | Best first: \`id\`, \`path\`, \`score\` and \`relevance\`. Unless \`refs\` is set, also \`title\`, \`date\`, \`tags\`, \`line\`, \`page\`, \`heading\` and \`snippet\`, whose \`ranges\` are UTF-16 offsets into its \`text\`. |

\`ask\` gives its hits as \`sources\`, beside the fields in [Answers](answers.md).
`;

function sections(command: Command, name: string): string[] {
  let help = '';
  command.configureOutput({
    writeOut: (text) => (help += text),
    getOutHelpWidth: () => 100,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  return [
    `## ${name}\n\n\`\`\`text\n${help.trimEnd()}\n\`\`\`\n`,
    ...command.commands.flatMap((child) => sections(child, `${name} ${child.name()}`)),
  ];
}

export function reference(): string {
  return [INTRODUCTION, ...sections(createProgram(), 'dowser')].join('\n');
}

if (import.meta.main) writeFileSync(REFERENCE, reference());
