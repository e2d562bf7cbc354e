import { Progress } from '@base-ui/react/progress';
import type { ReactNode } from 'react';
import type { Progress as Job } from '../../src-main/contract/status.ts';
import { formatBytes, formatNumber, formatTimeLeft } from '../shared/format.ts';

const JOBS = {
  words: { label: 'Reading notes', format: formatNumber, unit: ' files' },
  meaning: { label: 'Reading for meaning', format: formatNumber, unit: ' passages' },
  ocr: { label: 'Reading scans', format: formatNumber, unit: ' pages' },
  download: { label: 'Downloading', format: formatBytes, unit: '' },
};

export function JobProgress({
  name,
  job,
  paused,
}: {
  name: keyof typeof JOBS;
  job: Job;
  paused?: boolean;
}): ReactNode {
  const { label, format, unit } = JOBS[name];
  return (
    <Progress.Root
      className="job"
      data-signal={name === 'words' || name === 'ocr' ? 'keyword' : 'meaning'}
      value={job.total > 0 ? Math.min(job.done, job.total) : null}
      max={job.total || 1}
    >
      <Progress.Track className="job-track">
        <Progress.Indicator className="job-fill" />
      </Progress.Track>
      <Progress.Label className="job-label">{paused ? 'Paused' : label}</Progress.Label>
      <span className="truncate">
        {job.total > 0 && `${format(job.done)} of ${format(job.total)}${unit}`}
        {job.secondsLeft !== null && !paused && ` · ${formatTimeLeft(job.secondsLeft)}`}
      </span>
    </Progress.Root>
  );
}
