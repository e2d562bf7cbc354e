import { join } from 'node:path';

/** Notes, indexes, vectors and peers that are slow to make, kept between runs. It can be deleted. */
export const CACHE = process.env.DOWSER_BENCH_CACHE ?? join(import.meta.dirname, '.cache');

export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

/** As Markdown, the first row being the header. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  const [header, ...body] = rows;
  console.log([header, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n') + '\n');
}
