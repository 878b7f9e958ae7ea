import pytest

from gitwhy.git.forges import forge_of
from gitwhy.reasons.references.ranking import references_in
from tests.reasons.asking import row_of

GITHUB = forge_of({"origin": "git@github.com:psf/requests.git"})


@pytest.mark.parametrize(
    ("text", "name", "url"),
    [
        ("(#4718)", "#4718", "https://github.com/psf/requests/issues/4718"),
        ("GH-12", "#12", "https://github.com/psf/requests/issues/12"),
        ("issue 12", "#12", "https://github.com/psf/requests/issues/12"),
        ("urllib3/urllib3#12", "urllib3/urllib3#12", "https://github.com/urllib3/urllib3/issues/12"),
        ("https://github.com/psf/requests/pull/12#issuecomment-9", "#12", "https://github.com/psf/requests/pull/12"),
        ("https://gitlab.com/a/b/c/-/merge_requests/3", "a/b/c!3", "https://gitlab.com/a/b/c/-/merge_requests/3"),
        ("https://bugs.python.org/issue123.", "bugs.python.org/issue123", "https://bugs.python.org/issue123"),
        (
            "https://nvd.nist.gov/vuln/CVE-2018-18074",
            "CVE-2018-18074",
            "https://www.cve.org/CVERecord?id=CVE-2018-18074",
        ),
        ("GHSA-j8r2-6x86-q33q", "GHSA-j8r2-6x86-q33q", "https://github.com/advisories/GHSA-j8r2-6x86-q33q"),
        ("[NET-7]", "NET-7", None),
        ("KAFKA-1234", "KAFKA-1234", None),
        ("https://jira.example.com/browse/NET-7", "NET-7", "https://jira.example.com/browse/NET-7"),
    ],
)
def test_each_form_of_reference_is_read(text, name, url):
    assert references_in(f"Floor the delay {text}", GITHUB) == [(name, url)]


@pytest.mark.parametrize(
    "text",
    [
        "UTF-8: decode it, with SHA-256, ISO-8859-1 and RFC-7235",
        "Use PKCS#11, &#123;, C#7 and colour #00ff00 or #1a2b3c",
        "Link https://example.com/manual#12 and step #2",
        "Crash\n\n#1 0x7f03 in main\n\n```\n#2 frame\n```\n<!-- Fixes #123 -->",
        "Make x!=3 hold for a V-8 engine",
    ],
)
def test_what_only_looks_like_a_reference_is_none(text):
    assert references_in(text, GITHUB) == []


def test_an_advisory_leads_then_what_is_closed_then_the_subjects_number():
    message = "Strip it (#4718)\n\nAs in #12 and #4718. This is CVE-2018-18074.\n\nFixes #4716"

    assert [each.id for each in references_in(message, None)] == ["CVE-2018-18074", "#4716", "#4718", "#12"]


@pytest.mark.parametrize(
    ("address", "text", "url"),
    [
        ("https://ann:s3cr@t/x@github.com/a/b.git", "#1", "https://github.com/a/b/issues/1"),
        ("https://ghp_s3cret@github.com/a/b/", "#1", "https://github.com/a/b/issues/1"),
        ("ssh://git@ssh.github.com:443/a/b.git", "#1", "https://github.com/a/b/issues/1"),
        ("git@github.com-work:a/b.js.git", "#1", "https://github.com/a/b.js/issues/1"),
        ("git@gitlab.example.com:a/b/c.git", "!34", "https://gitlab.example.com/a/b/c/-/merge_requests/34"),
        ("https://gitlab.example.com:8443/a/b", "#1", "https://gitlab.example.com:8443/a/b/-/issues/1"),
        ("git@bitbucket.org:a/b.git", "(pull request #9)", "https://bitbucket.org/a/b/pull-requests/9"),
        ("https://github.com/a/b?token=s3cret", "#1", None),
        ("https://ann:s3cret@git.example.com/a/b", "#1", None),
        ("/srv/github.com/a/b", "#1", None),
    ],
)
def test_a_remote_tells_the_link_and_never_its_login(repo, address, text, url):
    repo.git("remote", "add", "origin", address)
    commit = repo.commit(message=f"Floor the delay {text}")

    assert [each["url"] for each in repo.why(commit)["commit"]["references"]] == [url]


def test_links_follow_the_remotes_of_today_and_prefer_upstream(repo):
    commit = repo.commit(message="Floor the delay (#1)")
    assert row_of(repo, commit)["references"] == [{"id": "#1", "url": None}]

    repo.git("remote", "add", "origin", "git@github.com:ann/net.git")
    repo.git("remote", "add", "upstream", "git@github.com:acme/net.git")

    assert row_of(repo, commit)["references"] == [{"id": "#1", "url": "https://github.com/acme/net/issues/1"}]
