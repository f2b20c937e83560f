"""Holds the strokes that the speaker has drawn over the picture. Points are fractions of its width and height."""

Point = tuple[float, float]

_MOST_POINTS = 20_000


class Pen:
    def __init__(self) -> None:
        self.strokes: list[list[Point]] = []

    def draw(self, point: Point, begins: bool) -> None:
        if begins or not self.strokes:
            self.strokes.append([])
        if point not in self.strokes[-1][-1:]:
            self.strokes[-1].append(point)
        if sum(map(len, self.strokes)) > _MOST_POINTS:
            del self.strokes[0]

    def wipe(self) -> None:
        self.strokes = []
