import random

import pytest
from room.clients import Server


@pytest.fixture
def server():
    random.seed(1)  # The clients' own choices.
    return Server()
