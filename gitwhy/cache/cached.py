"""The one way to cache: decorate a function whose result depends only on its arguments.

The key is derived from the function's name and its arguments. An argument is plain data, bytes, a set, or an object
with a `cache_key`, such as a `History`, which stands for its tip. The first argument also leads to the cache: it is
the `Repository`, or something that has one. The return annotation says how to read the stored JSON back.

A call that has to compute raises `OutOfTimeError` once the deadline has passed. So a cached function must never catch
that error and return half a result.
"""

import functools
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, get_args

from gitwhy.cache import codec
from gitwhy.cache.store import Cache


class HasCache(Protocol):
    """The first argument of a cached function."""

    @property
    def cache(self) -> Cache:
        """The cache of its repository."""


Owner = TypeVar("Owner", bound=HasCache)
Item = TypeVar("Item", bound=Hashable)
Result = TypeVar("Result")
Rest = ParamSpec("Rest")


def cached(function: Callable[Concatenate[Owner, Rest], Result]) -> Callable[Concatenate[Owner, Rest], Result]:
    """Keeps a function's results between commands."""
    kind: type[Result] = function.__annotations__["return"]

    @functools.wraps(function)
    def call(owner: Owner, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        cache, key = owner.cache, _key(function, owner, args, kwargs)
        if found := cache.get([key]):
            return codec.load(kind, found[key])
        cache.deadline.check()
        result = function(owner, *args, **kwargs)
        cache.put(key, codec.dump(result))
        return result

    return call


def cached_each(
    progress: str | None,
) -> Callable[
    [Callable[Concatenate[Owner, list[Item], Rest], Iterator[tuple[Item, Result]]]],
    Callable[Concatenate[Owner, Iterable[Item], Rest], dict[Item, Result]],
]:
    """Keeps a result for each of many items, for work that is quicker in bulk, such as reading blobs.

    The function gets the items that have no stored result, and yields `(item, result)` for each. It may skip an item,
    which is then asked for again next time. Callers get a dict in the order of their items. What was finished is kept
    when time runs out. `progress` is what a terminal shows meanwhile, or None for a step of some longer work.
    """

    def decorate(function: Any) -> Any:
        kind = get_args(get_args(function.__annotations__["return"])[0])[1]

        @functools.wraps(function)
        def call(owner: HasCache, items: Iterable[Hashable], /, *args: object, **kwargs: object) -> dict[Hashable, Any]:
            cache, shared = owner.cache, _key(function, owner, args, kwargs)
            keys = {item: codec.digest((shared, item)) for item in items}
            stored = cache.get(keys.values())
            results = {item: codec.load(kind, stored[key]) for item, key in keys.items() if key in stored}
            if missing := [item for item in keys if item not in results]:
                cache.deadline.check()
                for done, (item, result) in enumerate(function(owner, missing, *args, **kwargs), 1):
                    results[item] = result
                    cache.put(keys[item], codec.dump(result))
                    if done < len(missing):
                        if progress:
                            cache.deadline.report(progress, done, len(missing))
                        cache.deadline.check()
            return {item: results[item] for item in keys if item in results}

        return call

    return decorate


def _key(function: Callable[..., object], *arguments: object) -> str:
    return codec.digest((function.__module__, function.__qualname__, arguments))
