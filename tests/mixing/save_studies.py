"""Runs the studies that `saved_study` gives: `python -m tests.mixing.save_studies`."""

import json
from dataclasses import astuple

from cardlab.mixing.simulation import SAVED, study

# The model, cards, passes and decks of each.
STUDIES = [
    *[(model, 52, 12, 100_000) for model in ("riffle", "coin-riffle", "fan")],
    ("uniform", 52, 1, 100_000),
    *[("overhand", cards, cards, 4000) for cards in (26, 52, 104)],
]


def rounded(row):
    model, *figures = astuple(row)
    return [model, *[round(figure, 7) for figure in figures]]


def entry(model, cards, passes, decks):
    """One study as JSON, with a line for each row."""
    found = study(model, passes, decks, seed=1, cards=cards)
    rows = ",\n".join(json.dumps(rounded(row)) for row in found.rows)
    name = f"{model} of {cards} cards"
    return f'"{name}": {{"cards": {cards}, "decks": {decks}, "rows": [\n{rows}]}}'


if __name__ == "__main__":
    entries = ",\n".join(entry(*each) for each in STUDIES)
    SAVED.write_text(f"{{{entries}}}\n", encoding="utf-8")
