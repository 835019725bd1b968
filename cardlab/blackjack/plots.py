"""The Blackjack lesson's plots. Exact six-deck figures are from Eric Farmer's analyser 7.6."""

import numpy as np
from matplotlib.colors import ListedColormap

from cardlab._validation import whole_number
from cardlab.blackjack.arrays import Shoes, make_chart, play_rounds
from cardlab.blackjack.odds import dealer_outcomes, infinite_deck_edge
from cardlab.blackjack.rules import RULES, VALUES, Rules, hand_total
from cardlab.blackjack.strategies import MOVES, Strategy, decide, find_strategy
from cardlab.display.diagrams import Arrow, Box, diagram
from cardlab.display.plots import COLOURS, GREY, Plot, new_figure
from cardlab.display.views import View

__all__ = ["bankrolls", "class_diagram", "dealer_fate", "rule_costs", "strategy_chart"]

NAMES = [*map(str, range(2, 11)), "A"]
EXACT_EDGES = {"basic": 0.4059, "dealer": 5.6756, "never-bust": 6.0131}
VARIANTS = {
    "surrender allowed": (Rules(surrender=True), 0.3332),
    "no double after split": (Rules(double_after_split=False), 0.5476),
    "dealer hits soft 17": (Rules(hit_soft_17=True), 0.6181),
    "a natural pays 6:5": (Rules(natural_pays=1.2), 1.7656),
}


def class_diagram() -> View:
    """Blackjack's classes, above the ones that any game can use."""
    table, hand = (
        Box("Table", 110, 45, ["play_round"]),
        Box("Hand", 400, 45, ["total, bet"]),
    )
    pile = Box(
        "PileOfCards", 110, 200, ["make_deck", "take_top_card", "add_card_to_pile"]
    )
    piece = Box("TableCard", 400, 200, ["face_up, face_down", "status, value, suit"])
    uses = [(table, hand), (table, pile), (pile, piece), (piece, Box("Card", 690, 200))]
    arrows = [Arrow(start, end, "has", "uses") for start, end in uses]
    return diagram([*arrows, Arrow(hand, pile, "inherits from", "inherits")])


def dealer_fate(rules: Rules = RULES) -> Plot:
    """How the dealer's hand ends, for each up-card."""
    fates = [dealer_outcomes(name, rules) for name in NAMES]
    busts = {name: fate["bust"] for name, fate in zip(NAMES, fates, strict=True)}
    title = f"The dealer busts most with a {max(busts, key=busts.__getitem__)} showing"
    figure, axes = new_figure(title)
    shades, floor = (
        ["#f0955a", "#e3eef7", "#c6dbef", "#9ecae1", "#6baed6", "#4292c6", "#bbb"],
        0.0,
    )
    for end, shade in zip(["bust", *range(17, 22), "natural"], shades, strict=True):
        heights = np.array([100 * fate[end] for fate in fates])
        bars = axes.bar(NAMES, heights, bottom=floor, color=shade, edgecolor="white")
        labels = [f"{h:.{1 if end == 'bust' else 0}f}%" if h else "" for h in heights]
        axes.bar_label(bars, labels, label_type="center", fontsize=9)
        axes.text(9.5, (floor + heights / 2)[-1], end, va="center", fontweight="bold")
        floor = floor + heights
    axes.set(
        xlabel="up-card", ylabel="exact chance (%)", ylim=(0, 100), xlim=(-0.6, 10.4)
    )
    return Plot(
        figure,
        f"{title}. Busts: " + ", ".join(f"{n}: {p:.1%}" for n, p in busts.items()),
    )


def strategy_chart(strategy: str | Strategy = "basic", rules: Rules = RULES) -> Plot:
    """A strategy's first move with each hand, against each up-card."""

    def moves(hand: list[int]) -> list[int]:
        total, legal = hand_total(hand), rules.legal_moves(hand)
        return [MOVES.index(decide(play, total, up_card, legal)) for up_card in VALUES]

    groups = {
        "hard total": {
            str(n): [2, n - 2] if n < 12 else [10, n - 10] for n in range(8, 18)
        },
        "soft total": {str(11 + value): [11, value] for value in range(2, 10)},
        "pair of": {
            name: [value, value] for name, value in zip(NAMES, VALUES, strict=True)
        },
    }
    play, words = find_strategy(strategy, rules), []
    grids = [[moves(hand) for hand in hands.values()] for hands in groups.values()]
    varied = sum(len(set(row)) > 1 for grid in grids for row in grid)
    title = f"The dealer's up-card changes the move for {varied} of these 28 hands"
    figure, panels = new_figure(title, (9.5, 4), ncols=3)
    key = (
        "H hit     S stand     D double     P split"
        + "     R surrender" * rules.surrender
    )
    figure.supxlabel(key, fontsize=11)
    shades = ListedColormap(["#f3f4f6", "#8fd6bd", "#8ec4e8", "#f7d488", "#e6b5d0"])
    for axes, grid, (group, hands) in zip(panels, grids, groups.items(), strict=True):
        for row, name in enumerate(hands):
            words.append(
                f"{group} {name}: " + "".join("HPDSR"[move] for move in grid[row])
            )
            for column, move in enumerate(grid[row]):
                axes.text(column, row, "HPDSR"[move], ha="center", va="center")
        axes.imshow(grid, cmap=shades, vmin=0, vmax=4, aspect="auto")
        axes.axvline(4.5, color=GREY, linewidth=1)
        axes.set(xticks=range(10), xticklabels=NAMES, xlabel="up-card", ylabel=group)
        axes.set(yticks=range(len(hands)), yticklabels=list(hands))
    return Plot(figure, f"{title}. Moves against 2 to A. {'; '.join(words)}")


def bankrolls(seed: int = 1) -> Plot:
    """What 500 people gain over 1,000 rounds each, under each built-in strategy."""
    title = "Basic strategy loses slowly, and the simple strategies lose fast"
    figure, panels = new_figure(title, (9.5, 4), ncols=3, sharey=True)
    rounds, words = np.arange(1, 1001), []
    for axes, colour, (name, edge) in zip(
        panels, COLOURS, EXACT_EDGES.items(), strict=False
    ):
        shoes = Shoes(500_000, 6, [whole_number("the seed", seed, 0, 2**64)])
        net = play_rounds(shoes, make_chart(find_strategy(name, RULES), RULES), RULES)
        paths = net.reshape(1000, 500).cumsum(axis=0)
        axes.fill_between(
            rounds, *np.percentile(paths, [5, 95], axis=1), color=colour, alpha=0.15
        )
        axes.plot(rounds, paths[:, :5], color=colour, linewidth=0.7)
        axes.plot(
            rounds, -edge / 100 * rounds, "k--", label=f"exact average: −{edge:.2f}%"
        )
        axes.axhline(0, color=GREY, linewidth=0.6)
        words.append(f"{name}: {(paths[-1] > 0).mean():.0%} end ahead")
        axes.set(title=words[-1], xlabel="rounds played")
        axes.legend(loc="lower left", frameon=False)
    panels[0].set_ylabel("bets gained\n(5 people; the band holds 90% of 500)")
    return Plot(
        figure, f"{title}. Of 500 people, after 1,000 rounds, {'; '.join(words)}"
    )


def rule_costs() -> Plot:
    """What each change of rule adds to the house edge: ours, beside the exact figure."""
    ours = [
        100 * (infinite_deck_edge(r) - infinite_deck_edge())
        for r, _ in VARIANTS.values()
    ]
    exact = [edge - EXACT_EDGES["basic"] for _, edge in VARIANTS.values()]
    title = "Paying 6:5 costs the player far more than any other rule"
    figure, axes = new_figure(title, (8, 3.6))
    for shift, costs, label in [
        (0.2, ours, "ours, infinite deck"),
        (-0.2, exact, "exact, 6 decks"),
    ]:
        look = (
            {"color": COLOURS[0]} if costs is ours else {"color": "#ccc", "hatch": "//"}
        )
        bars = axes.barh(np.arange(4) + shift, costs, 0.38, label=label, **look)
        axes.bar_label(bars, fmt="%+.2f", padding=3)
    axes.set(yticks=range(4), yticklabels=list(VARIANTS), xlim=(-0.25, 1.5))
    axes.set_xlabel("added to the house edge (percentage points)")
    axes.legend(loc="lower right", frameon=False)
    rows = zip(VARIANTS, ours, exact, strict=True)
    return Plot(
        figure,
        f"{title}. " + "; ".join(f"{n}: {a:+.2f}, exact {b:+.2f}" for n, a, b in rows),
    )
