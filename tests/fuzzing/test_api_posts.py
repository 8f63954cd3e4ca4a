import pytest

from tests.fuzzing import api
from tests.fuzzing.fuzzer import TIMEOUT, fuzz


@pytest.mark.timeout(TIMEOUT)
def test_every_answer_is_as_described(world):
    faults = fuzz(api.description(api.POSTS), api.aim_at, world)
    assert not faults, "\n".join(faults)
