import keepSource from '../../../shaders/keep_epoch.wgsl?raw';
import trackSource from '../../../shaders/track_errors.wgsl?raw';
import workgroupSum from '../../../shaders/workgroup_sum.wgsl?raw';
import { type DeviceArray, type Kernel, type Kernels, readReals } from '../kernels.ts';
import { evenWork, inFours } from '../slices.ts';

/** Pairs whose errors are measured: first `trained` of the training rows, and then the validation rows. */
export interface Probe {
  predicted: DeviceArray;
  actual: DeviceArray;
  trained: number;
  /** Predictions are cut to this range. */
  low: number;
  high: number;
}

const workgroupSize = 256;
const track: Kernel = { name: 'trackErrors', shaders: [workgroupSum, trackSource], workgroupSize };
const keepEpoch: Kernel = { name: 'keepEpoch', shaders: [keepSource] };

/** Finds the best epoch on the device, so that later epochs need not wait for the host to judge it. */
export class EarlyStopping {
  /** The last errors (training, validation), the best epoch's, its number, whether to keep this one, and whether to stop. */
  private readonly log: DeviceArray;

  constructor(
    private readonly k: Kernels,
    private readonly patience: number,
    private readonly keepsBest: boolean,
  ) {
    this.log = k.zeros(8);
  }

  /**
   * Measures root mean squared errors. The search stops when `patience` epochs have passed since the best validation
   * error, and training error has fallen by 2%: both stall early on, as factors grow. No epoch after that is kept.
   */
  measure({ predicted, actual, trained, low, high }: Probe, epoch: number): Promise<void> {
    return this.k.launch(track, {
      work: evenWork(1, 4 * actual.length),
      arrays: [predicted, actual, this.log],
      integers: [trained, actual.length, +this.keepsBest],
      reals: [low, high, epoch, this.patience],
      invocations: workgroupSize,
    });
  }

  /** Copies `from` to `to` if the epoch just measured is the best, or without `keepsBest` if it came before the stop. */
  keep(from: DeviceArray, to: DeviceArray): Promise<void> {
    return this.k.launch(keepEpoch, { work: inFours(from.length, 2), arrays: [this.log, from, to] });
  }

  async read() {
    const [training, validation, , , best, , stopped] = await readReals(this.k, this.log);
    return { training: training!, validation: validation!, best: best!, stopped: stopped! > 0 };
  }
}
