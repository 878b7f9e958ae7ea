"""The passages of a thread: what people wrote in it themselves, each with the question that it answers."""

from collections.abc import Iterator
from itertools import groupby

from gitwhy.discussions.thread import Post, Thread, ThreadKind
from gitwhy.reasons.passage import Passage, PassageKind
from gitwhy.reasons.references.mentions import mentions_in
from gitwhy.text.blocks import NOT_PROSE, blocks_of
from gitwhy.text.patterns import pattern, verbose
from gitwhy.text.prose import sentences

_BLOCKS_OF_A_POST = 12
_APPROVAL = verbose(
    r"""(?im) ^ [ *_:]*+
    (?: (?: (?: re | ut | t | cr | concept | approach | (?:un)?tested | light(?:ly)? | code | review | post | merge )
            [ -]? ){0,3} ACK
      | LGTM | SGTM | looks[ ](?:good|great|fine) | approv(?:ed|ing) | ship[ ]it | \+1 | thanks? | thank[ ]you
    ) \b (?: [^.!?\n] | [.!?](?=\S) )*+ [.!?]*+ [ ]*+                          # and the rest of its sentence
    """
)
# What a mail program puts above a quote, and a command for a bot.
_NOT_SAID = pattern(r"(?m)^(?:On .{10,200} wrote:|/[a-z-]+(?: .*)?|@[\w-]*bot\b.*)\r?$")


def thread_passages(thread: Thread) -> list[Passage]:
    """Returns a thread's title, and then the passages of every post that a person wrote."""
    opening = thread.posts[0]
    found = [Passage(PassageKind.DISCUSSION, " ".join(thread.title.split()), label=thread.name, post=opening)]
    last: dict[str, Post] = {}
    for post in (each for each in thread.posts if not each.is_bot):
        # The conversation is one exchange, and each review thread is another.
        exchange = post.reply_to or (post.id if post.path else "")
        before = last.get(exchange)
        asked = _question_in(before, or_remark=bool(exchange)) if before and before.author != post.author else ""
        for text, quoted in list(_own_words(post))[:_BLOCKS_OF_A_POST]:
            found.append(Passage(PassageKind.DISCUSSION, text, quoted or asked, label=thread.name, post=post))
        last[exchange] = post
    return found[opening.is_bot :]


def closed_by(thread: Thread, project: str) -> list[str]:
    """Returns the names of the project's issues that a pull request says it closes."""
    mentions = mentions_in(f"{thread.title}\n{thread.posts[0].text}") if thread.kind is ThreadKind.PULL else ()
    return [each.name for each in mentions if each.closes and each.is_in(project) and each.name[0] == "#"]


def _own_words(post: Post) -> Iterator[tuple[str, str]]:
    """Yields each block of prose that is no quote and no approval, with the last sentence quoted above it."""
    quoted = ""
    lines = _APPROVAL.sub(f"{NOT_PROSE}\n", _NOT_SAID.sub(NOT_PROSE, post.text)).splitlines()
    for is_quote, run in groupby(lines, key=lambda line: line.lstrip().startswith(">")):
        blocks = [block.text for block in blocks_of(run)]
        if is_quote:
            quoted = sentences(blocks[-1])[-1] if blocks else ""
        else:
            yield from ((text, quoted) for text in blocks)


def _question_in(post: Post, *, or_remark: bool) -> str:
    """Returns the question that a post ends with. In a review, a reply answers a remark as well."""
    told = [each for text, _ in _own_words(post) for each in sentences(text)]
    questions = [each for each in (told if or_remark else told[-1:]) if each.endswith("?")]
    return next(iter(questions or (told if or_remark else [])), "")
