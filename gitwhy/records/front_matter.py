"""Front matter as fields of text, each with the lines it stands on."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gitwhy import limits
from gitwhy.errors import UnreadableError

_KEY = re.compile(r"""["']?([^\s#"':=-][^"':=]{0,80})["']?\s*[:=]""")
_BANNER = re.compile(r"\s*(?:<!--.*?-->\s*){0,5}", re.S)
_ITEM = re.compile(r"(\s*- +|[^\s#:][^:]{0,80}: +)(\S.*)")
_FLOW_ITEM = re.compile(r""""[^"]*"|'[^']*'|(?:\{[^{}]*\}|\[[^\[\]]*\]|[^,])+""")
SCOPE_KEYS = ("paths", "path", "files", "affects", "applies_to", "appliesto", "affected_paths", "affected_files", "globs")


class Field(NamedTuple):
    key: str
    values: tuple[str, ...]
    start: int
    stop: int
    broken: bool = False


class FrontMatter(NamedTuple):
    fields: tuple[Field, ...] = ()
    stop: int = 0
    """The line after the closing delimiter; 0 if there is no front matter."""
    toml: bool = False
    problems: tuple[str, ...] = ()

    def values(self, *keys: str) -> list[str]:
        return [value for field in self.fields if field.key in keys for value in field.values]


def read_front_matter(lines: list[str]) -> FrontMatter:
    """One field that can't be parsed is a problem, and the others are still read."""
    head = "\n".join(lines[:200])
    banner = _BANNER.match(head)
    first = head.count("\n", 0, banner.end() if banner else 0)
    delimiter = lines[first].strip() if first < len(lines) else ""
    if delimiter not in ("---", "+++"):
        return FrontMatter()
    closing = next((at for at in range(first + 1, len(lines)) if lines[at].rstrip() in (delimiter, "...")), None)
    starts = [(at, match[1]) for at in range(first + 1, closing or 0) if (match := _KEY.match(lines[at]))]
    if closing is None or not starts or any(lines[at].startswith("**") for at, _ in starts):
        return FrontMatter()
    if sum(map(len, lines[first:closing])) > limits.FRONT_MATTER_CHARACTERS:
        raise UnreadableError(f"its front matter is longer than {limits.FRONT_MATTER_CHARACTERS:,} characters")
    fields, problems = [], []
    reader = _Reader()
    for (start, written), stop in zip(starts, [*(at for at, _ in starts[1:]), closing], strict=True):
        key = re.sub(r"[ -]", "_", written.strip().lower())
        try:
            values = reader.toml(lines[start:stop]) if delimiter == "+++" else reader.yaml(key, lines[start:stop])
            fields.append(Field(key, tuple(values), start, stop))
        except ValueError as error:
            # Prose with a colon in it, as in `title: ADR 7: Use X`, is bad YAML that can mean only one thing.
            value = lines[start].partition(":")[2].strip()
            if key not in SCOPE_KEYS and value[:1].isalnum() and not "".join(lines[start + 1 : stop]).strip():
                fields.append(Field(key, (value,), start, stop))
            else:
                fields.append(Field(key, (), start, stop, broken=True))
                problems.append(f'line {start + 1}: front matter field "{written.strip()}" can\'t be parsed: {error}')
    return FrontMatter(tuple(fields), closing + 1, delimiter == "+++", tuple(problems))


class _Reader:
    """Reads YAML as a stream of events: scalars stay text, and no alias is ever expanded into a structure."""

    def __init__(self) -> None:
        self._anchors: dict[str, list[str]] = {}
        self._aliases = 0

    def toml(self, lines: list[str]) -> list[str]:
        from frontmatter.default_handlers import TOMLHandler

        try:
            value = next(iter(TOMLHandler().load("\n".join(lines)).values()))
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        return [str(item) for item in (value if isinstance(value, list) else [value])]

    def yaml(self, key: str, lines: list[str]) -> list[str]:
        import yaml

        text = "\n".join(self._quoted(line.expandtabs(2)) if key in (*SCOPE_KEYS, "scope") else line.expandtabs(2) for line in lines)
        try:
            events = self._bounded(yaml.parse(text, yaml.BaseLoader))
            while not isinstance(event := next(events), yaml.MappingStartEvent):
                if isinstance(event, yaml.ScalarEvent):
                    raise ValueError("a space must follow the colon")
            self._node(next(events), events)
            values = self._node(next(events), events)
            for _ in events:
                pass
        except yaml.YAMLError as error:
            raise ValueError(getattr(error, "problem", None) or "it is not YAML") from None
        return values

    def _bounded(self, events: Iterator[Any]) -> Iterator[Any]:
        import yaml

        depth = 0
        for event in events:
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            self._aliases += isinstance(event, yaml.AliasEvent)
            if depth > limits.FRONT_MATTER_DEPTH:
                raise UnreadableError(f"its front matter is nested more than {limits.FRONT_MATTER_DEPTH} deep")
            if self._aliases > limits.FRONT_MATTER_ALIASES:
                raise UnreadableError(f"its front matter has more than {limits.FRONT_MATTER_ALIASES} aliases")
            yield event

    def _node(self, event: Any, events: Iterator[Any]) -> list[str]:
        import yaml

        if isinstance(event, yaml.AliasEvent):
            return self._anchors.get(str(event.anchor), [])
        if isinstance(event, yaml.ScalarEvent):
            values = [event.value.strip().encode("utf-8", "replace").decode()] if event.value.strip() else []
        else:
            parts = []
            while not isinstance(child := next(events), yaml.CollectionEndEvent):
                parts.append(self._node(child, events))
            if isinstance(event, yaml.MappingStartEvent):
                # Some tools write a scope entry as {type: path, pattern: ...}.
                pairs = {"".join(name): value for name, value in zip(parts[::2], parts[1::2], strict=True)}
                parts = [pairs.get(name, []) for name in ("pattern", "path", "glob") if pairs.get("type", ["path"]) == ["path"]]
            values = [value for part in parts for value in part]
        if event.anchor:
            self._anchors[event.anchor] = values = list(dict.fromkeys(values))
        return values

    def _quoted(self, line: str) -> str:
        """Quotes patterns that YAML would take for an alias, a tag or a collection: `*.py`, `!old`, `[id]/x`."""
        item = _ITEM.fullmatch(line)
        if not item:
            return line
        value = item[2].partition(" #")[0].strip()
        if value.startswith("[") and value.endswith("]"):
            entries = (entry.strip() for entry in _FLOW_ITEM.findall(value[1:-1].replace(", ", ",")))
            return f"{item[1]}[{', '.join(map(self._entry, filter(None, entries)))}]"
        return item[1] + (self._entry(value) if value[0] in "*!@{" or re.match(r"\[[^\]]*\]+\S", value) else value)

    def _entry(self, value: str) -> str:
        if value[0] in "\"'" or ": " in value or (value[0] == "*" and value[1:] in self._anchors):
            return value
        return "'" + value.replace("'", "''") + "'"
