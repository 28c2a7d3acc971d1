"""Draws the reader's lifecycle from its table, as a Mermaid diagram in docs/architecture.md."""

from __future__ import annotations

from pathlib import Path

import click

from wordstep.reader.lifecycle import STATES, TRANSITIONS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "architecture.md"
OPENING, CLOSING = "<!-- lifecycle -->", "<!-- /lifecycle -->"


def diagram() -> str:
    sources = {row["source"] for row in TRANSITIONS}
    arrows = [
        f"[*] --> {STATES[0]}",
        # A row with no destination stays in its state.
        *(f"{row['source']} --> {row['dest'] or row['source']}: {row['trigger']}" for row in TRANSITIONS),
        *(f"{state} --> [*]" for state in STATES if state not in sources),
    ]
    return "\n".join(["```mermaid", "stateDiagram-v2", *(f"    {arrow}" for arrow in arrows), "```"])


def redrawn(page: str) -> str:
    before, _, rest = page.partition(OPENING)
    _, closing, after = rest.partition(CLOSING)
    if not closing:
        raise click.UsageError(f"the page needs {OPENING} and then {CLOSING}, to mark where the diagram goes")
    return f"{before}{OPENING}\n{diagram()}\n{CLOSING}{after}"


@click.command()
@click.argument("page", default=PAGE, type=click.Path(dir_okay=False, writable=True, path_type=Path))
def main(page: Path) -> None:
    """Rewrite the marked block of PAGE, which is docs/architecture.md by default."""
    try:
        text = page.read_text(encoding="utf-8") if page.exists() else f"{OPENING}\n{CLOSING}\n"
        page.write_text(redrawn(text), encoding="utf-8", newline="\n")
    except (OSError, UnicodeDecodeError) as error:
        raise click.UsageError(f"cannot rewrite {page}: {error}") from None


if __name__ == "__main__":
    main()
