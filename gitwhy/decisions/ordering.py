"""The order of events. Each names those that its writer knew, and a clock only orders the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from gitwhy.events.event import Event

Follows = Mapping[str, Sequence[str]]
"""For each event, the ids of those it follows."""


def follows_of(events: Sequence[Event]) -> Follows:
    """What each event follows. To follow a signed event is to follow all its copies.

    Anyone can write the same signature in other bytes, which gives another id. Such a copy must not come back as new.
    """
    copies = defaultdict(list)
    for event in events:
        copies[event.signed_text or event.id].append(event.id)
    same_as = {each: ids for ids in copies.values() for each in ids}
    return {event.id: [copy for each in event.after for copy in same_as.get(each, [each])] for event in events}


def heads(events: Sequence[Event], follows: Follows) -> list[Event]:
    """Those of `events` that no other of them follows, however indirectly."""
    followed: set[str] = set()
    pending = [earlier for event in events for earlier in follows.get(event.id, ())]
    while pending:
        if (earlier := pending.pop()) not in followed:
            followed.add(earlier)
            pending += follows.get(earlier, ())
    return [event for event in events if event.id not in followed]


def in_order(events: Iterable[Event], follows: Follows) -> list[Event]:
    """The events, each after those it follows."""
    listed = {event.id: event for event in events}
    followers: Counter[str] = Counter()
    reached, pending = set(listed), list(listed)
    while pending:
        for earlier in follows.get(pending.pop(), ()):
            followers[earlier] += 1
            if earlier not in reached:
                reached.add(earlier)
                pending.append(earlier)
    # For each event, the longest chain of listed events that come after it.
    later: Counter[str] = Counter()
    ready = [each for each in reached if not followers[each]]
    while ready:
        current = ready.pop()
        for earlier in follows.get(current, ()):
            later[earlier] = max(later[earlier], later[current] + (current in listed))
            followers[earlier] -= 1
            if not followers[earlier]:
                ready.append(earlier)
    return sorted(listed.values(), key=lambda event: (-later[event.id], event.time, event.id))
