/** Milliseconds on a clock that only goes forward. The first use of `performance` takes as long as a search. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}
