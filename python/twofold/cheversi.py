"""Andy Lewicki's Cheversi Solitaire."""

from ._native import cheversi_count


def count(board: str, count: str = "attacks") -> int:
    """The score of the sixteen pieces, given as a FEN or its first field.

    The counts are `attacks`, `attacks-all`, `squares` and `squares-all`.
    """
    return cheversi_count(board, count)
