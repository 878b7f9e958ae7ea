"""Adapts a record's headings, anchors, links and images to a page that holds all the records."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from gitwhy.report.addresses import anchor_id, slug
from gitwhy.report.images import Images
from gitwhy.report.links import RecordLinks
from gitwhy.report.markup.highlighting import highlight
from gitwhy.report.markup.sanitising import HEADINGS
from gitwhy.text.patterns import pattern

_ALIGNMENT = pattern(r"text-align: ?(center|right)")
_MENTION = pattern(r"(?<![\w/.-])ADR[- ]?\d{1,6}(?!\w|[.-]\w)")
_NOT_PROSE = ("a", "code", "pre", *HEADINGS)
_CONTEXT_CHARACTERS = 60


def embed(tree: Element, heading: str, links: RecordLinks, images: Images) -> None:
    """Changes a record's tree in place. The page shows the record's `heading` itself, so that is taken out."""
    _renumber_headings(tree, heading)
    for element in list(tree.iter()):
        if name := element.get("id") or element.get("name"):
            element.set("id", anchor_id(links.record_id, name))
        if alignment := _ALIGNMENT.search(element.get("style", "")):
            element.set("align", alignment[1])
        match element.tag:
            case "a" if "href" in element.attrib:
                _resolve_link(element, links)
            case "img":
                _embed_image(element, links.source, images)
            case "input":
                element.tag, element.text = "span", "☑" if "checked" in element.attrib else "☐"
            case "code":
                highlight(element)
    _link_mentions(tree, links)


def _text_of(element: Element) -> str:
    return "".join(element.itertext())


def _renumber_headings(tree: Element, title: str) -> None:
    headings = [element for element in tree.iter() if element.tag in HEADINGS]
    if headings and re.findall(r"[^\W_]+", _text_of(headings[0])) == re.findall(r"[^\W_]+", title):
        repeated = headings.pop(0)
        repeated.tag, repeated.text, repeated[:] = "span", "", []
    shift = 2 - min((int(heading.tag[1]) for heading in headings), default=2)
    seen: Counter[str] = Counter()
    for heading in headings:
        heading.tag = f"h{min(6, int(heading.tag[1]) + shift)}"
        name = slug(_text_of(heading))
        heading.set("id", heading.get("id") or (f"{name}-{seen[name]}" if seen[name] else name))
        seen[name] += 1


def _resolve_link(link: Element, links: RecordLinks) -> None:
    written = link.attrib.pop("href")
    if address := links.address_of(written, _text_of(link)):
        link.set("href", address)
    else:
        link.tag = "span"
        link.attrib |= {"class": "absent", "title": f"No record or file was found at {written[:200]}"}


def _embed_image(image: Element, source: str, images: Images) -> None:
    written = image.get("src", "")
    found = images.find(source, written)
    if found.data:
        image.set("src", found.data)
        return
    image.text = f"[Image: {image.get('alt') or written[:200]}; {found.why_not}]"
    image.tag, image.attrib = "a" if found.address else "span", {"class": "absent", "href": found.address}


def _link_mentions(element: Element, links: RecordLinks) -> None:
    """Turns each "ADR-12" in the prose below an element into a link."""
    if element.tag in _NOT_PROSE:
        return
    element.text, children = _split_at_mentions(element.text or "", links)
    for child in element:
        _link_mentions(child, links)
        child.tail, following = _split_at_mentions(child.tail or "", links)
        children += child, *following
    element[:] = children


def _split_at_mentions(text: str, links: RecordLinks) -> tuple[str, list[Element]]:
    """Returns the text before the first mention, and a link for each, whose tail is the text up to the next."""
    found = [
        (mention, address)
        for mention in _MENTION.finditer(text)
        if (address := links.address_of_mention(text[max(0, mention.start() - _CONTEXT_CHARACTERS) : mention.end()]))
    ]
    starts = [*(mention.start() for mention, _ in found), len(text)]
    elements = []
    for (mention, address), stop in zip(found, starts[1:], strict=True):
        elements.append(Element("a", href=address))
        elements[-1].text, elements[-1].tail = mention[0], text[mention.end() : stop]
    return text[: starts[0]], elements
