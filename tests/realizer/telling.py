"""The words of a story's steps."""

from wordstep import parse_and_solve


def prose(text):
    result = parse_and_solve(text)
    assert result.status == "answered", str(result)
    return [step.text for step in result.steps]
