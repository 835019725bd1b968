"""The game itself, card by card. This is the definition that the fast simulation must match."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from cardlab._validation import whole_number
from cardlab.blackjack.rules import (
    ACE,
    RULES,
    Rules,
    Total,
    hand_total,
    payoff,
    values_of,
)
from cardlab.blackjack.status import Row, Status
from cardlab.blackjack.strategies import Strategy, decide, find_strategy
from cardlab.cards import Card, PileOfCards
from cardlab.cards.card import AnyCard
from cardlab.cards.notation import suited_cards
from cardlab.cards.randomness import Seed, generator


class Hand(PileOfCards):
    """A pile with a bet on it. `gain` is None until the bet is settled."""

    bet = 1
    gain: Fraction | None = None
    from_split = False

    @property
    def cards(self) -> tuple[AnyCard | None, ...]:
        """What can be seen, in the order dealt."""
        return tuple(card.seen for card in self)[::-1]

    @property
    def values(self) -> list[int]:
        return values_of(card.card for card in self)[::-1]

    @property
    def total(self) -> Total:
        return hand_total(self.values)

    @property
    def natural(self) -> bool:
        return len(self) == 2 and self.total.points == 21 and not self.from_split

    def note(self) -> str:
        if None in self.cards:
            return f"{'ace' if self.values[0] == ACE else self.values[0]} showing"
        total = self.total
        kind = "soft " if total.soft else "bust with " if total.points > 21 else ""
        notes = ["natural" if self.natural else f"{kind}{total.points}"]
        notes += ["doubled"] if self.bet == 2 else []
        if self.gain is not None:
            verb = "wins" if self.gain > 0 else "loses"
            notes.append(f"{verb} {abs(float(self.gain)):g}" if self.gain else "push")
        return ", ".join(notes)


@dataclass(frozen=True)
class Player:
    name: str
    strategy: str | Strategy = "basic"
    insures: bool = False


@dataclass
class Seat:
    """A player's hands, the bets gained in this round, and those gained in all."""

    player: Player
    strategy: Strategy
    hands: list[Hand] = field(default_factory=list)
    net: Fraction = Fraction(0)
    total: Fraction = Fraction(0)

    def __str__(self) -> str:
        net, total = (
            f"{float(bets):+.10g}" if bets else "0" for bets in (self.net, self.total)
        )
        return f"{self.player.name}: {net} this round, {total} in all"


class Table:
    """The house and its players. `cards` are brought to the top of the shuffled shoe."""

    def __init__(
        self,
        players: int | Sequence[Player | str] = 3,
        rules: Rules = RULES,
        *,
        seed: Seed = None,
        cards: str | Iterable[str | Card] = (),
    ) -> None:
        if isinstance(players, str) or not isinstance(players, Sequence):
            count = whole_number("the number of players", players, 1, 7)
            players = [f"Player {number + 1}" for number in range(count)]
        whole_number("the number of players", len(players), 1, 7)
        people = [
            each if isinstance(each, Player) else Player(str(each)) for each in players
        ]
        self.seats = [
            Seat(each, find_strategy(each.strategy, rules)) for each in people
        ]
        self.rules, self.rounds, self._rng = rules, 0, generator(seed)
        self.shoe, self.discards, self.dealer = PileOfCards(), PileOfCards(), Hand()
        self.shoe.make_deck(
            "blackjack", whole_number("the decks to deal from", rules.decks, 1, 8)
        )
        self.shoe.shuffle(self._rng)
        self.shoe.bring_to_top(suited_cards(cards))
        self._cut_card, self._cut_card_out = len(self.shoe) // 4, False

    def play_round(self) -> list[Status]:
        """Play one round, and return the status after each play."""
        return list(self._round())

    def _round(self) -> Iterator[Status]:
        yield self._deal()
        if self.dealer.values[0] >= 10:
            yield from self._peek()
        if not self.dealer.natural:
            for seat in self.seats:
                for (
                    hand
                ) in seat.hands:  # A split adds to this list, just ahead of the loop.
                    yield from self._play(seat, hand)
        yield from self._play_dealer()
        yield self._settle()

    def _peek(self) -> Iterator[Status]:
        natural, verdict = self.dealer.natural, ""
        for seat in self.seats:
            if seat.player.insures and self.dealer.values[0] == ACE:
                seat.net += 1 if natural else Fraction(-1, 2)
                verdict = " Insurance wins 1." if natural else " Insurance loses 0.5."
                yield self._status(
                    f"{seat.player.name} buys insurance: half a bet, at 2 to 1."
                )
        yield self._status(
            f"The dealer peeks, and has {'a' if natural else 'no'} natural.{verdict}"
        )

    def _deal(self) -> Status:
        for hand in [self.dealer, *self._hands()]:
            sweep(hand, self.discards)
        self.rounds, news = self.rounds + 1, ""
        if self._cut_card_out:
            self._shuffle_in_discards()
            self._cut_card_out, news = False, " The shoe is shuffled."
        for seat in self.seats:
            seat.hands, seat.net = [Hand()], Fraction(0)
        for hand in [*self._hands(), self.dealer] * 2:
            self._draw(hand)
        next(iter(self.dealer)).face_down()
        return self._status(
            f"Round {self.rounds}.{news} Each player bets 1 and gets two cards."
        )

    def _play(self, seat: Seat, hand: Hand) -> Iterator[Status]:
        name, move = seat.player.name, "hit"
        while move in ("hit", "split") and hand.total.points <= 21 and not hand.natural:
            if len(hand) == 1:
                yield self._status(
                    f"{name} gets {self._draw(hand)} on a split hand.", hand
                )
            legal = self.rules.legal_moves(hand.values, len(seat.hands))
            move = decide(seat.strategy, hand.total, self.dealer.values[0], legal)
            yield self._status(f"{name} {self._make(move, seat, hand)}.", hand)

    def _make(self, move: str, seat: Seat, hand: Hand) -> str:
        """Make a move, and say what it was."""
        match move:
            case "hit":
                return f"hits and draws {self._draw(hand)}"
            case "double":
                hand.bet = 2
                return f"doubles the bet and draws {self._draw(hand)}"
            case "split":
                seat.hands.insert(seat.hands.index(hand) + 1, other := Hand())
                other.add_card_to_pile(hand.take_top_card())
                hand.from_split = other.from_split = True
                return "splits the pair into two hands"
            case "surrender":
                hand.gain = Fraction(-1, 2)
                return "surrenders half the bet"
        return f"stands on {hand.total.points}"

    def _play_dealer(self) -> Iterator[Status]:
        dealer, hole = self.dealer, next(iter(self.dealer))
        hole.face_up()
        yield self._status(f"The dealer turns over {hole.card}.", dealer)
        if any(
            h.gain is None and h.total.points <= 21 and not h.natural
            for h in self._hands()
        ):
            while self.rules.dealer_hits(dealer.total):
                yield self._status(f"The dealer draws {self._draw(dealer)}.", dealer)

    def _settle(self) -> Status:
        for seat in self.seats:
            for hand in seat.hands:
                hand.gain = hand.gain or self._gain(hand)
                seat.net += hand.gain
            seat.total += seat.net
        return self._status("The bets are settled.", None, *map(str, self.seats))

    def _gain(self, hand: Hand) -> Fraction:
        if self.dealer.natural:
            return Fraction(0 if hand.natural else -1)
        if hand.natural:
            return Fraction(self.rules.natural_pays).limit_denominator()
        return Fraction(hand.bet * payoff(hand.total.points, self.dealer.total.points))

    def _draw(self, hand: Hand) -> AnyCard:
        if not self.shoe:
            if not self.discards:
                raise ValueError(
                    "every card is on the table: use more decks or fewer players"
                )
            self._shuffle_in_discards()
        card = self.shoe.take_top_card()
        card.face_up()
        hand.add_card_to_pile(card)
        self._cut_card_out |= len(self.shoe) < self._cut_card
        return card.card

    def _shuffle_in_discards(self) -> None:
        sweep(self.discards, self.shoe)
        self.shoe.shuffle(self._rng)

    def _hands(self) -> list[Hand]:
        return [hand for seat in self.seats for hand in seat.hands]

    def _status(
        self, message: str, moved: Hand | None = None, *accounts: str
    ) -> Status:
        named = [(seat.player.name, hand) for seat in self.seats for hand in seat.hands]
        rows = (
            Row(n, h.cards, h.note(), h is moved)
            for n, h in [("Dealer", self.dealer), *named]
        )
        return Status(message, tuple(rows), accounts)


def sweep(source: PileOfCards, target: PileOfCards) -> None:
    """Move every card across, face down."""
    while source:
        card = source.take_top_card()
        card.face_down()
        target.add_card_to_pile(card)
