#!/usr/bin/env python3
"""Times OpenCV's CLAHE on the CPU, on the grey 4K frame that time_frames makes of a photo."""

import argparse
import importlib
import statistics
import time

WIDTH, HEIGHT = 3840, 2160
RUNS = 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo")
    path = parser.parse_args().photo
    cv2 = importlib.import_module("cv2")
    photo = cv2.imread(path)
    if photo is None:
        parser.error(f"{path} is not a picture that OpenCV reads")
    grey = cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY)
    frame = cv2.repeat(grey, HEIGHT // len(grey) + 1, WIDTH // len(grey[0]) + 1)[:HEIGHT, :WIDTH].copy()
    clahe = cv2.createCLAHE(2, (8, 8))
    output = clahe.apply(frame)
    for threads in sorted({1, cv2.getNumThreads()}):
        cv2.setNumThreads(threads)
        times = []
        for _ in range(RUNS):
            start = time.perf_counter()
            clahe.apply(frame, output)
            times.append((time.perf_counter() - start) * 1e6)
        median = statistics.median(times)
        print(f"CLAHE of grey,photo,OpenCV {cv2.__version__} on {threads} of the CPU's threads,{median:.2f},"
              f"{(max(times) - min(times)) / median:.3f}")


if __name__ == "__main__":
    main()
