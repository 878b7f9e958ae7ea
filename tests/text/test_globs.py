from hypothesis import given, settings
from hypothesis import strategies as st

from gitwhy.text.filenames import within
from gitwhy.text.globs import escaped, expand_braces, fixed_folder, matches

NAMES = st.sampled_from(["a", "b", "ab", "a.py"])
PARTS = NAMES | st.sampled_from(["*", "**", "*.py", "a*", "?", "[ab]", "[!a]"])
PATTERNS = st.builds(
    lambda lead, parts, tail: lead + "/".join(parts) + tail,
    st.sampled_from(["", "/"]),
    st.lists(PARTS, min_size=1, max_size=3),
    st.sampled_from(["", "/"]),
)


@settings(max_examples=150)
@given(pattern=PATTERNS, paths=st.lists(st.lists(NAMES, min_size=1, max_size=4).map("/".join), min_size=8, max_size=8))
def test_a_pattern_matches_what_git_would_ignore(repo, pattern, paths):
    repo.write({".gitignore": pattern + "\n"})

    ignored = repo.git("check-ignore", "--no-index", "--stdin", stdin="\n".join(paths).encode(), check=False).split()

    assert [path for path in paths if matches(pattern, path)] == ignored
    assert all(within(path, fixed_folder(pattern)) for path in ignored)


def test_braces_nest():
    assert set(expand_braces("src/{a,b{1,2}}.py")) == {"src/a.py", "src/b1.py", "src/b2.py"}


def test_a_pattern_built_to_backtrack_is_answered():
    assert not matches("**/" * 40 + "*a" * 100 + "b", "/".join(["a" * 200] * 40))


def test_braces_are_expanded_in_order():
    assert list(expand_braces("{a,b}/*.{c, h}")) == ["a/*.c", "a/*.h", "b/*.c", "b/*.h"]
    assert list(expand_braces("{a}")) == ["{a}"]


def test_an_escaped_path_matches_only_itself():
    assert matches(escaped("app/[id]/*.ts"), "app/[id]/*.ts")
    assert not matches(escaped("app/[id]/*.ts"), "app/i/a.ts")


def test_a_class_can_be_negated_as_git_allows():
    assert [name for name in ("a.c", "b.c") if matches("[^a].c", name)] == ["b.c"]


def test_the_fixed_folder_ends_at_the_first_wildcard():
    assert [fixed_folder(each) for each in ("src/a/*.py", "*.py", "a.py", "../a/b")] == ["src/a", "", "", ""]
