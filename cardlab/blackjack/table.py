"""The game, card by card. It is the definition that the fast simulation must match."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from cardlab._validation import checked, whole_number
from cardlab.blackjack.rules import ACE, RULES, Rules, payoff
from cardlab.blackjack.seats import Hand, Player, Seat
from cardlab.blackjack.shoe import Shoe, sweep
from cardlab.blackjack.status import Event, Status, status_after
from cardlab.blackjack.strategies import decide, find_strategy
from cardlab.blackjack.undo import Bookmark, Rewindable
from cardlab.cards import Card, PileOfCards
from cardlab.cards.card import suited_cards
from cardlab.cards.randomness import Seed, generator


class Table:
    """The house and its players. `cards` are brought to the top of the shuffled shoe.

    >>> plays = Table(["Ann"], cards="KS 7C QS JC").play_round()
    >>> plays[1].message
    'Ann stands on 20.'
    """

    @checked
    def __init__(
        self,
        players: int | Sequence[Player | str] = 3,
        rules: Rules = RULES,
        *,
        seed: Seed = None,
        cards: str | Iterable[str | Card] = (),
    ) -> None:
        self.rules = rules
        self.rounds = 0
        self.seats = _seats_for(players, rules)
        self.dealer = Hand()
        decks = whole_number("the decks to deal from", rules.decks, 1, 8)
        self._rng = Rewindable(generator(seed))
        self.shoe = Shoe(decks, self._rng)
        self.shoe.bring_to_top(suited_cards(cards))
        self._plays: list[Status] = []

    @property
    def discards(self) -> PileOfCards:
        """The cards of earlier rounds."""
        return self.shoe.discards

    def play_round(self) -> list[Status]:
        """Play one round, and return the status after each play.

        If a strategy fails, the table is left as it was before the round.
        """
        piles = [self.shoe, self.discards, self.dealer, *self._hands()]
        bookmark = Bookmark(piles, owners=[self, self.shoe, *self.seats])
        self._rng.mark()
        self._plays = []
        try:
            self._round()
        except BaseException:
            bookmark.go_back(new_piles=self._hands())
            self._rng.rewind()
            raise
        return self._plays

    def _round(self) -> None:
        self._deal()
        if self.dealer.values[0] >= 10:
            self._peek()
        if not self.dealer.natural:
            for seat in self.seats:
                self._play_seat(seat)
        self._play_dealer()
        self._settle()

    def _deal(self) -> None:
        for hand in [self.dealer, *self._hands()]:
            sweep(hand, self.discards)
        self.rounds += 1
        needs_a_shuffle = self.shoe.cut_card_is_out
        if needs_a_shuffle:
            self.shoe.shuffle_in_discards()
            self.shoe.cut_card_is_out = False
        for seat in self.seats:
            seat.hands = [Hand()]
            seat.net = Fraction(0)
        for _ in range(2):
            for hand in [*self._hands(), self.dealer]:
                self.shoe.deal(hand)
        hole_card, _ = self.dealer
        hole_card.face_down()
        self._report(Event("shuffle and deal" if needs_a_shuffle else "deal"))

    def _peek(self) -> None:
        for seat in self.seats:
            if seat.player.insures and self.dealer.values[0] == ACE:
                seat.net += 1 if self.dealer.natural else Fraction(-1, 2)
                self._report(Event("insure", seat))
        self._report(Event("peek"))

    def _play_seat(self, seat: Seat) -> None:
        hand = seat.hand_to_play()
        while hand is not None:
            if len(hand) == 1:
                self.shoe.deal(hand)
                self._report(Event("second card", seat, hand))
            legal = self.rules.legal_moves(hand.values, len(seat.hands))
            move = decide(seat.strategy, hand.total, self.dealer.values[0], legal)
            self._make(move, seat, hand)
            self._report(Event(move, seat, hand))
            hand = seat.hand_to_play()

    def _make(self, move: str, seat: Seat, hand: Hand) -> None:
        if move == "hit":
            self.shoe.deal(hand)
        elif move == "double":
            hand.bet = 2
            self.shoe.deal(hand)
        elif move == "split":
            seat.split(hand)
        elif move == "surrender":
            hand.gain = Fraction(-1, 2)
        hand.has_stopped = move not in ("hit", "split")

    def _play_dealer(self) -> None:
        hole_card, _ = self.dealer
        hole_card.face_up()
        self._report(Event("turn over", hand=self.dealer))
        if not any(_depends_on_the_dealer(hand) for hand in self._hands()):
            return
        while self.rules.dealer_hits(self.dealer.total):
            self.shoe.deal(self.dealer)
            self._report(Event("dealer draws", hand=self.dealer))

    def _settle(self) -> None:
        for seat in self.seats:
            for hand in seat.hands:
                if hand.gain is None:
                    hand.gain = self._gain(hand)
                seat.net += hand.gain
            seat.total += seat.net
        self._report(Event("settle"))

    def _gain(self, hand: Hand) -> Fraction:
        if self.dealer.natural:
            return Fraction(0 if hand.natural else -1)
        if hand.natural:
            return Fraction(self.rules.natural_pays).limit_denominator()
        return Fraction(hand.bet * payoff(hand.total.points, self.dealer.total.points))

    def _hands(self) -> list[Hand]:
        return [hand for seat in self.seats for hand in seat.hands]

    def _report(self, event: Event) -> None:
        self._plays.append(status_after(event, self.rounds, self.dealer, self.seats))


def _depends_on_the_dealer(hand: Hand) -> bool:
    return hand.gain is None and not hand.is_bust and not hand.natural


def _seats_for(players: int | Sequence[Player | str], rules: Rules) -> list[Seat]:
    if isinstance(players, str) or not isinstance(players, Sequence):
        count = whole_number("the number of players", players, 1, 7)
        players = [f"Player {number}" for number in range(1, count + 1)]
    whole_number("the number of players", len(players), 1, 7)
    seats = []
    for each in players:
        player = each if isinstance(each, Player) else Player(each)
        seats.append(Seat(player, find_strategy(player.strategy, rules)))
    return seats
