"""Adapts a record's headings, anchors, links, images and diagrams to a page that holds all the records."""

import re
from collections import Counter
from itertools import takewhile
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from gitwhy.report.addresses import anchor_id, slug, view_address
from gitwhy.report.images import Image, Images
from gitwhy.report.links import RecordLinks
from gitwhy.report.markup.highlighting import highlight
from gitwhy.report.markup.sanitising import HEADINGS, NUMBERINGS
from gitwhy.text.patterns import pattern

_ALIGNMENT = pattern(r"text-align: ?(center|right)")
_MENTION = pattern(r"(?<![\w/.-])ADR[- ]?\d{1,6}(?!\w|[.-]\w)")
_ONE_THEME = pattern(r"#(?:gh-|only-)(dark|light)")  # As GitHub and MkDocs mark an image.
_MERMAID = {"mermaid", "language-mermaid", "language-{mermaid}"}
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
                _resolve_link(element, links, images)
            case "ol" if kinds := NUMBERINGS.keys() & _classes_of(element):
                element.set("type", NUMBERINGS[min(kinds)])
            case "pre" | "div" if _is_diagram(element):
                _draw_diagram(element, images)
            case "img":
                _embed_image(element, links.source, images)
            case "input":
                element.tag, element.text = "span", "☑" if "checked" in element.attrib else "☐"
            case "code":
                highlight(element)
    _link_mentions(tree, links)


def _text_of(element: Element) -> str:
    return "".join(element.itertext())


def _classes_of(element: Element) -> set[str]:
    return set(element.get("class", "").lower().split())


def _renumber_headings(tree: Element, title: str) -> None:
    headings = [element for element in tree.iter() if element.tag in HEADINGS]
    if headings and re.findall(r"[^\W_]+", _text_of(headings[0])) == re.findall(r"[^\W_]+", title):
        repeated = headings.pop(0)
        repeated.tag, repeated.text, repeated[:] = "span", "", []
        # A link to the title then leads to the top of the record, where the page shows it.
        for element in (*takewhile(lambda each: each is not repeated, tree.iter()), repeated):
            element.attrib.pop("id", None)
    shift = 2 - min((int(heading.tag[1]) for heading in headings), default=2)
    seen: Counter[str] = Counter()
    for heading in headings:
        heading.tag = f"h{min(6, int(heading.tag[1]) + shift)}"
        name = slug(_text_of(heading))
        heading.set("id", heading.get("id") or (f"{name}-{seen[name]}" if seen[name] else name))
        seen[name] += 1


def _resolve_link(link: Element, links: RecordLinks, images: Images) -> None:
    written = link.attrib.pop("href")
    address = None
    if "reference-role" in _classes_of(link):
        address, title = links.reference(unquote(written)) or (None, "")
        link.text = link.text or title or unquote(written)
    if not address and (picture := images.link(links.source, written)):
        address = view_address(path=picture)
    if address := address or links.address_of(written, _text_of(link)):
        link.set("href", address)
    else:
        link.tag = "span"
        link.attrib |= {"class": "absent", "title": f"No record or file was found at {written[:200]}"}


def _embed_image(image: Element, source: str, images: Images) -> None:
    written = image.get("src", "")
    found = images.find(source, written)
    if found.data:
        theme = _ONE_THEME.search(written)
        image.attrib = (
            {"width": found.width} | image.attrib | _attributes_of(found, f"{theme[1]}-only" if theme else "")
        )
        return
    image.text = f"[Image: {image.get('alt') or written[:200]}; {found.why_not}]"
    image.tag, image.attrib = "a" if found.address else "span", {"class": "absent", "href": found.address}


def _attributes_of(image: Image, shown_in: str = "") -> dict[str, str]:
    classes = f"{shown_in} {'follows-theme' if image.follows_the_theme else ''}"
    return {"src": image.data, "class": classes, "data-path": image.path}


def _is_diagram(block: Element) -> bool:
    code = block.findall("code") if block.tag == "pre" else []
    return any(_classes_of(each) & _MERMAID for each in (block, *code))


def _draw_diagram(block: Element, images: Images) -> None:
    """Turns Mermaid's source into a figure. The source stays: folded under the drawing, or else in its place."""
    source = _text_of(block)
    drawing = images.diagram(source)
    block.tag, block.text, block[:] = "figure", "", []
    block.set("class", "diagram")
    if drawing.data:
        SubElement(block, "img", _attributes_of(drawing), alt="A Mermaid diagram", width=drawing.width)
        holder = SubElement(block, "details")
        SubElement(holder, "summary").text = "Mermaid source"
    else:
        holder = block
        SubElement(block, "figcaption").text = f"The source of a Mermaid diagram. It is not drawn: {drawing.why_not}."
    SubElement(SubElement(holder, "pre"), "code").text = source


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
