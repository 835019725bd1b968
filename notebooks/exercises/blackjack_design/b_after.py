"""Design B: each system is a class."""


class Seat:
    def __init__(self, system, money):
        self.system = system
        self.money = money
        self.history = []

    def play(self, result):
        bet = min(self.system.planned_bet(), self.money)
        if result == "win":
            self.money += bet
            self.system.after_win()
        elif result == "lose":
            self.money -= bet
            self.system.after_loss()
        self.history.append(self.money)


class Flat:
    def planned_bet(self):
        return 10

    def after_win(self):
        """The plan stays the same."""

    def after_loss(self):
        """The plan stays the same."""


class Martingale:
    def __init__(self):
        self.losses = 0

    def planned_bet(self):
        return 10 * 2**self.losses

    def after_win(self):
        self.losses = 0

    def after_loss(self):
        self.losses += 1


class Ladder:
    def __init__(self):
        self.step = 1

    def planned_bet(self):
        return 10 * self.step

    def after_win(self):
        self.step = max(self.step - 1, 1)

    def after_loss(self):
        self.step += 1


class Cancel:
    def __init__(self):
        self.numbers = [10, 20, 30]

    def planned_bet(self):
        if len(self.numbers) == 1:
            return self.numbers[0]
        return self.numbers[0] + self.numbers[-1]

    def after_win(self):
        self.numbers = self.numbers[1:-1]
        if len(self.numbers) == 0:
            self.numbers = [10, 20, 30]

    def after_loss(self):
        self.numbers.append(self.planned_bet())


SYSTEMS = {
    "flat": Flat,
    "martingale": Martingale,
    "ladder": Ladder,
    "cancel": Cancel,
}


def play_evening(players, rounds):
    histories = {}
    for place, player in enumerate(players):
        name, system, money = player
        system_class = SYSTEMS[system]
        seat = Seat(system_class(), money)
        for results in rounds:
            seat.play(results[place])
        histories[name] = seat.history
    return histories
