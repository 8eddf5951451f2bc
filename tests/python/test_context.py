"""Contexts: threads, forks, pickling and exit."""

import os
import pickle
import subprocess
import sys
import threading

import numpy as np
import pytest
import vkhist

PRELUDE = """
import atexit, multiprocessing, os, threading, time
last_words = []
atexit.register(lambda: [say() for say in last_words])
import numpy, vkhist
def work(context=None):
    counts = vkhist.bincount(numpy.arange(3_000_000, dtype="u4") % 3, context=context).tolist()
    return counts == [1_000_000] * 3, (context or vkhist.default_context()).device == "cpu"
"""


def output_of(tmp_path, script, **variables):
    (tmp_path / "script.py").write_text(PRELUDE + script)
    done = subprocess.run([sys.executable, "-B", tmp_path / "script.py"], capture_output=True, text=True, timeout=200,
                          env=os.environ | variables)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_context_is_chosen_by_kind_or_name(vulkan):
    assert vkhist.Context("cpu", threads=1).device == "cpu" != vulkan.device
    assert vkhist.Context(vulkan.device[:6].upper()).device == vulkan.device
    with pytest.raises(RuntimeError, match="no such GPU"):
        vkhist.Context("no such GPU")
    with pytest.raises(ValueError, match="threads"):
        vkhist.Context(threads=0)
    with pytest.raises(TypeError, match="context"):
        vkhist.histogram([1], context="cpu")


def test_a_closed_context_is_refused_but_the_default_is_made_again():
    with vkhist.Context("cpu") as context:
        copy = pickle.loads(pickle.dumps(context))
    with pytest.raises(RuntimeError, match="closed"):
        vkhist.bincount([1], context=context)
    vkhist.default_context().close()
    for other in copy, vkhist.default_context():
        assert vkhist.bincount([1], context=other).tolist() == [0, 1]


def test_other_threads_run_during_a_call_and_may_close_its_context():
    """With so long an interval, this thread goes on only once the other lets go of the GIL. A picture's call does that
    in the library alone."""
    image, context, results = np.zeros((8000, 8000), "f4"), vkhist.Context("cpu", threads=1), []
    vkhist.statistics(image[:1], context=context)
    thread = threading.Thread(target=lambda: results.append(vkhist.statistics(image, context=context).count))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        was_running = not results
    finally:
        sys.setswitchinterval(interval)
    context.close()
    thread.join()
    assert was_running and results == [image.size]


def test_only_a_large_call_opens_a_device(tmp_path):
    assert output_of(tmp_path, """
has_vulkan = lambda: vkhist._context._has_loaded_vulkan
vkhist.histogram(numpy.zeros(1000))
print(has_vulkan(), vkhist.histogram(numpy.zeros(3_000_000), 1)[0], has_vulkan())""") == "False [3000000] True"


def test_with_no_driver_the_cpu_counts(tmp_path):
    nowhere = str(tmp_path / "none.json")
    assert output_of(tmp_path, "print(work())", VK_DRIVER_FILES=nowhere, VK_ICD_FILENAMES=nowhere) == "(True, True)"


@pytest.mark.parametrize("method, on_cpu", [("fork", True), ("spawn", False), ("forkserver", False)])
def test_the_default_context_survives_multiprocessing(tmp_path, method, on_cpu):
    assert output_of(tmp_path, f"""
if __name__ == "__main__":
    before = work()
    with multiprocessing.get_context("{method}").Pool(2) as pool:
        print(before, set(pool.map(work, [None, None, vkhist.default_context()])), work())
""") == f"(True, False) {{(True, {on_cpu})}} (True, False)"


def test_a_forked_child_refuses_its_parents_device_and_exits_cleanly(tmp_path):
    assert output_of(tmp_path, """
context = vkhist.Context("vulkan")
work(context)
if os.fork() == 0:
    for call in lambda: work(context), lambda: vkhist.Context("vulkan"):
        try:
            call()
        except RuntimeError as error:
            print("fork" in str(error), end=" ", flush=True)
    raise SystemExit
print(os.wait()[1], work(context))""") == "True True 0 (True, False)"


@pytest.mark.parametrize("context", ["None", "vkhist.Context('vulkan')"])
def test_the_process_may_exit_while_a_thread_counts(tmp_path, context):
    """The handler that is registered first runs last, and by then no call may be in the driver."""
    assert output_of(tmp_path, f"""
context = {context}
threading.Thread(target=lambda: [work(context) for _ in range(10**6)], daemon=True).start()
last_words.append(lambda: print(work(context)))
print(work(context))""") == "(True, False)\n(True, True)"


def test_a_thread_may_end_after_another_has_closed_its_context(tmp_path):
    assert output_of(tmp_path, """
from concurrent.futures import ThreadPoolExecutor
with ThreadPoolExecutor(1) as pool:
    with pool.submit(vkhist.Context, "vulkan").result() as context:
        print(pool.submit(work, context).result())
with ThreadPoolExecutor(1) as pool:
    pool.submit(vkhist.Context("vulkan").close).result()
time.sleep(0.1)""") == "(True, False)"
