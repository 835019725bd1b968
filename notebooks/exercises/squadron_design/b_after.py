"""Design B: the referee asks, and then moves the cards."""


class Seat:
    """Keeps one player's cards. Gives out only copies."""

    def __init__(self, name, hand, strategy):
        self.name = name
        self.points = 0
        self._hand = list(hand)
        self._strategy = strategy

    def hand(self):
        return list(self._hand)

    def choose(self, table):
        """Ask for a card. This changes nothing."""
        return self._strategy(self.hand(), list(table))

    def give_up(self, card):
        self._hand.remove(card)


class Referee:
    """Knows the rules, and decides every change."""

    def __init__(self, seats: list[Seat]):
        self._seats = seats  # The leader is first.

    def play(self):
        while self._seats and self._seats[0].hand():
            self._play_round()
        points = {}
        for seat in self._seats:
            points[seat.name] = seat.points
        return points

    def _play_round(self):
        table = []
        for seat in self._seats:
            card = seat.choose(table)
            if card not in seat.hand():
                self._seats.remove(seat)
                return
            table.append(card)
        self._finish_round(table)

    def _finish_round(self, table):
        for place, seat in enumerate(self._seats):
            seat.give_up(table[place])
        winner = table.index(max(table))
        self._seats[winner].points += sum(table)
        before = self._seats[:winner]
        self._seats = self._seats[winner:] + before


def play_game(hands, strategies):
    seats = []
    for name in hands:
        strategy = strategies[name]
        seats.append(Seat(name, hands[name], strategy))
    return Referee(seats).play()
