"""The Dealer lesson's pictures."""

from collections.abc import Mapping

from cardlab._validation import whole_number
from cardlab.cards import draw_hand, draw_pile
from cardlab.cards.notation import suited_cards
from cardlab.cards.randomness import Seed, generator
from cardlab.dealer.deck import SEATS, choose, cut
from cardlab.dealer.hand import Hand
from cardlab.dealer.stack import Stack, move_top
from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.views import FELT, View, side_by_side, table

__all__ = ["class_diagram", "compass", "inside", "shuffle_steps"]


def class_diagram() -> View:
    """The four classes. Each arrow points at the class that is needed."""
    stack = Box("Stack", 320, 62, ["push, pop, top", "is_empty, is_full", "size"])
    card = Box("Card", 620, 62, ["rank, suit"], width=130)
    deck = Box("Deck", 100, 235, ["shuffle", "deal"])
    hand = Box("Hand", 540, 235, ["display_unsorted", "display_sorted"])
    return diagram(
        [
            Arrow(deck, stack, "inherits from", "inherits"),
            Arrow(hand, stack, "inherits from", "inherits"),
            Arrow(stack, card, "uses", "uses"),
            Arrow(deck, hand, "uses", "uses"),
        ]
    )


def inside(stack: Stack) -> View:
    """The private array of a small stack, slot by slot."""
    whole_number("the size of a stack to look inside", stack.size, 1, 13)
    slots = {
        f"{slot} (top)" if slot == stack._top else f"{slot}": draw_hand(
            [card] if card else []
        )
        for slot, card in enumerate(stack._array)
    }
    return side_by_side(slots)


def shuffle_steps(cards: str, seed: Seed = None) -> View:
    """One shuffle of a few cards, given top first, with a column for each card that falls."""
    packet, rng = suited_cards(cards), generator(seed)
    size = whole_number("the number of cards", len(packet), 1, 13)
    deck, left, right = Stack(size), Stack(size), Stack(size)
    for card in reversed(packet):
        deck.push(card)

    def column(step: str) -> list[object]:
        return [step, *(draw_pile(stack, scale=0.66) for stack in (left, right, deck))]

    columns = [column("start")]
    cut(deck, left, right)
    columns.append(column("cut"))
    while not deck.is_full():
        how = "forced" if left.is_empty() or right.is_empty() else "coin"
        half = choose(left, right, rng)
        move_top(half, deck)
        columns.append(column(f"{how}: {'left' if half is left else 'right'}"))
    headings, *rows = zip(["", "left", "right", "deck"], *columns, strict=True)
    return table(headings, rows)


def compass(hands: Mapping[str, Hand]) -> View:
    """A bridge deal as it is printed in books: North at the top, each hand sorted."""
    if set(hands) != set(SEATS):
        raise ValueError(f"a compass needs four hands, named {', '.join(SEATS)}")
    places = {
        "North": (1, "2 / 4"),
        "West": (2, "1 / 3"),
        "East": (2, "3 / 5"),
        "South": (3, "2 / 4"),
    }
    lines, boxes = [], []
    for seat, (row, columns) in places.items():
        cards = draw_hand(
            card for suit in hands[seat].by_suit().values() for card in suit
        )
        lines.append(f"{seat}: {cards}")
        boxes.append(
            f'<div style="grid-row:{row};grid-column:{columns};text-align:center">'
            f"<div><b>{seat}</b></div>{cards.html}</div>"
        )
    style = (
        "display:grid;grid-template-columns:1fr 1fr 1fr 1fr;gap:8px;max-width:760px;"
        f"padding:12px 12px 20px;border-radius:16px;background-color:{FELT};color:#fff"
    )
    return View("\n".join(lines), f'<div style="{style}">{"".join(boxes)}</div>')
