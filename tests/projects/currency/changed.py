"""The change request is made. A converter remembers, and a form only shows."""

import ipywidgets as widgets
from model import convert, parse_amount


class Converter:
    REMEMBERED = 3

    def __init__(self, rates):
        self._rates = rates
        self._recent = []

    def codes(self):
        return list(self._rates)

    def submit(self, text, source):
        amount = parse_amount(text)
        amounts = {c: convert(amount, source, c, self._rates) for c in self._rates}
        self._recent.insert(0, (amount, source, amounts["EUR"]))
        del amounts[source]
        return amounts

    def recent(self):
        return self._recent[: self.REMEMBERED]


class Form:
    def __init__(self, converter):
        self._converter = converter
        codes = converter.codes()
        self._choice = widgets.RadioButtons(options=codes)
        self._boxes = {code: widgets.Text(continuous_update=False) for code in codes}
        self._message = widgets.Label()
        self._list = widgets.VBox()
        button = widgets.Button(description="Submit")
        button.on_click(self._submit)
        row = widgets.HBox([self._choice, widgets.VBox(list(self._boxes.values()))])
        self.box = widgets.VBox([row, button, self._message, self._list])

    def _submit(self, button):
        source = self._choice.value
        try:
            amounts = self._converter.submit(self._boxes[source].value, source)
        except ValueError as error:
            self._message.value = str(error)
            return
        self._message.value = ""
        for code, amount in amounts.items():
            self._boxes[code].value = str(amount)
        self._list.children = [
            widgets.Label(f"{amount} {code} = {euros} EUR")
            for amount, code, euros in self._converter.recent()
        ]


def make_form(rates):
    return Form(Converter(rates)).box
