const DAY_MS = 86_400_000;

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const numbers = new Intl.NumberFormat();

export function formatNumber(value: number): string {
  return numbers.format(value);
}

export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatDate(iso: string): string {
  const midnight = (date: Date) => date.setHours(0, 0, 0, 0);
  const days = Math.round((midnight(new Date(iso)) - midnight(new Date())) / DAY_MS);
  if (days > 0 || days < -13) return calendar.format(new Date(iso));
  return relative.format(days, 'day').replace(/^./, (first) => first.toUpperCase());
}

/** A span of days, either end of which may be open. */
export function formatDays(from: string, to: string): string {
  const [first, last] = [from, to].map((day) => new Date(`${day}T12:00`));
  if (from && to) return calendar.formatRange(first, last);
  return from ? `From ${calendar.format(first)}` : `Until ${calendar.format(last)}`;
}

/** Rounded down, so that 100% is all. */
export function formatShare(share: number): string {
  return `${Math.floor(share * 100)}%`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function formatTimeLeft(seconds: number): string {
  if (seconds < 55) return `${Math.max(5, Math.ceil(seconds / 5) * 5)} s left`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min left` : `${(seconds / 3600).toFixed(1)} h left`;
}
