"""The installed library from Python, Java and Node."""

import io
import os
import platform
import re
import shutil
import sys
import zipfile

import chess.pgn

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


def test_a_dask_cluster_annotates_as_one_process_and_the_program_do(site, prefix, tmp_path):
    games = [
        "1. e4 e5 2. Qh5 {Early [%eval 9.99]} Nc6 (2... d6) 3. Bc4 Nf6 4. Qxf7# 1-0",
        "1. e4 e5 2. Ke3 *",
        "1. d4 -- 2. c4 e6 *",
        *(f"1. {file}3 d5 2. Nf3 c5 *" for file in "abcdegh"),
    ]
    (tmp_path / "in.pgn").write_text("".join(f'[Round "{n}"]\n\n{game}\n\n' for n, game in enumerate(games)))
    script = shutil.copy(ROOT / "bindings/python/examples/annotate_dask.py", tmp_path)
    with_status_3 = '"$@" 2>errors; test $? = 3'
    command = ("sh", "-c", with_status_3, "-", sys.executable, script, "in.pgn", "--nodes", "3000")
    alone = run(*command, cwd=tmp_path, PYTHONPATH=site)
    assert run(*command, "--workers", "2", cwd=tmp_path, PYTHONPATH=site) == alone
    assert re.findall(r"not annotated: .*?line (\d+)", (tmp_path / "errors").read_text()) == ["7"]
    program = (*command[:4], prefix / "bin/tabiya", "annotate", *command[6:])
    assert [run(*program, "--jobs", jobs, cwd=tmp_path) for jobs in "12"] == [alone, alone]
    assert re.findall(r'Round "(\d)"', alone) == list("0123456789")
    node = chess.pgn.read_game(io.StringIO(alone)).end().parent
    assert node.nags == {chess.pgn.NAG_BLUNDER} and node.eval().white().mate() == 1
    assert len(node.parent.variations) == 2 and "Early" in alone and "d6" in alone and "[%oldeval 9.99]" in alone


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
