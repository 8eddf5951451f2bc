"""vkhist selftest, on a sound driver and on one that does no work."""

import re

from tool import BUILD, NO_VULKAN, VALIDATED, expect_failure, output, run


def test_it_passes_and_then_catches_a_driver_that_does_no_work():
    report = output("selftest", "--size", "70K").decode()  # Its video frames end inside a word.
    name = output("devices").decode().splitlines()[0].removeprefix("0: ")
    assert name in report and "subgroup size" in report and "system" in report
    has_subgroups = "with operations 0x0\n" not in report
    subgroup, skipped = ("ok", 0) if has_subgroups else ("skipped", 9)
    for kind in "u8 u16 u32 s8 s16 s32 f16 f32 f64".split():
        assert re.search(rf"^{kind}( +ok){{5}} +{subgroup}$", report, re.MULTILINE)
    passed, = re.findall(rf"^(\d+) passed, 0 failed, {skipped} skipped, in \d+ s$", report, re.MULTILINE)

    done = run(BUILD, "VKHIST_TEST_LIKE=broken", BUILD / "tools" / "vkhist", "selftest", "--size", "64K",
               program=VALIDATED)
    report = done.stdout.decode()
    assert done.returncode == 1 and f"0 passed, {int(passed) + skipped} failed" in report
    assert re.search(r"private: .* never finished", report)
    assert re.search(r"an RGBA8 image +FAILED: bin \d+ of histogram 0 is \d+, not \d+", report)


def test_it_needs_a_vulkan_device():
    expect_failure(1, ["no Vulkan device to test"], "selftest", env=NO_VULKAN)
    expect_failure(2, ["needs a Vulkan device"], "selftest", "--device", "cpu")
