"""What a lesson shows beside its cards: source listings, tables and pictures."""

from cardlab.display.listings import source
from cardlab.display.references import sharing
from cardlab.display.tables import side_by_side, table

__all__ = ["sharing", "side_by_side", "source", "table"]
