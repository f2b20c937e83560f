"""This module solves linear equations in a system's mass matrix, on any kind of scalar."""

from collections.abc import Sequence

from .tracing import Scalar

Matrix = list[list[Scalar]]
"""A symmetric matrix is kept as the rows of its lower triangle."""


def solve(matrix: Matrix, right: Sequence[Scalar]) -> list[Scalar]:
    """Solve M x = b for a positive definite M, by Gaussian elimination.

    The last unknown goes first. It belongs to a leaf of the tree, so the zeros between separate branches stay zero.
    """
    rows = [list(row) for row in matrix]
    x = list(right)
    for pivot in reversed(range(len(x))):
        for row in range(pivot):
            factor = rows[pivot][row] / rows[pivot][pivot]
            x[row] = x[row] - factor * x[pivot]
            for column in range(row + 1):
                rows[row][column] = rows[row][column] - factor * rows[pivot][column]
    for pivot, row_of_the_pivot in enumerate(rows):
        known = sum(row_of_the_pivot[column] * x[column] for column in range(pivot))
        x[pivot] = (x[pivot] - known) / row_of_the_pivot[pivot]
    return x
