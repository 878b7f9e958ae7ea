"""Words that people who write about software use for one another."""

from functools import cache

from gitwhy.text.words import terms

_KINDRED = """
crash segfault panic abort
slow slowdown performance perf speed fast faster
remove delete drop erase wipe purge
directory folder dir
option flag setting switch
argument parameter arg param
error failure fail
config configuration
documentation docs doc manual
empty blank
hang freeze stall deadlock stuck
limit maximum max cap
minimum min
start startup begin launch
stop halt terminate exit quit cancel kill
wrong incorrect invalid bad
skip ignore omit
allow permit let
prevent avoid
show display print
check verify validate
dependency dep library lib package
executable binary
certificate cert
authentication auth login
database db
environment env
repository repo
initialize init initialise
function func method
message msg
memory mem
temporary temp tmp
synchronize sync
regex regexp
duplicate twice double
large big huge
old legacy stale outdated
upgrade update bump
build compile
warning warn
plugin module extension
concurrent parallel simultaneous
email mail
job task
machine server host instance node vm
secret password credential
expire ttl lifetime
notification event alert
reply response
count counter number
licence license
expose export
save store persist serialize
version release
hide mask
"""


def kin_of(term: str) -> frozenset[str]:
    """Returns the other terms that may stand for a term, as `dir` and `folder` do for `directory`."""
    return _kindred().get(term, frozenset())


@cache
def _kindred() -> dict[str, frozenset[str]]:
    groups = (frozenset(terms(line)) for line in _KINDRED.splitlines())
    return {term: group - {term} for group in groups for term in group}
