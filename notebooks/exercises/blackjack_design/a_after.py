"""Design A: one class knows every system."""


class Seat:
    def __init__(self, system, money):
        self.system = system
        self.money = money
        self.history = []
        self.losses = 0  # Only for "martingale".
        self.step = 1  # Only for "ladder".
        self.numbers = [10, 20, 30]  # Only for "cancel".

    def play(self, result):
        bet = min(self.planned_bet(), self.money)
        if result == "win":
            self.money += bet
            self.after_win()
        elif result == "lose":
            self.money -= bet
            self.after_loss()
        self.history.append(self.money)

    def planned_bet(self):
        if self.system == "flat":
            return 10
        if self.system == "martingale":
            return 10 * 2**self.losses
        if self.system == "ladder":
            return 10 * self.step
        if self.system == "cancel":
            if len(self.numbers) == 1:
                return self.numbers[0]
            return self.numbers[0] + self.numbers[-1]
        raise ValueError(f"unknown system {self.system}")

    def after_win(self):
        if self.system == "martingale":
            self.losses = 0
        elif self.system == "ladder":
            self.step = max(self.step - 1, 1)
        elif self.system == "cancel":
            self.numbers = self.numbers[1:-1]
            if len(self.numbers) == 0:
                self.numbers = [10, 20, 30]

    def after_loss(self):
        if self.system == "martingale":
            self.losses += 1
        elif self.system == "ladder":
            self.step += 1
        elif self.system == "cancel":
            self.numbers.append(self.planned_bet())


def play_evening(players, rounds):
    histories = {}
    for place, player in enumerate(players):
        name, system, money = player
        seat = Seat(system, money)
        for results in rounds:
            seat.play(results[place])
        histories[name] = seat.history
    return histories
