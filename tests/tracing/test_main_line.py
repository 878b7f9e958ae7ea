import random

import pytest

from gitwhy.history.main_line import merges_of


@pytest.mark.parametrize("seed", range(4))
def test_the_outermost_merge_is_the_first_on_the_main_line_to_hold_the_commit(repo, opened, seed):
    chance, parents, stream = random.Random(seed), {1: []}, ""
    for mark in range(2, 81):
        parents[mark] = chance.sample(range(max(1, mark - 6), mark), min(mark - 1, chance.choice([1, 2, 2, 3])))
    for mark, above in parents.items():
        links = "".join(f"{'merge' if index else 'from'} :{parent}\n" for index, parent in enumerate(above))
        stream += (
            f"commit refs/heads/main\nmark :{mark}\ncommitter A <a@b> {mark} +0000\ndata <<.\n{mark}\n.\n{links}\n"
        )
    repo.git("fast-import", "--quiet", "--force", stdin=stream.encode())
    oids = {int(line.split()[1]): line.split()[0] for line in repo.git("log", "--format=%H %s").split("\n")}
    reach = {}
    for mark, above in parents.items():
        reach[mark] = {mark}.union(*(reach[parent] for parent in above))
    line = sorted(map(int, repo.git("log", "--first-parent", "--format=%s").split()))

    with opened(repo) as history:
        for mark in oids:
            first = next(each for each in line if mark in reach[each])
            expected = [] if first == mark else [history.number(oids[first])]
            assert merges_of(history, history.number(oids[mark]))[-1:] == expected
