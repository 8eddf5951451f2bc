"""Contexts, and what becomes of them at a fork and at exit."""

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
        self._is_closed = False
        self._open()

    def _open(self) -> object:
        """Returns the handle. A fork takes that away, and then this makes another."""
        global _has_loaded_vulkan
        with _lock:
            if self._is_closed:
                raise RuntimeError("the context is closed")
            if self._handle is None:
                pick = PICKS.get(self._device, _core.PICK_NAME)
                if _keeps_to_cpu and pick not in (_core.PICK_BEST, _core.PICK_CPU):
                    raise RuntimeError('Vulkan is lost after a fork: use the default context, or start with "spawn"')
                pick = _core.PICK_CPU if _keeps_to_cpu else pick
                _has_loaded_vulkan |= pick != _core.PICK_CPU
                name = self._device if pick == _core.PICK_NAME else None
                self._handle = _core.create(pick, name, min(self._threads or 0, MAX_THREADS))
                if pick != _core.PICK_CPU:
                    _on_devices.add(self)
            return self._handle

    @property
    def device(self) -> str:
        """The name of the Vulkan device, or "cpu" if it has none."""
        return _core.device_name(self._open())

    def close(self) -> None:
        """Frees the device, the threads and the memory, as soon as no call is using them."""
        with _lock:
            self._handle, self._is_closed = None, True

    def __enter__(self) -> "Context":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._device, self._threads)


def _unpickle(device: str, threads: int | None) -> Context:
    return Context(device, threads=threads)


# It guards these, and each context's handle.
_lock = threading.RLock()
_on_devices: "weakref.WeakSet[Context]" = weakref.WeakSet()
_shared: dict[str, Context] = {}
_has_loaded_vulkan = _keeps_to_cpu = False


def _shared_context(device: str) -> Context:
    with _lock:
        if device not in _shared or _shared[device]._is_closed:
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
    return context._handle or context._open()


def _leave_devices() -> None:
    """Waits for the calls that are in a driver, and unloads it. Whoever holds a handle goes on with the CPU."""
    for context in _on_devices:
        if context._handle is not None:
            _core.leave_device(context._handle)


def _before_fork() -> None:
    """NVIDIA's driver crashes in a child that inherits it and exits, and then hangs in the parent."""
    _lock.acquire()
    _leave_devices()
    for context in _on_devices:
        context._handle = None
    _on_devices.clear()


def _in_child() -> None:
    """A driver may have stayed loaded all the same, without its threads."""
    global _keeps_to_cpu
    _keeps_to_cpu = _has_loaded_vulkan
    _lock.release()


@atexit.register
def _at_exit() -> None:
    """Daemon threads and later handlers may still count."""
    global _keeps_to_cpu
    with _lock:
        _keeps_to_cpu = True
        _leave_devices()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_lock.release, after_in_child=_in_child)
