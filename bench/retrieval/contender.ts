export const TOP = 20;

export interface VectorQuery {
  text: string;
  vector: number[];
}

/** The ids of the hybrid top 20, best first, after their text or snippets have been loaded. */
export type Search = (query: VectorQuery) => Promise<number[]> | number[];

export interface Contender {
  search: Search;
  /** Left out when `search` is itself exhaustive. */
  exhaustive?: Search;
}

/** Reciprocal rank fusion, with its usual constant. */
export function fuse(...rankings: number[][]): number[] {
  const scores = new Map<number, number>();
  for (const ranking of rankings) {
    ranking.forEach((id, rank) => scores.set(id, (scores.get(id) ?? 0) + 1 / (61 + rank)));
  }
  return [...scores.keys()].sort((a, b) => scores.get(b)! - scores.get(a)!).slice(0, TOP);
}
