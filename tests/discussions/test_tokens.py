"""Which address is called, and which token goes there. For a public forge that is only worked out, and never called."""

import contextlib

import pytest

from gitwhy.discussions.forges.address import FetchOptions, choose_address
from gitwhy.discussions.forges.tokens import find_token
from gitwhy.errors import GitWhyError
from gitwhy.git.repository import Repository
from tests.discussions.clones import fetch, files_holding, refused, tell, texts
from tests.discussions.servers import Reply, Server

SECRET = "open-sesame-42"


def worked_out(repo, remote, **options):
    """The address, and the name of the variable whose token would be sent."""
    repo.git("config", "remote.origin.url", remote)
    opened = Repository(str(repo.path))
    with contextlib.closing(opened.git):
        address = choose_address(opened, FetchOptions(**options))
        token = find_token(opened, address)
    return address, token and token.origin


@pytest.mark.parametrize(
    ("remote", "options", "api", "project"),
    [
        ("git@github.com:acme/shop.git", {}, "https://api.github.com", "acme/shop"),
        ("https://ann:pw@github.com/acme/shop", {}, "https://api.github.com", "acme/shop"),
        ("https://acme.ghe.com/acme/shop", {}, "https://api.acme.ghe.com", "acme/shop"),
        ("git@github.example.com:acme/shop", {}, "https://github.example.com/api/v3", "acme/shop"),
        ("https://gitlab.com/acme/web/shop.git", {}, "https://gitlab.com/api/v4", "acme/web/shop"),
        ("https://codeberg.org/acme/shop", {}, "https://codeberg.org/api/v1", "acme/shop"),
        ("https://example.com/git/acme/shop", {"forge": "gitea"}, "https://example.com/git/api/v1", "acme/shop"),
        (
            "https://example.com/git/a/b/c",
            {"api": "https://example.com/git/api/v4/"},
            "https://example.com/git/api/v4",
            "a/b/c",
        ),
    ],
)
def test_the_api_follows_from_the_remote(repo, remote, options, api, project):
    address, _ = worked_out(repo, remote, **options)

    assert (address.api, address.project) == (api, project)


def test_a_forks_clone_fetches_from_upstream(repo):
    repo.git("remote", "add", "upstream", "https://github.com/acme/shop")

    assert worked_out(repo, "https://github.com/bob/shop")[0].project == "acme/shop"


@pytest.mark.parametrize(
    ("remote", "options", "message"),
    [
        ("https://example.com/acme/shop", {}, "is not known to be GitHub"),
        ("https://bitbucket.org/acme/shop", {}, "is not known to be GitHub"),
        ("../shop.git", {}, "names no project on a forge"),
        ("http://gitlab.example.com/acme/shop", {}, "is plain HTTP"),
        ("https://github.com/acme/shop", {"api": "https://ann:pw@example.com"}, "not the address of an API's root"),
        ("https://github.com/acme/shop", {"api": "file:///etc"}, "not the address of an API's root"),
    ],
)
def test_an_address_that_cant_be_used_is_refused(repo, remote, options, message):
    with pytest.raises(GitWhyError, match=message):
        worked_out(repo, remote, **options)


@pytest.mark.parametrize(
    ("host", "named", "expected"),
    [
        ("github.com", {}, "GITHUB_TOKEN"),
        ("gitlab.com", {}, "GITLAB_TOKEN"),
        ("github.com.example.com", {}, None),
        ("gitlab.example.com", {}, None),
        ("gitea.example.com", {}, None),
        ("github.example.com", {"GH_HOST": "github.example.com"}, "GH_ENTERPRISE_TOKEN"),
        ("github.example.org", {"GH_HOST": "github.example.com"}, None),
        ("github.com", {"GITHUB_SERVER_URL": "https://github.example.com"}, None),
        ("gitlab.example.com", {"GITLAB_HOST": "https://gitlab.example.com/"}, "GITLAB_TOKEN"),
        ("gitlab.com", {"GITLAB_HOST": "gitlab.example.com"}, None),
        ("gitea.example.com", {"GITEA_INSTANCE_URL": "https://gitea.example.com"}, "GITEA_TOKEN"),
    ],
)
def test_a_variables_token_is_only_for_its_own_host(repo, monkeypatch, host, named, expected):
    tokens = dict.fromkeys(["GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITLAB_TOKEN", "GITEA_TOKEN"], SECRET)
    for name, value in (tokens | named).items():
        monkeypatch.setenv(name, value)

    assert worked_out(repo, f"https://{host}/acme/shop")[1] == expected


def test_the_token_for_github_com_does_not_follow_another_api(repo, github, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", SECRET)
    repo.git("remote", "set-url", "origin", "https://github.com/acme/shop")

    fetch(repo, github)

    assert {call.authorization for call in github.calls} == {None}


def keep_password(repo, server, password):
    repo.git("config", f"credential.{server.url}.helper", f"!f() {{ echo username=ann; echo password={password}; }}; f")


def test_gits_credential_for_the_host_is_used(repo, github):
    told, github.token = tell(github), SECRET
    keep_password(repo, github, SECRET)

    fetch(repo, github)

    assert texts(repo) == told


def test_a_password_that_the_api_refuses_does_not_hide_a_public_project(repo, github):
    told = tell(github)
    keep_password(repo, github, SECRET)
    github.fail("", Reply(401, {"message": "Bad credentials"}), times=1)

    assert "so none was used" in fetch(repo, github)["warnings"][0]
    assert texts(repo) == told


@pytest.fixture
def private(github, monkeypatch):
    github.token = SECRET
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", SECRET)
    return github


@pytest.fixture
def other():
    with Server() as server:
        yield server


def test_a_redirect_to_another_host_is_not_followed(repo, private, other):
    private.fail("", Reply(302, b"", {"Location": f"{other.url}/api/v3/repos/acme/shop/issues"}))

    assert "redirects to another site" in refused(repo, private)
    assert other.calls == []


def test_a_redirect_on_the_same_host_is_followed_as_for_a_renamed_project(repo, private):
    told = tell(private)
    repo.git("remote", "set-url", "origin", f"{private.url}/acme/old.git")
    private.fault = lambda target: (
        "/old/" in target and Reply(301, b"", {"Location": target.replace("/old/", "/shop/")})
    )

    fetch(repo, private)

    assert texts(repo) == told


def test_a_link_to_the_next_page_on_another_host_is_asked_of_the_apis_own(repo, private, other):
    told, private.links_to = tell(private), other.url

    fetch(repo, private)

    assert (texts(repo), other.calls) == (told, [])


def test_a_token_is_not_sent_through_a_proxy_in_the_clear(repo, private, other, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", other.url)

    fetch(repo, private)

    assert other.calls == []


def test_a_token_reaches_no_file_and_no_output(repo, private, tmp_path):
    tell(private)
    results = [repo.run("discussions", "fetch", "--api", private.api, "--json"), repo.run("discussions", "status")]
    private.fail("", Reply(401, {"message": f"{SECRET} has expired"}))
    results.append(repo.run("discussions", "fetch"))

    assert "*** has expired" in results[-1].err
    assert SECRET not in str(results)
    assert files_holding(tmp_path, SECRET) == []


def test_a_token_that_no_header_can_hold_is_refused_without_showing_it(repo, github, monkeypatch):
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", f"{SECRET}\nX-More: é")

    assert refused(repo, github).startswith("Error: GH_ENTERPRISE_TOKEN holds characters that no token has\n")


def test_nothing_committed_chooses_the_address(repo, private, other):
    settings = f"[links]\n'#\\d+' = \"{other.url}/{{id}}\"\n"
    module = f'[submodule "upstream"]\npath = upstream\nurl = {other.url}/acme/shop\n'
    files = {".gitwhy.toml": settings, ".gitmodules": module, ".env": f"GH_HOST={other.host}\n", "a.py": "a = 1\n"}
    tell(private, repo.commit(files, f"Add a\n\nFixes {other.url}/acme/shop/issues/1"))

    repo.why("discussions", "fetch", "--forge", "github", "--since", "today")
    repo.why("a.py:1", "--fetch")

    assert ("#2" in texts(repo), other.calls) == (True, [])


def test_another_project_is_refused_before_any_call(repo, github):
    fetch(repo, github)
    github.calls.clear()
    repo.git("remote", "set-url", "origin", f"{github.url}/acme/other.git")

    assert "git why discussions drop" in repo.refused("discussions", "fetch", "--remote", "origin")
    assert github.calls == []
