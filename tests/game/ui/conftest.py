import pytest

from tests.game.ui.one_device import KeysOnly, PadOnly
from tests.game.ui.sitting import Sitting


@pytest.fixture
def game():
    with Sitting() as sitting:
        yield sitting


@pytest.fixture
def on_pad():
    with PadOnly() as sitting:
        yield sitting


@pytest.fixture(params=[KeysOnly, PadOnly])
def no_mouse(request):
    with request.param() as sitting:
        yield sitting
