#!/usr/bin/env python3
"""Writes the published figures from the CSV files in bench/results: the plot, and each block of a page between
`<!-- figures: NAME -->` and `<!-- end -->`. With a flag, it prints those of your own `vkhist bench --format csv`."""

import argparse
import re
import statistics
from pathlib import Path

import host_tables
import numpy_tables
import plot
import tables
from rows import Frames, Row, read_frames, read_rows

ROOT = Path(__file__).resolve().parents[1]
RESULTS = ROOT / "bench" / "results"
PAGES = [ROOT / "README.md", ROOT / "docs" / "benchmarks.md", RESULTS / "README.md"]

# Each line of the headline table, and the works that it covers.
HEADLINES = {
    "1 GiB of u8": "u8",
    "1 GiB of RGBA8": "rgba8",
    "one 4K RGBA8 frame ({slowest:.0f} us)": "rgba8/4K",
    "1 GiB of u16, 64K bins": "u16/64K",
    "1 GiB of u32, 16 to 8K bins": "u32/16 u32/256 u32/2K u32/8K",
    "1 GiB of u32, 32K and 64K bins": "u32/32K u32/64K",
    "1 GiB of u32, 256K and 1M bins": "u32/256K u32/1M",
    "1 GiB of f32, 600 even bins": "f32/600",
    "1 GiB of f32, 600 custom bins": "f32/600-edges",
    "1 GiB of f32, 64K to 1M bins": "f32/64K f32/1M f32/1000000",
}

# Each line of the headline table of pictures, and a pattern for the works that it covers.
PICTURE_HEADLINES = {
    "8 bits: chosen channels, luma, masks or tiles": r"(RGB|luma|masked) .*(RGBA?8|u8)|RGBA8( less.*| in.*)?",
    "8 bits, with statistics": "RGBA8 with statistics",
    "12 bits: grey, RGB or masked": "(?!.*mosaic).*12 bits( in .* bins)?",
    "16 bits in 64K bins: grey or RGB": "(16 bits|RGB16) in 64K bins",
    "RGBA16F, in even bins or stops": ".*RGBA16F.*",
    "joint histograms": "RGB cube.*|two f32.*",
    "an automatic range of u16, f32 or f64": "automatic.*",
}


def span(ratios: list[float]) -> str:
    ends = (f"{ratio:.{2 if ratio < 1.2 else 1 if ratio < 10 else 0}f}x" for ratio in (min(ratios), max(ratios)))
    return " to ".join(dict.fromkeys(ends))


def headline(rows: list[Row]) -> str:
    lines = []
    for name, works in HEADLINES.items():
        own = [row for row in rows if row.work in works.split() and row.asked == "auto"]
        lines.append([name.format(slowest=max(row.ours.microseconds for row in own)),
                      span([row.over_floor for row in own]), span([row.speed_up for row in own if row.peer])])
    return tables.markdown(["Work", "Time, against the floor", "Speed, against CUB"], lines)


def over_floor(pictures: Frames) -> dict[str, float]:
    return {work: runners["vkhist"]["photo"].microseconds / runners["floor"]["photo"].microseconds
            for work, runners in pictures.items() if "floor" in runners}


def pictures_headline(pictures: Frames) -> str:
    ratios = over_floor(pictures)
    lines = [[name, span([ratio for work, ratio in ratios.items() if re.fullmatch(works, work)])]
             for name, works in PICTURE_HEADLINES.items()]
    mean = [f"the geometric mean of all {len(ratios)} works", span([statistics.geometric_mean(ratios.values())])]
    return tables.markdown(["32 to 128 megapixels", "Time, against the floor"], [*lines, mean])


def mosaics_table(pictures: Frames) -> str:
    times = {work: runners["vkhist"]["photo"].microseconds for work, runners in pictures.items()}
    pairs = {work: re.sub(r"\S+ mosaic of (an )?", "", work) for work in times if "mosaic" in work}
    return tables.markdown(["Work", "Time", "Against the plain picture"], (
        [work, f"{times[work]:.0f} us", f"{times[work] / times[plain]:.2f}x"] for work, plain in pairs.items()))


def frames_headline(frames: Frames) -> str:
    exposure, clahe, nv12, p010 = (
        {runner: timings["photo"].microseconds for runner, timings in frames[work].items()}
        for work in ("exposure of RGBA16F", "CLAHE of grey", "RGB and luma of NV12", "RGB and luma of P010"))
    scopes = {kind: timings["photo"].microseconds for kind, timings in frames["drawn scopes of RGBA16F"].items()}
    one_thread, all_threads = (time / 1000 for runner, time in clahe.items() if runner.startswith("OpenCV"))
    return tables.markdown(["One 4K frame", "Time", "Against"], [
        ["from an RGBA16F image to its exposure", f"{exposure['vkhist']:.0f} us",
         f"{exposure['vkhist'] / exposure['floor']:.2f}x the floor; "
         f"the usual engine shader takes {exposure['engine shader']:.0f} us"],
        ["the same, centre-weighted, with pre-exposure and a curve", f"{exposure['vkhist with every setting']:.0f} us",
         f"with a metering mask too, {exposure['vkhist with every setting and a mask']:.0f} us"],
        ["from RGBA16F, through a matrix and sRGB, to a drawn waveform", f"{scopes['waveform']:.0f} us",
         "; ".join(f"a {kind} {time:.0f} us" for kind, time in scopes.items() if kind != "waveform")],
        ["R, G, B and luma of NV12", f"{nv12['vkhist on images']:.0f} us",
         f"of P010, {p010['vkhist on images']:.0f} us"],
        ["CLAHE of 8-bit grey, on the device", f"{clahe['vkhist on buffers']:.0f} us",
         f"OpenCV takes {one_thread:.0f} ms on one thread, and {all_threads:.1f} ms on 16"],
        ["recording an exposure of a new view and size, on the CPU",
         f"{exposure['recording a new view and size on the host']:.0f} us", "with no allocation"],
    ])


def summary(rows: list[Row], pictures: Frames, frames: Frames) -> str:
    """The README's table."""
    works = " ".join(works for name, works in HEADLINES.items() if name.startswith("1 GiB")).split()
    over_cub = span([row.speed_up for row in rows if row.work in works and row.asked == "auto" and row.peer])
    ratios = over_floor(pictures)
    bytes_works = next(iter(PICTURE_HEADLINES.values()))
    of_bytes = span([ratio for work, ratio in ratios.items() if re.fullmatch(bytes_works, work)])
    exposure = {runner: timings["photo"].microseconds for runner, timings in frames["exposure of RGBA16F"].items()}
    waveform = frames["drawn scopes of RGBA16F"]["waveform"]["photo"].microseconds
    times = host_tables.read_times(RESULTS / "h100-host.csv")
    host = (span([statistics.geometric_mean(host_tables.speed_ups(times, size))]) for size in host_tables.SIZES)
    with_gpu, without = (numpy_tables.headline_speed_up(RESULTS / name) for name in numpy_tables.MACHINES)
    return tables.markdown(["Work", "Result"], [
        ["1 GiB of integers or floats, in 16 to 1M bins", f"{over_cub} CUB's speed"],
        ["large 8-bit pictures, with masks, luma or tiles", f"{of_bytes} the time of only reading them"],
        [f"{len(ratios)} works on pictures of any depth",
         f"{span([statistics.geometric_mean(ratios.values())])} that time, in the geometric mean"],
        ["from a 4K RGBA16F image to its exposure; to a drawn waveform",
         f"{exposure['vkhist']:.0f} us, where the usual engine shader takes {exposure['engine shader']:.0f}; "
         f"{waveform:.0f} us"],
        [f"ten works in host memory, at {'; '.join(host_tables.SIZES)}",
         f"{'; '.join(host)} the speed of the faster of OpenCV and ihist"],
        ["`vkhist.histogram` of 100M f32", f"{with_gpu:.0f}x NumPy's speed; on two cores with no GPU, {without:.0f}x"],
    ])


def write_published() -> None:
    rows = [row for name in ("h100", "h100-floats", "h100-weights") for row in read_rows(RESULTS / f"{name}.csv")]
    frames = read_frames(RESULTS / "h100-frames.csv")
    pictures = read_frames(RESULTS / "h100-pictures.csv")
    blocks = {**tables.all_tables(rows), **host_tables.all_tables(RESULTS / "h100-host.csv"),
              "frames": tables.frames_table(frames),
              "subgroup": tables.strategy_table(read_rows(RESULTS / "h100-subgroup.csv")),
              "pictures": tables.pictures_table(pictures), "pictures-headline": pictures_headline(pictures),
              "headline": headline(rows), "frames-headline": frames_headline(frames),
              "mosaics": mosaics_table(pictures), "numpy": numpy_tables.table(RESULTS),
              "summary": summary(rows, pictures, frames)}
    for page in PAGES:
        page.write_text(re.sub(r"(<!-- figures: (\S+) -->\n).*?(?=<!-- end -->)",
                               lambda block: block[1] + blocks[block[2]], page.read_text("utf-8"), flags=re.DOTALL),
                        "utf-8")
    (RESULTS / "h100.svg").write_text(plot.picture(rows, "Speed against bins: 1 GiB of u32 on an H100"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--tables", type=Path, metavar="CSV", help="print the full tables as Markdown")
    choice.add_argument("--plot", type=Path, metavar="CSV", help="print the plot of the u32 sweep as SVG")
    arguments = parser.parse_args()
    if arguments.tables:
        print("\n".join(filter(None, tables.all_tables(read_rows(arguments.tables)).values())), end="")
    elif arguments.plot:
        print(plot.picture(read_rows(arguments.plot), "Speed against bins"), end="")
    else:
        write_published()


if __name__ == "__main__":
    main()
