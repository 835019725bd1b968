"""Design A: each player plays its own cards."""


class Player:
    def __init__(self, name, hand, strategy):
        self.name = name
        self.hand = list(hand)
        self.strategy = strategy
        self.points = 0
        self.last_card = None

    def play(self, table):
        """Play a card, and say whether it was legal."""
        card = self.strategy(list(self.hand), list(table))
        if card not in self.hand:
            return False
        self.hand.remove(card)
        table.append(card)
        self.last_card = card
        return True

    def take_back(self):
        self.hand.append(self.last_card)

    def score(self, table):
        """Take the points, if our card is highest."""
        has_won = self.last_card == max(table)
        if has_won:
            self.points += sum(table)
        return has_won


class Game:
    def __init__(self, players: list[Player]):
        self.players = players  # The leader is first.

    def play(self):
        while self.players and self.players[0].hand:
            self.play_round()

    def play_round(self):
        table = []
        have_played = []
        for player in self.players:
            if not player.play(table):
                for earlier in have_played:
                    earlier.take_back()
                self.players.remove(player)
                return
            have_played.append(player)
        for place, player in enumerate(self.players):
            if player.score(table):
                winner = place
        before = self.players[:winner]
        self.players = self.players[winner:] + before


def play_game(hands, strategies):
    players = []
    for name in hands:
        strategy = strategies[name]
        players.append(Player(name, hands[name], strategy))
    game = Game(players)
    game.play()
    points = {}
    for player in game.players:
        points[player.name] = player.points
    return points
