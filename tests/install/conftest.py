"""Installs the build in TABIYA_BUILT, as a system package and as a wheel."""

import os
from pathlib import Path

import pytest

from tools import PIP, ROOT, run


@pytest.fixture(scope="session")
def built():
    if "TABIYA_BUILT" not in os.environ:
        pytest.fail("set TABIYA_BUILT to the directory of a build, or run `make test-install`")
    return Path(os.environ["TABIYA_BUILT"])


@pytest.fixture(scope="session")
def prefix(built, tmp_path_factory):
    prefix = tmp_path_factory.mktemp("installed") / "R&D tools"
    run("make", "install", f"PREFIX={prefix}", f"PREBUILT={built}", cwd=ROOT)
    return prefix


@pytest.fixture(scope="session")
def wheel(built, tmp_path_factory):
    wheels = tmp_path_factory.mktemp("wheels")
    run(*PIP, "wheel", "-w", wheels, ROOT / "bindings/python", TABIYA_LIBRARY=built / "libtabiya.so")
    (wheel,) = wheels.iterdir()
    return wheel


@pytest.fixture(scope="session")
def site(wheel, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    run(*PIP, "install", "--no-index", "--target", site, wheel)
    return site
