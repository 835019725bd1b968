from cardlab.display.panels import Stepper
from cardlab.display.views import View


class Counting(Stepper):
    def twin(self):
        return View(str(self.slider.value), f"<p>{self.slider.value}</p>")


def lit(stepper):
    return not stepper.back.disabled, not stepper.next.disabled


def test_a_button_is_lit_only_when_it_leads_somewhere():
    stepper = Counting(3, 1, "counting")
    assert lit(stepper) == (True, True)
    stepper.next.click()
    stepper.next.click()  # The second half of a double click.
    assert (stepper.picture.value, lit(stepper)) == ("<p>2</p>", (True, False))
    stepper.back.click()
    assert (stepper.picture.value, lit(stepper)) == ("<p>1</p>", (True, True))
    stepper.slider.value = 0
    assert (stepper.picture.value, lit(stepper)) == ("<p>0</p>", (False, True))


def test_it_may_open_at_an_end():
    assert lit(Counting(3, 2, "counting")) == (True, False)
    assert lit(Counting(1, 0, "counting")) == (False, False)
