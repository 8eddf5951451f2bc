"""Times torch.histc and torch.bincount for torch_peer.c, which writes to its standard input."""

import importlib
import struct
import sys
import uuid
from collections.abc import Callable
from typing import Any

# Only the benchmark needs it, so the type checker does not get to see it.
torch: Any = importlib.import_module("torch")

# Longer than the host takes to queue the work behind it, so that no launch latency is timed.
HOLD_CYCLES = 2_000_000


def select_device(wanted: uuid.UUID) -> None:
    for index in range(torch.cuda.device_count()):
        if str(torch.cuda.get_device_properties(index).uuid) == str(wanted):
            torch.cuda.set_device(index)
            return
    sys.exit("the Vulkan device is not a CUDA device")


def prepare(name: bytes, bins: int, top: int, size: int) -> Callable[[], Any]:
    words = torch.frombuffer(bytearray(sys.stdin.buffer.read(size)), dtype=torch.int32).cuda()
    if name == b"histc":
        return lambda: torch.histc(words.view(torch.float32), bins, 0, top)
    samples, weights = words.chunk(2)
    return lambda: torch.bincount(samples, weights.view(torch.float32), bins)


def run(count: Callable[[], Any], as_counts: bool) -> bytes:
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    torch.cuda._sleep(HOLD_CYCLES)
    count()
    start.record()
    results = count()
    stop.record()
    results = results.to(torch.int32 if as_counts else torch.float32).cpu()
    return struct.pack("=d", 1000 * start.elapsed_time(stop)) + bytes(results.numpy().tobytes())


def main() -> None:
    commands = sys.stdin.buffer
    select_device(uuid.UUID(bytes=commands.read(16)))
    print(flush=True)
    for line in commands:
        if line != b"run\n":
            name, *numbers = line.split()
            count = prepare(name, *map(int, numbers))
        else:
            sys.stdout.buffer.write(run(count, name == b"histc"))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
