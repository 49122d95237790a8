"""What the tests of installing share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
NO_KING = "4k3/8/8/8/8/8/8/8 w - - 0 1"
PIP = (sys.executable, "-m", "pip", "--quiet")
# The calling make's own variables would reach the makes that the tests start.
HIDDEN = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "TABIYA_LIBRARY", "PYTHONPATH", "LD_LIBRARY_PATH")


def run(*command, cwd=None, status=0, **variables):
    """The output of a command that must end with this status: stdout, or after a failure stderr."""
    environment = {name: value for name, value in os.environ.items() if name not in HIDDEN}
    environment |= {name: str(value) for name, value in variables.items()}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=900, check=False
    )
    assert done.returncode == status, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stderr if status else done.stdout


def check_cmake_project(directory, *definitions):
    """Builds a copy of the C++ example, and runs it linked both ways."""
    source, build = shutil.copytree(ROOT / "bindings/cpp", directory / "source"), directory / "build"
    run("cmake", "-S", source, "-B", build, *definitions)
    run("cmake", "--build", build)
    for name, is_shared in [("two_engines", True), ("two_engines_static", False)]:
        assert "mate 1  1. Ra8#" in run(build / name, MATE_IN_ONE)
        assert ("[libtabiya.so.1]" in run("readelf", "--dynamic", build / name)) == is_shared


def symbols(*arguments):
    return {name for name in run("nm", "--just-symbols", *arguments).split() if not name.endswith(".o:")}


def check_archive(archive, shared_library):
    """The archive defines the functions of the shared library, and nothing else."""
    defined = symbols("--extern-only", "--defined-only", archive)
    assert defined == symbols("--dynamic", "--defined-only", shared_library)
    assert "tabiya_engine_new" in defined and all(name.startswith("tabiya_") for name in defined)
    assert not [name for name in symbols("--undefined-only", archive) if "tabiya" in name or "rust" in name]


def check_python_package(site):
    code = f"import tabiya; print(tabiya.Engine().play({MATE_IN_ONE!r}, depth=1), tabiya._load.library._name)"
    assert run(sys.executable, "-c", code, cwd=site) == f"a1a8 {site}/tabiya/libtabiya.so\n"
    assert (site / "tabiya/py.typed").exists()


def layout(prefix):
    """Each file below a directory, with what it points to if it is a link."""
    files = [path for path in prefix.rglob("*") if not path.is_dir()]
    return {str(path.relative_to(prefix)): os.readlink(path) if path.is_symlink() else None for path in files}
