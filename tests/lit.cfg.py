"""Configures the lit suite. Run it with `make test`."""
import os
import pathlib
import sys

import lit.formats

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "harness"))
import tools  # noqa: E402

config = globals()["config"]
lit_config = globals()["lit_config"]

build = pathlib.Path(lit_config.params["build"]).resolve()
root = pathlib.Path(__file__).resolve().parents[1]

config.name = "irtx"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test"]
config.excludes = ["Inputs", "harness", "bench", "fuzz"]
# .lit_test_times.txt there has rough times of the longest tests, so that even a first run starts them first.
config.test_source_root = str(root / "tests")
config.test_exec_root = str(build / "tests")

# Each tool that is found is a feature, so a test says `REQUIRES: opt-22, qemu-arm`.
found = tools.link_all(build / "tools")
config.available_features.update(found)
missing = sorted(set(tools.ALL) - set(found))
if missing:
    lit_config.note("skipping the tests that need: " + ", ".join(missing))

config.environment["PATH"] = os.pathsep.join([str(build), str(build / "tools"), os.environ["PATH"]])
config.environment["PYTHONPATH"] = str(root / "tests" / "harness")
config.environment["PYTHONPYCACHEPREFIX"] = str(build / "pycache")
# glibc fills fresh memory with this, so that reading it by mistake shows.
config.environment["MALLOC_PERTURB_"] = "165"
# A sanitizer's report must not pass for irtx's own exit status 1.
config.environment["ASAN_OPTIONS"] = "abort_on_error=1:allocator_may_return_null=1"
config.environment["UBSAN_OPTIONS"] = "abort_on_error=1:halt_on_error=1"
# Tests that limit time or memory ease the limit where this is set.
config.environment["IRTX_SANITIZED"] = "1" if b"__asan_version_mismatch_check" in (build / "irtx").read_bytes() else ""

config.substitutions.append(("%root", str(root)))
config.substitutions.append(("%build", str(build)))
config.substitutions.append(("%python", sys.executable))
