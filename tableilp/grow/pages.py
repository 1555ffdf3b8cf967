"""Reads HTML and Markdown pages as prose, tables and lists."""

import re
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt

HTML_SUFFIXES = (".html", ".htm", ".xhtml")
MARKDOWN_SUFFIXES = (".md", ".markdown")
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BLOCKS = ["p", "div", "li", "dd", "dt", "blockquote", "section", "article", *_HEADINGS]
_BLOCKS += ["td", "th", "caption", "figcaption", "summary"]
_EXPONENT = re.compile(r"[-−+]?\d+")
_LABELLED = re.compile(r":\s+|\s+[-–—]\s+")


class Grid(NamedTuple):
    """A table without its header, or a list: one column, or two if items read "name: value"."""

    title: str
    rows: list[list[str]]


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def _title(tag: Tag) -> str:
    above = tag.find("caption") or tag.find_previous(["p", *_HEADINGS])
    return _text(above) if isinstance(above, Tag) else ""


def _is_header(cell: Tag) -> bool:
    """Word processors export a header as bold cells."""
    bold = cell.find(["b", "strong"])
    return cell.name == "th" or (bold is not None and _text(bold) == _text(cell))


def _table_rows(table: Tag) -> list[list[str]]:
    lines = [
        line.find_all(["td", "th"], recursive=False)
        for line in table.find_all("tr")
        if line.find_parent(["table", "thead"]) is table
    ]
    rows = [list(map(_text, cells)) for cells in lines if not all(map(_is_header, cells))]
    width = max(map(len, rows), default=0)
    return [row for row in rows if len(row) == width]  # a merged cell would shift its neighbors


def _list_rows(listing: Tag) -> list[list[str]]:
    if listing.name == "dl":
        terms = ((term, term.find_next_sibling()) for term in listing.find_all("dt"))
        return [[_text(a), _text(b)] for a, b in terms if isinstance(b, Tag) and b.name == "dd"]
    items = [_text(item).rstrip(".,;") for item in listing.find_all("li") if not item.find("li")]
    pairs = [parts for item in items if len(parts := _LABELLED.split(item, 1)) == 2]
    return pairs if 2 * len(pairs) > len(items) else [[item] for item in items]


def read_page(text: str, suffix: str) -> tuple[str, list[Grid]]:
    """A file's prose, and its tables and lists."""
    if suffix in MARKDOWN_SUFFIXES:
        text = MarkdownIt().enable("table").render(text)
    elif suffix not in HTML_SUFFIXES:
        return text, []
    page = BeautifulSoup(text, "html.parser")
    for unread in page.find_all(["script", "style", "nav", "head", "pre", "del", "s"]):
        unread.extract()
    for raised in page.find_all("sup"):  # an exponent, or else a footnote
        after_number = str(raised.previous_sibling or "")[-1:].isdigit()
        power = after_number and _EXPONENT.fullmatch(_text(raised)) and not raised.find("a")
        raised.replace_with(f"^{_text(raised)}" if power else "")
    for line_break in page.find_all("br"):
        line_break.replace_with(" ")
    grids = [
        Grid(_title(each), _table_rows(each) if each.name == "table" else _list_rows(each))
        for each in page.find_all(["table", "ul", "ol", "dl"])
    ]
    for block in page.find_all(_BLOCKS):
        block.insert(0, "\0")
        block.append("\0")
    paragraphs = (" ".join(each.split()) for each in page.get_text().split("\0"))
    # Each begins a sentence, which the splitter knows by the blank line.
    return "\n\n".join(filter(None, paragraphs)), [grid for grid in grids if grid.rows]
