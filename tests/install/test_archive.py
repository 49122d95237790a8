"""The static library shares a program with the C library and with other Rust code."""

import pytest

from tools import ROOT, check_archive, run

OTHER_LIBRARY = """
#[unsafe(no_mangle)]
pub extern "C" fn other_catches_its_panic() -> i32 {
    std::panic::set_hook(Box::new(|_| {}));
    std::panic::catch_unwind(|| panic!("its own")).is_err().into()
}
"""
HOST = """
#include "tabiya.h"
int other_catches_its_panic(void);
int main(void) {
  tabiya_engine *engine;
  if (tabiya_engine_new(&engine) != TABIYA_OK || !other_catches_its_panic()) return 1;
  tabiya_engine_free(engine);
  return 0;
}
"""


def test_the_installed_archive_defines_only_the_interface(prefix):
    check_archive(prefix / "lib/libtabiya.a", prefix / "lib/libtabiya.so")


def test_the_host_keeps_its_own_mathematics(prefix, tmp_path):
    source, archive = ROOT / "tests/host/mathematics.c", prefix / "lib/libtabiya.a"
    run("cc", f"-I{prefix}/include", source, archive, "-pthread", "-ldl", "-lm", cwd=tmp_path)
    assert run("./a.out", cwd=tmp_path) == ""


@pytest.mark.parametrize("lto", ["fat", "off"])
def test_a_second_rust_library_links_in_either_order(prefix, tmp_path, lto):
    (tmp_path / "other.rs").write_text(OTHER_LIBRARY)
    (tmp_path / "host.c").write_text(HOST)
    run("rustc", "--edition=2024", "--crate-type=staticlib", "-O", f"-Clto={lto}", "other.rs", cwd=tmp_path)
    archives = [prefix / "lib/libtabiya.a", "libother.a"]
    for order in (archives, reversed(archives)):
        run("cc", f"-I{prefix}/include", "host.c", *order, "-pthread", "-ldl", "-lm", cwd=tmp_path)
        assert run("./a.out", cwd=tmp_path) == ""


@pytest.mark.parametrize("tools", [{}, {"LD": "false"}], ids=["the system's tools", "Rust's tools"])
def test_make_static_gives_the_same_interface(built, tmp_path, tools):
    (tmp_path / "libtabiya.a").symlink_to(built / "libtabiya.a")
    run("make", "static", f"PREBUILT={tmp_path}", cwd=ROOT, **tools)
    check_archive(tmp_path / "static/libtabiya.a", built / "libtabiya.so")
