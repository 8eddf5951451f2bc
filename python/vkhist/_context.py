"""Contexts, and what becomes of them in a forked child and at exit."""

import atexit
import operator
import os
import threading
import weakref
from typing import Any

from . import _core

PICKS = {"best": _core.PICK_BEST, "cpu": _core.PICK_CPU, "vulkan": _core.PICK_VULKAN}
MAX_THREADS = 64
# The CPU counts fewer in about a millisecond, and opening an H100 takes half a second.
MIN_DEVICE_SAMPLES = 1 << 20
NO_VULKAN = 'Vulkan is lost after a fork, and at exit: use the default context, or start processes with "spawn"'


class Context:
    """A device, with its threads and what it keeps between calls. Any number of threads may share one.

    device: "best" runs each call on the best GPU or on the CPU, whichever is faster. "cpu" never loads Vulkan.
        "vulkan" is that GPU for every call, and any other text is a part of a GPU's name.
    threads: the most that work on one call. By default, one for each processor.
    """

    def __init__(self, device: str = "best", *, threads: int | None = None) -> None:
        if not isinstance(device, str):
            raise TypeError(f"device is {device!r}; it must be text")
        if threads is not None and operator.index(threads) < 1:
            raise ValueError(f"threads is {threads}; it must be at least 1")
        self._device, self._threads = device, threads
        self._handle: object | None = None
        self._why_closed = "the context is closed"
        self._open()
        _contexts.add(self)

    def _open(self) -> None:
        global _has_loaded_vulkan
        pick = PICKS.get(self._device, _core.PICK_NAME)
        if _keeps_to_cpu and pick != _core.PICK_CPU:
            if pick != _core.PICK_BEST:
                raise RuntimeError(NO_VULKAN)
            pick = _core.PICK_CPU
        _has_loaded_vulkan |= pick != _core.PICK_CPU
        name = self._device if pick == _core.PICK_NAME else None
        self._handle = _core.create(pick, name, min(self._threads or 0, MAX_THREADS))

    @property
    def device(self) -> str:
        """The name of the Vulkan device, or "cpu" if it has none."""
        return _core.device_name(handle_of(self, 0))

    def close(self) -> None:
        """Frees the device, the threads and the memory, as soon as no call is using them."""
        self._handle = None

    def __enter__(self) -> "Context":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._device, self._threads)


def _unpickle(device: str, threads: int | None) -> Context:
    return Context(device, threads=threads)


_contexts: "weakref.WeakSet[Context]" = weakref.WeakSet()
_shared: dict[str, Context] = {}
_shared_lock = threading.Lock()
_has_loaded_vulkan = _keeps_to_cpu = False


def _shared_context(device: str) -> Context:
    with _shared_lock:
        if device not in _shared or _shared[device]._handle is None:
            _shared[device] = Context(device)
        return _shared[device]


def default_context() -> Context:
    """The context of the large calls that name none. It is made at first use, and again after it is closed."""
    return _shared_context("best")


def handle_of(context: Context | None, samples: int) -> object:
    """For a call on so many samples."""
    if context is None:
        context = _shared_context("cpu" if samples < MIN_DEVICE_SAMPLES else "best")
    if not isinstance(context, Context):
        raise TypeError(f"context is {context!r}; it must be a vkhist.Context")
    if context._handle is None:
        raise RuntimeError(context._why_closed)
    return context._handle


def _after_fork() -> None:
    """The child has its parent's Vulkan driver without that driver's threads, so it keeps to the CPU."""
    global _shared_lock, _keeps_to_cpu
    _shared_lock = threading.Lock()
    _keeps_to_cpu = _has_loaded_vulkan
    for context in list(_contexts):
        if context._handle is not None and context._device == "best":
            context._open()
        elif context._handle is not None and context._device != "cpu":
            context._handle, context._why_closed = None, NO_VULKAN


@atexit.register
def _at_exit() -> None:
    """No thread may be in a driver when that is unloaded. Daemon threads and later handlers go on with the CPU."""
    global _keeps_to_cpu
    with _shared_lock:
        _keeps_to_cpu = True
    for context in list(_contexts):
        if context._handle is not None:
            _core.leave_device(context._handle)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
