import pytest
from server.clients import open_sockets
from serving import Server

QUICK = ("--bot-delay", 0, "--no-rate-limits", "--metrics")


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), *QUICK, "--unload-after", 0.2) as server:
        yield server


@pytest.fixture
def server(_shared_server):
    """One server for all the tests that leave it running, since a start takes a second."""
    old = len(_shared_server.log())
    yield _shared_server
    assert "Traceback" not in _shared_server.log()[old:]


@pytest.fixture
def own_server(tmp_path):
    """A server for a test that kills or harms it."""
    with Server(tmp_path, *QUICK) as server:
        yield server
    assert "Traceback" not in server.log()


@pytest.fixture(autouse=True)
def _close_sockets():
    with open_sockets:
        yield
