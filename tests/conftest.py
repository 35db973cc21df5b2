"""Fixtures for the whole suite."""

import socket
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of measuring data. It belongs to other people, so it lies beside the checkout, or nowhere."""
    if not (SHARED / "score").is_dir():
        pytest.skip("needs the measuring data in ../shared")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def no_network(tmp_path_factory):
    """Unless a test starts a server, Crossref is a port of ours that refuses, and the cache is a scratch folder."""
    with socket.socket() as closed, pytest.MonkeyPatch.context() as patch:
        closed.bind(("127.0.0.1", 0))
        patch.setenv("CVFORMAT_CROSSREF_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        patch.setenv("CVFORMAT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("no_proxy", "127.0.0.1")
        yield
