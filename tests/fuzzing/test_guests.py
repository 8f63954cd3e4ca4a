import pytest

from tests.fuzzing import guests
from tests.fuzzing.fuzzer import TIMEOUT, fuzz


@pytest.mark.timeout(TIMEOUT)
def test_every_answer_is_as_described(world):
    faults = fuzz(guests.description(), guests.aim_at, world)
    assert not faults, "\n".join(faults)
