/** Counts the waits and submits of some work on WebGPU. Waits that overlap count once, and the empty submits of a timer not at all. */
export async function countWaits(work) {
  const counts = { waits: 0, submits: 0 };
  let pending = 0;
  function wait(result) {
    if (pending++ === 0) counts.waits++;
    const settle = () => pending--;
    result.then(settle, settle);
  }
  const restorers = [
    [GPUBuffer, 'mapAsync', wait],
    [GPUQueue, 'onSubmittedWorkDone', wait],
    [GPUQueue, 'submit', (_, [commands]) => (counts.submits += +(commands.length > 0))],
  ].map(([{ prototype }, method, see]) => {
    const original = prototype[method];
    prototype[method] = function (...given) {
      const result = original.apply(this, given);
      see(result, given);
      return result;
    };
    return () => (prototype[method] = original);
  });
  try {
    return { result: await work(), ...counts };
  } finally {
    for (const restore of restorers) restore();
  }
}
