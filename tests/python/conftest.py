"""Starts the program that TABIYA_BIN names, under python-chess."""

import logging
import os

import chess.engine
import pytest

# Only a hang takes this long.
PATIENCE_SECONDS = 120


def serve(popen, caplog):
    program = os.environ.get("TABIYA_BIN")
    if not program:
        pytest.fail("set TABIYA_BIN to the path of the tabiya program")
    with popen(program, timeout=PATIENCE_SECONDS) as engine:
        yield engine
        engine.quit()
        assert engine.returncode.result(PATIENCE_SECONDS) == 0
    complaints = [
        record.getMessage()
        for record in caplog.get_records("call")
        if record.levelno >= logging.WARNING
    ]
    # python-chess ends an analysis with ".", and then does not know the answer to it.
    assert [text for text in complaints if "stat01:" not in text] == []


@pytest.fixture
def uci(caplog):
    yield from serve(chess.engine.SimpleEngine.popen_uci, caplog)


@pytest.fixture
def cecp(caplog):
    yield from serve(chess.engine.SimpleEngine.popen_xboard, caplog)


@pytest.fixture(params=["uci", "cecp"])
def engine(request):
    """The engine behind each protocol in turn."""
    return request.getfixturevalue(request.param)
