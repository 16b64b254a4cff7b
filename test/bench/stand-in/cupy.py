"""Stands in for CuPy with NumPy and SciPy, so that the GPU peers' scripts can be rehearsed with no GPU."""
import sys, types

import numpy as np, scipy.sparse, scipy.sparse.linalg
from numpy import full, linalg, ones, random, zeros


class Array(np.ndarray):
    def get(self):
        return np.asarray(self)

    def mean(self):
        return np.asarray(self.get().mean()).view(Array)


def asarray(values):
    return np.asarray(values).view(Array)


def RawKernel(source, name, options):
    """The kernel is not run, so the model stays as it began. Its arguments are counted against its source."""
    count = source[source.index(name + "(") : source.index(") {")].count(",") + 1

    def launch(blocks, threads, arguments):
        assert len(arguments) == count

    return launch


cuda = types.SimpleNamespace(
    Device=lambda: types.SimpleNamespace(attributes={"MultiProcessorCount": 1}),
    runtime=types.SimpleNamespace(deviceSynchronize=lambda: None),
)
for name in ("", ".scipy", ".scipy.sparse", ".scipy.sparse.linalg"):
    sys.modules["cupyx" + name] = sys.modules[name[1:]] if name else types.SimpleNamespace(scipy=scipy, __path__=[])
