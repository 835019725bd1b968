from cardlab import parse_cards
from cardlab.dealer import Hand

# The assignment's, with its two displays.
EXAMPLE = "3D 8D QS KS 5C 9D 10S AH 2D JS AC 6H QH"


def hand_of(text, size=13):
    hand = Hand(size)
    for card in parse_cards(text):
        hand.push(card)
    return hand


def test_the_assignments_example(capsys):
    hand = hand_of(EXAMPLE)
    hand.display_unsorted()
    hand.display_sorted()
    hand.display_unsorted()
    lines = [EXAMPLE, "S: K Q J 10", "H: A Q 6", "D: 9 8 3 2", "C: A 5", EXAMPLE]
    assert capsys.readouterr().out.splitlines() == lines


def test_a_part_filled_hand_with_void_suits(capsys):
    hand_of("2H AH").display_sorted()
    assert capsys.readouterr().out == "S:\nH: A 2\nD:\nC:\n"
