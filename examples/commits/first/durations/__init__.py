from .units import SECONDS


def parse(text: str) -> int:
    """The seconds in a duration such as "90m"."""
    return int(text[:-1]) * SECONDS[text[-1]]
