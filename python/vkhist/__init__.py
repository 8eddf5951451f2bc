"""Exact histograms, on Vulkan GPUs and on the CPU.

`histogram`, `histogram2d` and `bincount` stand in for NumPy's. The other functions count, meter and correct pictures.
All take any array with the buffer protocol, and release the GIL.
"""

from . import _core
from ._context import Context, default_context
from ._corrections import clahe, equalize, levels, match, threshold
from ._numpy import bincount, histogram, histogram2d
from ._pictures import Exposure, Statistics, channel_histograms, exposure, statistics

__version__: str = _core.version()
__all__ = [
    "Context", "Exposure", "Statistics", "bincount", "channel_histograms", "clahe", "default_context", "equalize",
    "exposure", "histogram", "histogram2d", "levels", "match", "statistics", "threshold",
]
