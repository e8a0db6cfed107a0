"""The squares by name, from A1 to J10.

A number means the same square on both boards. Those of chess have python-chess's, from
0 to 63, so use `square`, `square_file` and `square_rank` in place of arithmetic.
"""

from ._native import square as _square


def _rank(number: int) -> list[int]:
    return [_square(file, number - 1) for file in range(10)]


A1, B1, C1, D1, E1, F1, G1, H1, I1, J1 = _rank(1)
A2, B2, C2, D2, E2, F2, G2, H2, I2, J2 = _rank(2)
A3, B3, C3, D3, E3, F3, G3, H3, I3, J3 = _rank(3)
A4, B4, C4, D4, E4, F4, G4, H4, I4, J4 = _rank(4)
A5, B5, C5, D5, E5, F5, G5, H5, I5, J5 = _rank(5)
A6, B6, C6, D6, E6, F6, G6, H6, I6, J6 = _rank(6)
A7, B7, C7, D7, E7, F7, G7, H7, I7, J7 = _rank(7)
A8, B8, C8, D8, E8, F8, G8, H8, I8, J8 = _rank(8)
A9, B9, C9, D9, E9, F9, G9, H9, I9, J9 = _rank(9)
A10, B10, C10, D10, E10, F10, G10, H10, I10, J10 = _rank(10)
