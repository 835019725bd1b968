"""The converter's form: a radio button and a text box for each currency, and Submit."""

from collections.abc import Iterable, Mapping
from functools import partial
from html import escape

import ipywidgets as widgets

from cardlab.currency.amounts import find_locale, format_amount, read_amount
from cardlab.currency.conversion import convert
from cardlab.currency.pictures import still
from cardlab.currency.rates import ECB, Rates, as_rates
from cardlab.display.panels import Panel
from cardlab.display.views import View

__all__ = ["CurrencyForm"]

MAJOR = ("USD", "EUR", "GBP", "JPY", "CHF", "CAD")

# The radio buttons are one widget, so they line up with the boxes only if the rows are as tall.
STYLE = """<style>
.currency-form { border: 1px solid #8888; border-radius: 8px; padding: 12px 16px; }
.currency-form .widget-radio, .currency-form .widget-radio-box { margin: 0; }
.currency-form .widget-radio-box label { display: flex; align-items: center; gap: 8px;
  flex-direction: row-reverse; justify-content: flex-end; height: 34px; white-space: nowrap; }
.currency-form .widget-radio-box input { margin: 0 0 0 3px; }
.currency-form .widget-text { height: 28px; margin: 3px 2px; }
.currency-form .widget-text input { text-align: right; font-variant-numeric: tabular-nums; }
.currency-form .widget-text label { position: absolute; clip-path: inset(50%); }
.currency-form .widget-html-content { line-height: 1.5; min-width: 0; overflow-wrap: anywhere; }
</style>"""


class CurrencyForm(Panel):
    """A converter between the given currencies. By default they are six major ones.

    If the rates lack any of those six, the default is every currency that they have.
    """

    def __init__(
        self,
        currencies: Iterable[str] | None = None,
        *,
        rates: Mapping[str, object] = ECB,
        locale: str = "en_US",
    ) -> None:
        self._rates, self._locale, self._writing = as_rates(rates), locale, False
        codes, names = _choose(currencies, self._rates), find_locale(locale).currencies
        options = [
            (f"{names[code]} ({code})" if code in names else code, code)
            for code in codes
        ]
        self.choice = widgets.RadioButtons(options=options, layout={"width": "auto"})
        self.boxes = {code: self._make_box(code) for code in codes}
        self.button = widgets.Button(description="Submit", button_style="primary")
        self.button.on_click(lambda _: self.submit())
        self.status = widgets.HTML(layout={"grid_area": "3 / 1 / 4 / 3"})
        self._say("Type an amount in any box, then press Submit.")
        self.widget = self._lay_out()

    def submit(self) -> None:
        """Convert the amount in the chosen box, and write the results into all the others."""
        source = self.choice.value
        targets = [code for code in self.boxes if code != source]
        try:
            amount, remark = read_amount(self.boxes[source].value, self._locale, source)
            results = {
                code: convert(amount, source, code, self._rates) for code in targets
            }
        except ValueError as error:
            self._say(f"In the {source} box, {error}.", is_error=True)
            return
        self._writing = True
        for code, result in results.items():
            self.boxes[code].value = format_amount(result, code, self._locale)
        self._writing = False
        self._say(f"Read as {amount:f} {source}. {remark}")

    def twin(self) -> View:
        rows = [
            f"({'x' if code == self.choice.value else ' '}) {code} [{box.value:>14}]"
            for code, box in self.boxes.items()
        ]
        text = "\n".join([*rows, "[Submit]", self._message]).replace("\u202f", " ")
        frame = "display:inline-block;border:1px solid #999;border-radius:8px;padding:12px 16px"
        html = f'<div style="{frame}">{still(self.widget)}</div>'
        return View(
            text.replace("\xa0", " ").encode("ascii", "backslashreplace").decode(), html
        )

    def _make_box(self, code: str) -> widgets.Text:
        box = widgets.Text(
            description=f"Amount in {code}",
            placeholder=format_amount(0, code, self._locale),
            continuous_update=False,  # Or a quick click on Submit overtakes the last keys typed.
            layout={"width": "auto"},
        )
        box.observe(partial(self._on_edit, code), names="value")
        return box

    def _on_edit(self, code: str, change: object) -> None:
        if not self._writing:
            self.choice.value = code
            self._say(f"Press Submit to convert from {code}.")

    def _lay_out(self) -> widgets.GridBox:
        self.button.layout = {"grid_area": "2 / 2", "width": "auto"}
        style = widgets.HTML(STYLE, layout={"display": "none"})
        cells = [
            self.choice,
            widgets.VBox(list(self.boxes.values())),
            self.button,
            self.status,
        ]
        columns = {"grid_template_columns": "1fr 210px", "grid_gap": "6px 16px"}
        grid = widgets.GridBox([*cells, style], layout={**columns, "width": "500px"})
        return grid.add_class("currency-form")

    def _say(self, message: str, is_error: bool = False) -> None:
        self._message = message.strip()
        bar = (
            "border-left:4px solid #e05252;padding-left:8px;font-weight:bold"
            if is_error
            else ""
        )
        self.status.value = (
            f'<div role="{"alert" if is_error else "status"}" style="{bar}">{escape(message)}</div>'
            f'<div style="font-size:0.9em">{escape(str(self._rates))}.<br>'
            "Cross rates are computed, and are for information only.</div>"
        )


def _choose(currencies: Iterable[str] | None, rates: Rates) -> list[str]:
    if currencies is None:
        currencies = MAJOR if all(code in rates for code in MAJOR) else rates
    if isinstance(currencies, str):
        currencies = currencies.replace(",", " ").split()
    codes = list(dict.fromkeys(map(rates.code, currencies)))
    if len(codes) < 2:
        raise ValueError(f"a form needs at least two different currencies, not {codes}")
    return codes
