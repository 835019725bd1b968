"""Design A: moves change the game's objects."""


class Scorer:
    def __init__(self):
        self.score = 0
        self.run = 0

    def count_take(self):
        self.run += 1
        self.score += self.run

    def end_run(self):
        self.run = 0


class Golf:
    def __init__(self, columns, stock):
        self.columns = [list(each) for each in columns]
        self.stock = stock[1:]
        self.top = stock[0]
        self.scorer = Scorer()

    def can_take(self, column):
        if not column:
            return False
        return abs(column[0] - self.top) == 1

    def take(self, number):
        column = self.columns[number - 1]
        if self.can_take(column):
            self.top = column.pop(0)
            self.scorer.count_take()

    def draw(self):
        if self.stock:
            self.top = self.stock.pop(0)
            self.scorer.end_run()

    def result(self):
        if sum(len(each) for each in self.columns) == 0:
            return "won"
        for column in self.columns:
            if self.can_take(column):
                return "playing"
        return "playing" if self.stock else "lost"


def play_golf(columns, stock, moves):
    golf = Golf(columns, stock)
    for move in moves:
        if move == "draw":
            golf.draw()
        else:
            golf.take(move)
    return {
        "columns": golf.columns,
        "stock": golf.stock,
        "top": golf.top,
        "score": golf.scorer.score,
        "result": golf.result(),
    }
