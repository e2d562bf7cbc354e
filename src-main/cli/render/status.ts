import type { ModelInfo } from '../../contract/models.ts';
import type { FileCount, SkippedFile, Status } from '../../contract/status.ts';
import { paint, safeLine } from '../terminal.ts';
import { showPath } from './hits.ts';
import { count, size } from './numbers.ts';

const FIRST_FEW = 10;

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', paint('bold', title), ...lines.map((line) => `  ${line}`)];
}

function files(list: SkippedFile[], all: boolean): string[] {
  const shown = all ? list : list.slice(0, FIRST_FEW);
  const lines = shown.map(
    ({ path, trail = [], reason }) => `${showPath([path, ...trail].join(' › '))}: ${safeLine(reason)}`,
  );
  const hidden = list.length - shown.length;
  return hidden > 0 ? [...lines, `and ${count(hidden)} more, which \`dowser status --all\` lists`] : lines;
}

function otherFiles(types: FileCount[]): string[] {
  if (types.length === 0) return [];
  const total = types.reduce((sum, type) => sum + type.count, 0);
  const shown = types
    .slice(0, FIRST_FEW)
    .map(({ type, count: files }) => `${count(files)} ${safeLine(type) || 'without a type'}`);
  return [
    `By name   ${count(total, 'other file')}: ${shown.join(', ')}${types.length > FIRST_FEW ? ', …' : ''}`,
  ];
}

export function renderStatus(status: Status, all: boolean): string[] {
  const folders = status.folders.map(({ path, notes, state, importance }) => {
    const facts = [count(notes, 'note')];
    if (importance !== null) facts.push(`importance ${importance}`);
    if (state === 'offline') facts.push(paint('red', 'offline'));
    return `${showPath(path)}  ${facts.join(', ')}`;
  });
  const problems = status.problems.flatMap(({ message, remedy }) => [
    paint('yellow', safeLine(message)),
    `  ${safeLine(remedy)}`,
  ]);
  return [
    `Notes     ${count(status.notes)}`,
    ...otherFiles(status.files),
    `Passages  ${count(status.passages)}, of which ${count(status.embedded)} embedded`,
    `Model     ${safeLine(status.model.id)} (${status.model.state})`,
    `Index     ${size(status.indexBytes)} in ${showPath(status.dataDir)}, ${status.encrypted ? 'encrypted' : 'not encrypted'}`,
    ...(status.whyUnencrypted ? [`          ${safeLine(status.whyUnencrypted)}`] : []),
    ...section('Folders', folders.length > 0 ? folders : ['None yet. Add one with `dowser add <folder>`.']),
    ...section('Skipped', files(status.skipped, all)),
    ...section('Warnings', files(status.warnings, all)),
    ...section('Problems', problems),
  ];
}

export function renderModels(models: ModelInfo[]): string[] {
  return models.flatMap(({ id, inUse, imported, state, bytes, dimensions, description, message }) => {
    const facts = [state, size(bytes)];
    if (dimensions > 0) facts.push(`${dimensions} dimensions`);
    if (imported) facts.push('imported');
    if (inUse) facts.unshift('in use');
    const notes = [description, state === 'missing' ? null : message].filter((note) => note !== null);
    return [
      `${inUse ? '*' : ' '} ${paint('bold', safeLine(id))}  ${facts.join(', ')}`,
      ...notes.map((note) => `    ${safeLine(note)}`),
    ];
  });
}
