import pytest

from gitwhy.records.paragraphs import paragraphs_of

MARKDOWN = """---
tags: a
---
# The *guide*

We wait, since [the gateway](g.md) is
**slow** at `night`.<!-- hidden -->

## Retries

![A chart](data:image/png;base64,AAAA) <img src="a.png">

```
code
```

1. Never retry
   at once.
   - Not <b>ever</b>.

| a | table |
"""


def test_each_paragraph_and_item_has_its_line_its_heading_and_its_words():
    assert paragraphs_of("guide.md", MARKDOWN) == [
        (6, "The guide", "We wait, since the gateway is slow at `night`."),
        (17, "Retries", "Never retry at once."),
        (19, "Retries", "Not ever."),
    ]


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("a.rst", "Retries\n=======\n\n.. code::\n\n   code\n\nWait for `the gateway <g.html>`_.\n", 8),
        ("a.adoc", "= Retries\n\n----\ncode\n----\n\nimage::a.png[]\n\n* Wait for link:g.html[the gateway].\n", 9),
        ("NEWS", "Retries\r\n-------\r\n\r\n    Wait for\r\n    the gateway.\r\n", 4),
    ],
)
def test_the_other_formats_read_alike(path, text, line):
    assert paragraphs_of(path, text) == [(line, "Retries", "Wait for the gateway.")]
