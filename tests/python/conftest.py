import runpy
import signal
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def ctrl_c():
    """A shell's background job ignores SIGINT, and so do its children, unless it has a handler."""
    if sys.platform == "win32":
        pytest.skip("Windows sends Ctrl-C to a whole console")
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield signal.SIGINT
    signal.signal(signal.SIGINT, inherited)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def example():
    return lambda name, **how: runpy.run_path(str(ROOT / "examples/python" / f"{name}.py"), **how)
