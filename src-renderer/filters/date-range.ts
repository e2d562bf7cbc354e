import type { FilterToken } from '../../src-main/contract/query.ts';

type DateFilter = Pick<FilterToken, 'name' | 'value'>;

/** The first and the last day, as `2024-03-15`. An end that is left open is empty. */
export interface DayRange {
  from: string;
  to: string;
}

const DAY = /^\d{4}-\d\d-\d\d$/;

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
}

export function today(): string {
  return new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** `before:` leaves its own day out, and a range takes its last day in. */
export function rangeText({ from, to }: DayRange): string {
  return [from && `after:${from}`, to && `before:${addDays(to, 1)}`].filter(Boolean).join(' ');
}

/** Null unless the filters are a range of whole days. */
export function rangeOf(filters: DateFilter[]): DayRange | null {
  const days = filters.filter(({ value }) => DAY.test(value) && !Number.isNaN(Date.parse(value)));
  const [from, before] = ['after', 'before'].map((end) => days.find(({ name }) => name === end)?.value ?? '');
  const isRange = filters.length === [from, before].filter(Boolean).length;
  return isRange ? { from, to: before && addDays(before, -1) } : null;
}
