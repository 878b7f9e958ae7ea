from hypothesis import given
from hypothesis import strategies as st

from gitwhy.git.hunks import compare_lines, line_before, squeeze

LINES = st.lists(st.sampled_from([b"a\n", b"a b\n", b"ab\n", b"b\n", b"ba\n", b"\n", b"\0\n"]), max_size=9)


@given(LINES, LINES)
def test_hunks_lead_from_the_old_lines_to_the_new_ones(old, new):
    found, spaced = compare_lines(b"".join(old), b"".join(new))

    patched = list(old)
    for hunk in reversed(found):
        patched[hunk.old.start : hunk.old.stop] = new[hunk.new.start : hunk.new.stop]
    assert list(map(squeeze, patched)) == list(map(squeeze, new))
    for line, text in enumerate(new):
        was = line_before(found, line)
        assert was is None or squeeze(old[was]) == squeeze(text)
        assert any(line in hunk.new for hunk in spaced) == (was is not None and old[was] != text)
