"""Design A: moves change the game's objects."""


class Scorer:
    def __init__(self):
        self.score = 0
        self.run = 0
        self.ended_runs = []

    def count_take(self):
        self.run += 1
        self.score += self.run

    def undo_take(self):
        self.score -= self.run
        self.run -= 1

    def end_run(self):
        self.ended_runs.append(self.run)
        self.run = 0

    def undo_end_run(self):
        self.run = self.ended_runs.pop()


class Golf:
    def __init__(self, columns, stock):
        self.columns = [list(each) for each in columns]
        self.stock = stock[1:]
        self.top = stock[0]
        self.scorer = Scorer()
        self.done = []

    def can_take(self, column):
        if not column:
            return False
        return abs(column[0] - self.top) == 1

    def take(self, number):
        column = self.columns[number - 1]
        if self.can_take(column):
            self.done.append((number, self.top))
            self.top = column.pop(0)
            self.scorer.count_take()

    def draw(self):
        if self.stock:
            self.done.append(("draw", self.top))
            self.top = self.stock.pop(0)
            self.scorer.end_run()

    def undo(self):
        if not self.done:
            return
        move, covered = self.done.pop()
        if move == "draw":
            self.stock.insert(0, self.top)
            self.scorer.undo_end_run()
        else:
            self.columns[move - 1].insert(0, self.top)
            self.scorer.undo_take()
        self.top = covered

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
        elif move == "undo":
            golf.undo()
        else:
            golf.take(move)
    return {
        "columns": golf.columns,
        "stock": golf.stock,
        "top": golf.top,
        "score": golf.scorer.score,
        "result": golf.result(),
    }
