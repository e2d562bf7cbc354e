import { workerData } from 'node:worker_threads';
import { type Counting, helpCounting } from '../search/sign-counting.ts';

helpCounting(workerData as Counting);
