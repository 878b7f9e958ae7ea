"""Cached results are found by their arguments, and pruned."""

import time

import pytest

from gitwhy.cache import store
from gitwhy.cache.cached import cached
from gitwhy.context.opening import open_repository


@pytest.fixture
def computed(repo):
    """Calls a cached function with each argument, in a command of its own, and returns those that it computed."""
    calls = []

    @cached
    def double(repo, text: object) -> list[str]:
        calls.append(text)
        return [repr(text)] * 2

    def run(*arguments):
        calls.clear()
        for each in arguments:
            assert open_repository(lambda opened, text=each: double(opened, text), cwd=repo.path) == [repr(each)] * 2
        return calls

    return run


def test_a_result_is_computed_once_for_its_arguments(computed):
    assert computed("a", b"a", "a", {1, 2}, b"a", {2, 1}) == ["a", b"a", {1, 2}]


def test_what_has_not_been_used_for_two_weeks_is_pruned(computed, monkeypatch):
    computed("old", "used")
    start = time.time()
    for days, argument in ((10, "used"), (20, "new")):
        monkeypatch.setattr(time, "time", lambda days=days: start + days * 86_400)
        computed(argument)

    assert computed("old", "used", "new") == ["old"]


def test_past_its_size_the_oldest_half_is_pruned(computed, monkeypatch):
    computed("a", "b", "c", "d")
    with monkeypatch.context() as patch:
        patch.setattr(store, "MOST_BYTES", 0)
        computed("e")

    assert computed("a", "b", "c", "d", "e") == ["a", "b"]
