"""What bad input raises."""


class TwofoldError(ValueError):
    """Bad input of any kind. The message names the cause."""


class InvalidMoveError(TwofoldError):
    """The text is no move."""


class IllegalMoveError(TwofoldError):
    """The move is not legal in this position."""


class AmbiguousMoveError(TwofoldError):
    """The text fits more than one legal move."""


class InvalidFenError(TwofoldError):
    """The FEN cannot be read, or its position is impossible."""


class VariantError(TwofoldError):
    """There is no such game, start or leap, or its file cannot be used."""


class PgnError(TwofoldError):
    """A game cannot be read or written."""


class EngineError(TwofoldError):
    """A limit or an option is refused, or a limit came before a proof."""


class MissingTableError(TwofoldError):
    """No sound endgame table holds the position."""
