import shutil

import pytest

from gitwhy.git.forges import forge_of
from gitwhy.reasons.references.ranking import ranked_mentions, references_from
from tests.reasons.asking import row_of
from tests.support import Repo

GITHUB = forge_of({"origin": "git@github.com:psf/requests.git"})
OTHER = "https://github.com/other/netlib/issues/812"


def references_in(message, forge):
    own, in_passing = ranked_mentions(message)
    return references_from([*own, *in_passing], forge)


def links_of(repo, commit):
    return {each["id"]: each["url"] for each in repo.why(commit)["commit"]["references"]}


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
        ("git@ssh.gitlab.example.com:a/b.git", "#1", "https://gitlab.example.com/a/b/-/issues/1"),
        ("ssh+git://git@github.com/a/b", "#1", "https://github.com/a/b/issues/1"),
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


@pytest.mark.parametrize(
    "link",
    [
        f"[#812]({OTHER})",
        f'[issue #812](<{OTHER}> "Slow start")',
        f"[[GH-812]({OTHER})]",
        f"[#812][1].\n\n[1]: {OTHER}",
        f"[#812].\n\n[#812]: {OTHER}",
        f'<a href="{OTHER}">#812</a>',
        f"<A class='x'\nhref='{OTHER}' rel='nofollow'><code>#812</code></A>",
        f"`#812 <{OTHER}>`_",
        f"{OTHER}[#812]",
        f"#812 ({OTHER})",
        f"#812: {OTHER}",
        f"[#812]( {OTHER} )",
        f"[#812|{OTHER}]",
        f"<{OTHER}|#812>",
    ],
)
def test_a_number_in_a_links_words_is_what_the_link_leads_to(link):
    assert references_in(f"Bump netlib\n\nIt has the fix for {link}", GITHUB) == [("other/netlib#812", OTHER)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"As [#812]({OTHER}) did. Fixes #812", ["#812", "other/netlib#812"]),
        ("[#5](https://redirect.github.com/psf/requests/pull/5) and #5", ["#5"]),
        ("[#5](../../issues/5)", ["#5"]),
        ("[#5](https://gitlab.com/psf/requests/-/issues/5)", ["psf/requests#5"]),
        ("[#5](https://redmine.example.com/t/5)", ["redmine.example.com/t/5"]),
        ("[Fix the crash (#5)](https://github.com/other/netlib/commit/abcdef0)", []),
        ("[CVE-2018-18074](https://example.com/blog)", ["CVE-2018-18074"]),
        (f'<details><li>Fix #7 (<a href="{OTHER}">#812</a>)</li></details>\nFor #5', ["#5", "other/netlib#812"]),
        ("Both #1/#2, from fix/#3-floor, as a.html#4 and https://example.com/a/#5 say", ["#1", "#2", "#3"]),
    ],
)
def test_a_link_takes_away_no_number_of_our_own_and_adds_none(text, names):
    assert [each.id for each in references_in(f"Bump netlib\n\n{text}", GITHUB)] == names


def test_a_changelogs_link_to_another_project_is_neither_our_number_nor_our_entry(repo):
    repo.git("remote", "add", "origin", "git@github.com:acme/net.git")
    entry = f"- Retries now wait, because the gateway bans quick ones ([#812]({OTHER})).\n"
    logged = repo.commit({"CHANGELOG.md": f"# Changelog\n\n## 1.1\n\n{entry}", "a.py": "wait = 7\n"}, "Wait to retry")
    unrelated = repo.commit({"b.py": "x = 1\n"}, "Add a limit (#812)")

    assert links_of(repo, logged) == {"other/netlib#812": OTHER}
    assert repo.why(unrelated)["commit"].get("came_with", []) == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Darken the hint from #999 to #333", []),
        ("Darken the hint, #123 -> #ccc", []),
        ("Change the link colour from #123456 to #654321 (#812)", ["#812"]),
        ("Use background: #369 and a solid #147 border", []),
        ("Move the talk from #123 to #456", ["#123", "#456"]),
        ("Restore the colour output that #333 broke", ["#333"]),
    ],
)
def test_the_words_around_a_number_can_show_that_it_is_a_colour(text, names):
    assert [each.id for each in references_in(text, GITHUB)] == names


@pytest.mark.parametrize(
    ("path", "line", "is_colour"),
    [
        ("site.css", "a { border-top: 1px solid #369; }", True),
        ("theme.scss", "$muted: #369;", True),
        ("theme.json", '{"muted": "#369"}', True),
        ("Hint.tsx", 'const muted = "#369";', True),
        ("site.css", "a { color: red; } /* was wrong, see #369 */", False),
        ("hint.test.js", "it('keeps the border, as in #369', check);", False),
    ],
)
def test_a_number_is_a_colour_if_the_commit_changes_that_colour(repo, path, line, is_colour):
    commit = repo.commit({path: f"{line}\n"}, "Make hints readable (#812)\n\nThey follow #369 now.")

    assert list(links_of(repo, commit)) == (["#812"] if is_colour else ["#812", "#369"])


@pytest.mark.parametrize(
    ("key", "url"),
    [
        ("Reviewed-on", "https://go-review.googlesource.com/c/go/+/12345"),
        ("Differential Revision", "https://reviews.llvm.org/D12345"),
        ("Link", "https://lore.kernel.org/r/20240101.1-1-ann@example.com"),
        ("Closes", "https://lore.kernel.org/all/ZZ1@example.com/"),
    ],
)
def test_the_address_in_a_trailer_is_shown(repo, key, url):
    message = f"Floor the delay\n\nChange-Id: I12ab\r\n{key}: {url}\r\nReviewed-by: Bob <bob@example.com>"
    commit = repo.commit({"a.py": "delay = max(wait, 7)\n"}, message, "--cleanup=verbatim")

    assert list(links_of(repo, commit).values()) == [url]
    assert url in repo.run("a.py:1").out


@pytest.mark.parametrize(
    ("trailer", "is_shown"),
    [
        ("Review URL: {} .", True),
        ("Reviewed-on:\t{}", True),
        ("Differential Revision: [D7]({})", True),
        ("Differential Revision:\n{}", True),
        ("Merge-request: <{}>", True),
        ("Copied from: {}", False),
    ],
)
def test_a_trailer_is_read_as_each_review_tool_writes_it(trailer, is_shown):
    url = "https://review.example.com/D7"

    assert [each.url for each in references_in(f"Floor it\n\n{trailer.format(url)}", GITHUB)] == [url] * is_shown


def test_a_review_comes_before_what_is_named_in_passing_and_a_pull_request_keeps_its_number():
    message = "Floor it\n\nAs in #12.\n\nReviewed-on: https://review.example.com/7\n"
    message += "PR-URL: https://github.com/psf/requests/pull/9"

    assert [each.id for each in references_in(message, GITHUB)] == ["review.example.com/7", "#12", "#9"]


LINKS = r"""[links]
'(PAY|OPS)-\d+' = "https://jira.example.com/browse/{id}"
'zd#\d+' = "https://help.example.com/find?q={id}"
'#\d+' = "http://redmine.example.com/issues/{number}"
'x*' = "https://example.com/{id}"
"""


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("as PAY-7 asks", {"PAY-7": "https://jira.example.com/browse/PAY-7"}),
        ("for {PAY-7}", {"PAY-7": "https://jira.example.com/browse/PAY-7"}),
        ("修复OPS-12的问题", {"OPS-12": "https://jira.example.com/browse/OPS-12"}),
        ("for zd#44", {"zd#44": "https://help.example.com/find?q=zd%2344"}),
        ("for #5", {"#5": "http://redmine.example.com/issues/5"}),
        ("for other/netlib#812", {"other/netlib#812": OTHER}),
        ("https://old.example.com/browse/PAY-7", {"PAY-7": "https://old.example.com/browse/PAY-7"}),
        ("[PAY-7](https://old.example.com/t/PAY-7)", {"PAY-7": "https://old.example.com/t/PAY-7"}),
        ("for REPAY-7, pay-7 and PAY-7b", {}),
    ],
)
def test_the_settings_give_a_teams_tickets_their_address(repo, text, links):
    repo.git("remote", "add", "origin", "git@github.com:acme/net.git")
    commit = repo.commit({".gitwhy.toml": LINKS}, f"Floor the delay {text}")

    assert links_of(repo, commit) == links


def test_a_ticket_in_a_branchs_name_is_linked_as_soon_as_the_settings_say_how(repo):
    repo.commit({"a.py": "x = 1\n"})
    repo.git("switch", "--quiet", "--create", "feature/PAY-123-floor")
    commit = repo.commit({"a.py": "x = 7\n"}, "Floor the delay")
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--no-ff", "--no-edit", "feature/PAY-123-floor")
    assert links_of(repo, commit) == {"PAY-123": None}

    repo.write({".gitwhy.toml": LINKS})

    assert links_of(repo, commit) == {"PAY-123": "https://jira.example.com/browse/PAY-123"}


def test_a_pattern_that_would_take_a_backtracking_engine_forever_is_harmless(repo):
    settings = "[links]\n'(a+)+b' = 'https://example.com/{id}'\n"

    assert links_of(repo, repo.commit({".gitwhy.toml": settings}, "Floor it\n\n" + "a" * 20_000)) == {}


@pytest.mark.parametrize(
    "config",
    [
        '[remote "origin"]\nurl = git@github.com:acme/net.git\nurl = https://gitlab.com/mirror/net.git',
        '[remote "origin"]\nurl = git@github.com:acme/net.git\npushurl = https://gitlab.com/mirror/net.git',
        '[remote "origin"]\nurl = gh:acme/net\n[url "https://github.com/"]\ninsteadOf = gh:',
        '[remote "origin"]\nurl = w:net\n[url "https://gitlab.com/"]\ninsteadOf = w\npushInsteadOf = w:\n'
        '[url "git@github.com:acme/"]\ninsteadOf = w:',
        '[remote "origin"]\nurl = https://gitlab.com/old/net\n[url "https://github.com/acme/"]\n'
        "insteadOf = https://gitlab.com/old/",
        '[remote "origin"]\nurl = https://github.com/acme/net\n[url "https://cache.example.com/gh/"]\n'
        "insteadOf = https://github.com/",
        '[remote "origin"]\nurl = git@example.com:x/net\n[remote "a"]\nurl = git@github.com:other/netlib\n'
        '[remote "b"]\nurl = git@github.com:acme/net',
    ],
)
def test_links_go_to_the_project_that_git_fetches_from(repo, config):
    repo.write({".git/config": f"{repo.read('.git/config')}{config}\n"})

    assert links_of(repo, repo.commit(message="Floor it (#1)")) == {"#1": "https://github.com/acme/net/issues/1"}


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs ssh")
@pytest.mark.parametrize(
    ("address", "site"),
    [
        ("gh:acme/net", "https://github.com/acme/net"),
        ("ssh://git@work.github.com:22/acme/net.git", "https://github.com/acme/net"),
        ("short:net", "https://github.com/acme/net"),
        ("git@gitlab-2:acme/net.git", "https://gitlab-2.example.com/acme/net/-"),
        ("git@gitlab.example.com:acme/net.git", "https://gitlab.example.com/acme/net/-"),
    ],
)
@pytest.mark.parametrize("file", [".ssh/config", "work config"])
def test_an_ssh_host_alias_stands_for_its_host(repo, sealed, address, site, file):
    hosts = "Host gh work.github.com\nHostName github.com\nHost gitlab-*\nHostName %h.example.com\n"
    hosts += "Host gitlab.example.com\nHostName 127.0.0.1\n"
    Repo(sealed).write({"hosts": hosts, file: f"Include {sealed}/hosts\n"})
    if file != ".ssh/config":
        repo.git("config", "core.sshCommand", f"ssh -F '~/{file}'")
    repo.git("config", "url.gh:acme/.insteadOf", "short:")
    repo.git("remote", "add", "origin", address)

    assert links_of(repo, repo.commit(message="Floor it (#1)")) == {"#1": f"{site}/issues/1"}
