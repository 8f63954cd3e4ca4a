"""The collector's setting is the whole process's, so it must always come back."""

import gc
from contextlib import ExitStack

import pytest

from media_jobs.common.garbage import seldom_collecting


def test_it_is_restored_after_an_error():
    usual = gc.get_threshold()
    with pytest.raises(KeyError), seldom_collecting():
        raise KeyError
    assert gc.get_threshold() == usual


def test_it_is_restored_when_blocks_overlap_as_on_two_threads():
    usual, first, second = gc.get_threshold(), ExitStack(), ExitStack()
    first.enter_context(seldom_collecting())
    second.enter_context(seldom_collecting())
    assert gc.get_threshold() > usual
    first.close()
    second.close()
    assert gc.get_threshold() == usual
