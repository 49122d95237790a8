"""The installed library from Python, Java and Node."""

import os
import platform
import shutil
import sys
import zipfile

from tools import MATE_IN_ONE, NO_KING, ROOT, check_python_package, run


def test_the_wheel_is_tagged_and_needs_nothing(wheel):
    assert wheel.name.endswith(f"-py3-none-linux_{platform.machine()}.whl")
    with zipfile.ZipFile(wheel) as archive:
        files = {name.split("/")[-1]: name for name in archive.namelist()}
        assert b"Requires-Dist" not in archive.read(files["METADATA"])
        assert {"LICENSE-MIT", "LICENSE-APACHE"} <= files.keys()


def test_the_installed_wheel_passes_the_tests_of_the_package(site):
    check_python_package(site)
    run(sys.executable, "-m", "pytest", ROOT / "tests/python/test_package.py", cwd=site, PYTHONPATH=site)


def test_the_types_reach_a_user(site, tmp_path):
    (tmp_path / "app.py").write_text("""
import chess, tabiya
board, engine = chess.Board(), tabiya.Engine(Threads=2)
board.push_uci(engine.play(board, depth=3, root_moves=board.legal_moves))
engine.play(board, dept=3)  # type: ignore[call-arg]
engine.play(3)  # type: ignore[arg-type]
""")
    run(sys.executable, "-m", "mypy", "--strict", "app.py", cwd=tmp_path, PYTHONPATH=site)


def check_example(*command, **settings):
    output = run(*command, MATE_IN_ONE, **settings)
    assert output.endswith("Best move: Ra8#\n")
    assert "White has no king" in run(*command, NO_KING, status=1, **settings)
    return output


def test_java(prefix, tmp_path):
    jna = os.environ.get("JNA_JAR", "/usr/share/java/jna.jar")
    shutil.copy(ROOT / "bindings/java/BestMove.java", tmp_path)
    output = check_example(
        "java", "-cp", jna, f"-Djna.library.path={prefix}/lib", "BestMove.java", cwd=tmp_path
    )
    assert "So far: Ra8#\n" in output


def test_node(prefix, tmp_path):
    project = shutil.copytree(ROOT / "bindings/node", tmp_path / "project")
    run("npm", "install", "--ignore-scripts", "--no-audit", cwd=project)
    check_example("node", "best-move.mjs", cwd=project, TABIYA_LIBRARY=prefix / "lib/libtabiya.so")
