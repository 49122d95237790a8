"""Puts the shared library into a wheel, and the Rust source into an sdist.

TABIYA_LIBRARY names a library that is already built, TABIYA_CARGO_PROFILE a profile other than release,
and TABIYA_WHEEL_PLATFORM the wheel's platform tag. Cargo's own variables apply as usual.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CRATE_IN_SDIST = "crate"
LIBRARY_NAMES = {".so": "libtabiya.so", ".dylib": "libtabiya.dylib", ".dll": "tabiya.dll"}


def cargo(crate: Path, *arguments: str) -> list[str]:
    program = shutil.which(os.environ.get("CARGO", "cargo"))
    if program is None:
        sys.exit("Tabiya is built with cargo, which was not found. Install Rust, or set TABIYA_LIBRARY.")
    done = subprocess.run(
        [program, *arguments], cwd=crate, stdout=subprocess.PIPE, encoding="utf-8", check=False
    )
    if done.returncode != 0:
        sys.exit(f"`cargo {arguments[0]}` failed in {crate}")
    return done.stdout.splitlines()


def build_library(crate: Path) -> Path:
    profile = os.environ.get("TABIYA_CARGO_PROFILE") or "release"
    arguments = ["--locked", "--lib", "--profile", profile, "--message-format=json-render-diagnostics"]
    for message in map(json.loads, cargo(crate, "build", *arguments)):
        for path in map(Path, message.get("filenames", [])):
            if path.name in LIBRARY_NAMES.values():
                return path
    sys.exit("cargo built no shared library for this target")


def given_library() -> Path | None:
    given = os.environ.get("TABIYA_LIBRARY")
    if given and not (os.path.isabs(given) and os.path.isfile(given)):
        sys.exit(f"TABIYA_LIBRARY must be the absolute path of a file, and is {given!r}")
    return Path(given) if given else None


def platform_tag() -> str:
    if sys.platform == "darwin":
        # The interpreter may be universal, but the library is for one processor.
        version = os.environ.get("MACOSX_DEPLOYMENT_TARGET", "11").split(".")[0]
        native = f"macosx_{max(int(version), 11)}_0_{platform.machine()}"
    else:
        native = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    return os.environ.get("TABIYA_WHEEL_PLATFORM") or native


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        crate = root / CRATE_IN_SDIST if (root / CRATE_IN_SDIST).is_dir() else root.parent.parent
        included = build_data["force_include"]
        if self.target_name == "sdist":
            for name in cargo(crate, "package", "--list", "--allow-dirty"):
                # Cargo also lists files that it would generate.
                if (crate / name).is_file():
                    included[str(crate / name)] = f"{CRATE_IN_SDIST}/{name}"
            return

        library = given_library() or build_library(crate)
        name = LIBRARY_NAMES.get(library.suffix, "libtabiya.so")
        if version == "editable":
            shutil.copy(library, root / "src" / "tabiya" / name)
        else:
            included[str(library)] = f"tabiya/{name}"
        for licence in crate.glob("LICENSE-*"):
            included[str(licence)] = f"tabiya-{self.metadata.version}.dist-info/licenses/{licence.name}"
        # ctypes needs no particular Python, but the library needs its platform.
        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag()}")
