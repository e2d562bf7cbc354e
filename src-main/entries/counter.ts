import { workerData } from 'node:worker_threads';
import { type Counting, helpCounting } from '../vectors/sign-counting.ts';

helpCounting(workerData as Counting);
