"""`make install`, and C and C++ programs that find it by pkg-config and by CMake."""

import platform
import shlex
import shutil

import pytest

from tools import MATE_IN_ONE, ROOT, check_cmake_project, layout, run


def pkg_config(prefix, *arguments):
    return shlex.split(run("pkg-config", *arguments, "tabiya", PKG_CONFIG_PATH=prefix / "lib/pkgconfig"))


def test_the_layout(prefix):
    (version,) = pkg_config(prefix, "--modversion")
    assert run(prefix / "bin/tabiya", "--version") == f"tabiya {version}\n"
    files = layout(prefix)
    assert files["lib/libtabiya.so"] == "libtabiya.so.1"
    assert files["lib/libtabiya.so.1"] == f"libtabiya.so.{version}"
    assert layout(prefix / "include") == layout(ROOT / "include")


@pytest.mark.parametrize("example", sorted(path.name for path in ROOT.glob("c_examples/*.c")))
def test_each_example_builds_by_pkg_config(prefix, tmp_path, example):
    shutil.copy(ROOT / "c_examples" / example, tmp_path)
    run("cc", example, *pkg_config(prefix, "--cflags", "--libs"), cwd=tmp_path)
    assert run("sh", "-c", "./a.out </dev/null", cwd=tmp_path, LD_LIBRARY_PATH=prefix / "lib")


@pytest.fixture(scope="module")
def static_program(prefix, tmp_path_factory):
    directory = tmp_path_factory.mktemp("static")
    source = shutil.copy(ROOT / "c_examples/threaded_search.c", directory)
    run("cc", "-static", source, *pkg_config(prefix, "--static", "--cflags", "--libs"), cwd=directory)
    return directory / "a.out"


def test_the_cpp_program_in_the_manual(prefix, tmp_path):
    manual = (ROOT / "docs/other-languages.md").read_text()
    (tmp_path / "app.cpp").write_text(manual.split("```cpp\n")[1].split("```")[0])
    strict = (
        "-std=c++20",
        "-Wall",
        "-Wextra",
        "-Wshadow",
        "-Wconversion",
        "-Werror",
        "-include",
        "tabiya_pgn.hpp",
        "-include",
        "tabiya_review.hpp",
    )
    run("c++", *strict, "app.cpp", *pkg_config(prefix, "--cflags", "--libs"), cwd=tmp_path)
    assert run("./a.out", cwd=tmp_path, LD_LIBRARY_PATH=prefix / "lib").endswith("\nQh4#\n")


def test_static_linking_by_pkg_config(static_program):
    assert "Best move: Ra8#" in run(static_program, MATE_IN_ONE)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86 build")
@pytest.mark.parametrize(
    ("processor", "tier"),
    [("qemu64,-pni,-popcnt,-avx", "sse2"), ("SandyBridge", "sse2"), ("Haswell", "avx2"), ("EPYC", "avx2")],
)
def test_older_processors_search_the_same_tree(prefix, static_program, processor, tier):
    emulator = ("qemu-x86_64", "-cpu", processor)
    assert f"threads with {tier}\n" in run(*emulator, static_program, MATE_IN_ONE)
    for evaluation in ("nnue", "classical"):
        bench = (prefix / "bin/tabiya", "bench", "6", "--option", f"Evaluation={evaluation}")
        assert run(*emulator, *bench).split(" nodes ")[0] == run(*bench).split(" nodes ")[0]


def test_a_staged_tree_serves_cmake_where_it_lies_and_is_uninstalled(built, tmp_path):
    stage = tmp_path / "stage"
    places = (f"DESTDIR={stage}", "PREFIX=/opt/chess", "LIBDIR=/opt/chess/lib/deeper")
    run("make", "install", f"PREBUILT={built}", *places, cwd=ROOT)
    lib = stage / "opt/chess/lib/deeper"
    assert (
        (lib / "pkgconfig/tabiya.pc")
        .read_text()
        .startswith("prefix=/opt/chess\nlibdir=${prefix}/lib/deeper\n")
    )
    check_cmake_project(tmp_path, f"-Dtabiya_DIR={lib}/cmake/tabiya")
    run("make", "uninstall", *places, cwd=ROOT)
    assert layout(stage) == {}


@pytest.mark.parametrize(
    ("wanted", "found"), [("", 1), ("1", 1), ("0.9...<2", 1), ("1.999", 0), ("2", 0), ("0.9", 0)]
)
def test_cmake_compares_versions(prefix, tmp_path, wanted, found):
    lines = [
        "cmake_minimum_required(VERSION 3.21)",
        "project(app NONE)",
        f"find_package(tabiya {wanted} QUIET)",
    ]
    (tmp_path / "CMakeLists.txt").write_text(
        "\n".join([*lines, lines[-1], 'message(STATUS "=${tabiya_FOUND}")'])
    )
    assert f"-- ={found}\n" in run("cmake", ".", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)


def test_nothing_is_installed_from_a_missing_build(tmp_path):
    error = run("make", "install", f"PREFIX={tmp_path}/prefix", f"PREBUILT={tmp_path}", cwd=ROOT, status=2)
    assert "has not been built" in error and not (tmp_path / "prefix").exists()
