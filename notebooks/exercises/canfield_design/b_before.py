"""Design B: each move makes a new position."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Position:
    columns: tuple
    stock: tuple
    top: int
    score: int = 0
    run: int = 0

    def allows(self, move):
        if move == "draw":
            return len(self.stock) > 0
        column = self.columns[move - 1]
        if not column:
            return False
        return abs(column[0] - self.top) == 1

    def after(self, move):
        if move == "draw":
            top = self.stock[0]
            rest = self.stock[1:]
            return replace(self, stock=rest, top=top, run=0)
        columns = list(self.columns)
        column = columns[move - 1]
        columns[move - 1] = column[1:]
        return replace(
            self,
            columns=tuple(columns),
            top=column[0],
            score=self.score + self.run + 1,
            run=self.run + 1,
        )

    def result(self):
        if sum(len(each) for each in self.columns) == 0:
            return "won"
        for number in range(1, len(self.columns) + 1):
            if self.allows(number):
                return "playing"
        return "playing" if self.stock else "lost"


class Session:
    def __init__(self, position):
        self.position = position

    def play(self, move):
        if self.position.allows(move):
            self.position = self.position.after(move)


def play_golf(columns, stock, moves):
    columns = tuple(tuple(each) for each in columns)
    start = Position(columns, tuple(stock[1:]), stock[0])
    session = Session(start)
    for move in moves:
        session.play(move)
    end = session.position
    return {
        "columns": end.columns,
        "stock": end.stock,
        "top": end.top,
        "score": end.score,
        "result": end.result(),
    }
