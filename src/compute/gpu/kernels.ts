import type { Job } from '../../data/job.ts';
import type { KernelScope } from '../kernels.ts';
import type { Device } from './device.ts';
import { Queue } from './queue.ts';
import { sampledDots } from './sampled-dots.ts';
import { sweep } from './sweep.ts';
import { topK } from './top-k.ts';

export function gpuKernels(device: Device, job: Job): KernelScope {
  const queue = new Queue(device, job);
  return {
    zeros: (length) => queue.allocate(length),
    upload: (array) => queue.allocate(array.length, array),
    copy: (from, to) => queue.copy(from, to),
    read: (array) => queue.read(array),
    release: () => queue.release(),
    sweep: sweep(queue),
    sampledDots: sampledDots(queue),
    topK: topK(queue),
  };
}
