"""Builds from a git URL and from source packages. Only the plumbing is under test, so nothing is optimised."""

import os
import sys
import tarfile

import pytest

from tools import PIP, ROOT, check_archive, check_cmake_project, check_python_package, layout, run

URL = ROOT.as_uri()


@pytest.fixture(autouse=True)
def quick_builds(monkeypatch):
    monkeypatch.setenv("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
    monkeypatch.setenv("CARGO_INCREMENTAL", "0")
    monkeypatch.setenv("TABIYA_CARGO_PROFILE", "dev")


@pytest.fixture
def commit():
    return run("git", "rev-parse", "HEAD", cwd=ROOT).strip()


def test_cmake_fetches_it(tmp_path, commit):
    definitions = [f"-DTABIYA_GIT_URL={URL}", f"-DTABIYA_GIT_TAG={commit}", "-DTABIYA_CARGO_PROFILE=dev"]
    check_cmake_project(tmp_path, *definitions)
    staged = tmp_path / "build/_deps/tabiya-build/lib"
    check_archive(staged / "libtabiya.a", staged / "libtabiya.so.1")


def test_cmake_installs_what_make_does(tmp_path):
    by_make, by_cmake, build = tmp_path / "make", tmp_path / "cmake", tmp_path / "cmake-build"
    run("make", "install", f"PREFIX={by_make}", "PROFILE=dev", cwd=ROOT)
    run("cmake", "-S", ROOT, "-B", build, "-DTABIYA_CARGO_PROFILE=dev", "-DCMAKE_INSTALL_LIBDIR=lib")
    run("cmake", "--build", build)
    run("cmake", "--install", build, "--prefix", by_cmake)
    assert layout(by_cmake) == layout(by_make)
    manifest = (build / "install_manifest.txt").read_text().splitlines()
    assert sorted(manifest) == sorted(str(by_cmake / name) for name in layout(by_cmake))
    check_archive(by_cmake / "lib/libtabiya.a", by_cmake / "lib/libtabiya.so")
    include = run("pkg-config", "--variable=includedir", by_cmake / "lib/pkgconfig/tabiya.pc")
    assert os.path.samefile(include.strip(), by_cmake / "include")
    check_cmake_project(tmp_path, f"-DCMAKE_PREFIX_PATH={by_cmake}")


def test_cargo_packages_it():
    # It unpacks the package and builds that.
    run("cargo", "package", "--locked", "--allow-dirty", cwd=ROOT)


def test_cargo_installs_it_from_git(tmp_path, commit):
    run(
        "cargo",
        "install",
        "--locked",
        "--debug",
        "--git",
        URL,
        "--rev",
        commit,
        "--root",
        tmp_path,
        "tabiya",
        cwd=tmp_path,
    )
    assert os.listdir(tmp_path / "bin") == ["tabiya"]
    assert run(tmp_path / "bin/tabiya", "bench", "1").endswith(" nps\n")


def test_pip_installs_it_from_git(tmp_path, commit):
    run(*PIP, "install", "--target", tmp_path, f"git+{URL}@{commit}#subdirectory=bindings/python")
    check_python_package(tmp_path)


def test_pip_installs_it_from_an_sdist(tmp_path):
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, ROOT / "bindings/python")
    (sdist,) = tmp_path.iterdir()
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if name.endswith(".so") or "/target/" in name]
    run(*PIP, "install", "--target", tmp_path / "site", sdist)
    check_python_package(tmp_path / "site")
