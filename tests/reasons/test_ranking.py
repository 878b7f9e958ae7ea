"""A seeded library of records and commits, on which a ranking that gets worse fails."""

# ruff: noqa: E501

import random

import pytest

from tests.support import Repo, ids, subjects

# A title, what was decided, and a question in other words that it answers.
TOPICS = [
    ("Store orders in PostgreSQL", "Orders need transactions, so one relational database holds them.", "why are orders in a relational db?"),
    ("Send email from a queue", "A slow mail server must not hold up checkout, so a worker sends each email.", "why is mail sent by a worker?"),
    ("Cache prices for a minute", "The pricing service is slow, so its replies are cached briefly.", "how long do we cache a response from pricing?"),
    ("Sign sessions as tokens", "Services verify a signed token locally, and no session store is needed.", "why is there no session store?"),
    ("Keep secrets in a vault", "No password is committed. Each service reads its own from the vault at startup.", "where are credentials kept when a service starts?"),
    ("Delete carts after a month", "Abandoned carts hold personal data, so a nightly job removes them.", "when is an abandoned cart erased?"),
    ("Build with GitHub Actions", "Every pull request is built and tested there.", "why GitHub Actions?"),
    ("Limit each tenant's requests", "One tenant must not starve the others, so a token bucket caps each.", "what stops one tenant from starving others?"),
    ("Store times in UTC", "Local times are ambiguous when the clocks change.", "why not local times?"),
    ("Resize images on upload", "Thumbnails are made once, since resizing on each view was slow.", "when are thumbnails made?"),
]  # fmt: skip
UNANSWERABLE = [
    "why do we run orders on Kubernetes?",
    "quic transport?",
    "why is the tenant database sharded with Vitess?",
    "how are exam results graded?",
    "spot prices?",
]
OWN_WORDS = " ".join(text for _, text, _ in TOPICS).lower().replace(".", "").replace(",", "").split()
FILLER = ["team", "agreed", "option", "cost", "review", "later", "design", "system", "simple", "support", "plan"]


def chatter(noise, sentences):
    """Returns prose that mentions the words of every topic in passing."""
    return " ".join(
        " ".join([*noise.choices(FILLER, k=12), noise.choice(OWN_WORDS)]).capitalize() + "." for _ in range(sentences)
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_records_are_found_and_foreign_questions_are_refused(repo, seed):
    noise = random.Random(seed)
    repo.commit({
        f"adr/{number:04}-topic.md": Repo.adr("Accepted", title, text=f"{text}\n\n## Notes\n\n{chatter(noise, noise.randrange(3, 40))}")
        for number, (title, text, _) in enumerate(TOPICS, 1)
    })  # fmt: skip

    firsts = [ids(repo.why(question)["decisions"])[:1] for _, _, question in TOPICS]

    assert firsts == [[f"{number:04}-topic"] for number in range(1, len(TOPICS) + 1)]
    for answer in map(repo.why, UNANSWERABLE):
        assert not answer["why"] and not any(row["answers_question"] for row in answer["decisions"]), answer["query"]


def test_commits_are_found_among_others_that_share_their_words(repo):
    noise = random.Random(3)
    messages = [f"{title}\n\n{text}" for title, text, _ in TOPICS]
    messages += [f"Tidy part {number}\n\n{chatter(noise, noise.randrange(1, 12))}" for number in range(30)]
    for number, message in enumerate(noise.sample(messages, len(messages))):
        repo.commit({f"src/part{number}.py": f"x = {number}\n"}, message)

    firsts = [subjects(repo.why(question).get("commits", []))[:1] for _, _, question in TOPICS]

    assert firsts == [[title] for title, _, _ in TOPICS]


def test_a_record_in_force_comes_before_the_one_that_it_replaced(repo):
    repo.commit({
        "adr/0001-travis.md": Repo.adr("Superseded by ADR 2", "Build on Travis", text="Travis is free."),
        "adr/0002-actions.md": Repo.adr("Accepted", "Build beside the code", text="One service fewer."),
    })  # fmt: skip

    assert ids(repo.why("why Travis?")["decisions"]) == ["0002-actions", "0001-travis"]
    assert not any(row["binds"] for row in repo.why("why Travis?")["why"] if row["record"] == "0001-travis")


def test_a_record_that_only_touches_on_the_question_is_not_said_to_answer_it(governed):
    near = "how do services rotate expired tokens after a breach at night?"

    assert governed.why("why are tokens verified locally?")["decisions"][0]["answers_question"]
    assert governed.why(near).get("answer_basis") != "decision"
    assert not any(row["answers_question"] for row in governed.why(near)["decisions"])
