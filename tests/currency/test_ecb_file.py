"""The bank's two layouts, with a few of its columns."""

import zipfile
from datetime import date
from decimal import Decimal

import pytest

from cardlab.currency import Rates, convert

DAILY = (
    "Date, USD, JPY, CZK, IDR, \n23 November 2026, 1.0939, 174.01, 24.455, 19932.94, \n"
)
HISTORY = """Date,USD,JPY,CYP,CZK,IDR,
2026-11-23,1.0939,174.01,N/A,24.455,19932.94,
2026-11-20,1.1,170,N/A,24,19000,
2007-12-31,1.4721,164.93,0.585274,26.628,13826.7,
"""
RATES = {"USD": "1.0939", "JPY": "174.01", "CZK": "24.455", "IDR": "19932.94", "EUR": 1}
HEAD, *DAYS = HISTORY.splitlines()
GERMAN = HISTORY.replace(",", ";").replace(".", ",")
SAVED = {
    "daily": DAILY,
    "history": HISTORY,
    "oldest first": "\n".join([HEAD, *reversed(DAYS)]),
    "Windows": "\ufeff" + DAILY.replace("\n", "\r\n"),
    "old Mac": DAILY.replace("\n", "\r"),
    "Unicode text": HISTORY.replace(",", "\t").encode("utf-16"),
    "German": GERMAN.replace("2026-11-23", "23.11.2026"),
    "German, grouped": GERMAN.replace("19932,94", "19.932,94"),
    "grouped": DAILY.replace("19932.94", '"19,932.94"'),
    "short date": DAILY.replace("23 November 2026", "23-Nov-26"),
    "Italian": DAILY.replace("November", "novembre"),
    "Windows code page": f"Taux à 16 h, en €\n{GERMAN}".replace(
        "19932", "19\xa0932"
    ).encode("cp1252"),
    "Japanese title": f"為替、レート\n{DAILY}".encode("shift_jis"),
    "weekday and time": DAILY.replace("23 November 2026", "Mon Nov 23 2026 4:00 PM"),
    "Japanese": DAILY.replace("23 November 2026", "2026年11月23日"),
    "Bulgarian": DAILY.replace("23 November 2026", "23.11.2026 г."),
    "American": DAILY.replace("23 November 2026", "11/23/2026"),
    "British": DAILY.replace("23 November 2026", "23/11/2026"),
    "date as a number": DAILY.replace("23 November 2026", "46349"),
    "with a title and gaps": f"sep=,\nOur rates,,\n\n{DAILY},,,\nSource: ECB\n",
    "in one column": "".join(f'"{line}"\n' for line in DAILY.splitlines()),
}


def read(tmp_path, contents):
    file = tmp_path / "rates.csv"
    file.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return Rates.from_ecb(file)


@pytest.mark.parametrize("how", SAVED)
def test_the_newest_day_is_read(tmp_path, how):
    rates = read(tmp_path, SAVED[how])
    assert dict(rates) == {code: Decimal(rate) for code, rate in RATES.items()}
    assert str(rates) == "Rates of 23 November 2026, from the European Central Bank"


def test_the_zip_as_it_is_downloaded(tmp_path):
    with zipfile.ZipFile(tmp_path / "eurofxref-hist.zip", "w") as archive:
        archive.writestr("eurofxref-hist.csv", HISTORY)
    rates = Rates.from_ecb(str(tmp_path / "eurofxref-hist.zip"))
    assert convert(100, "USD", "JPY", rates) == 15907


def test_the_base_is_the_euro_even_when_the_dollar_is_1(tmp_path):
    rates = read(tmp_path, "Date,USD,JPY,\n2022-08-31,1,138.72,\n")
    assert convert(100, "EUR", "JPY", rates) == 13872


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("03/04/2026", None),
        ("01/02/2026", date(2026, 1, 2)),  # 1 February is a Sunday.
        ("26-10-30", date(2026, 10, 30)),  # 26 October 2030 is a Saturday.
        ("2026-03-04", date(2026, 3, 4)),
        ("4 déc. 2026", date(2026, 12, 4)),
        ("26. 11. 23.", date(2026, 11, 23)),  # 26 November 2023 is a Sunday.
        ("30. Okt 26", date(2026, 10, 30)),
    ],
)
def test_a_date_that_could_be_either_of_two_is_not_guessed(tmp_path, typed, day):
    assert read(tmp_path, DAILY.replace("23 November 2026", typed)).date == day


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "no row of headings"),
        (b"\x89PNG\x00\xff", "no row of headings"),
        (HEAD, "no day's rates"),
        (DAILY.replace("174.01", "lots"), "JPY is 'lots'"),
        (DAILY.replace("174.01", "0"), "JPY must be a positive"),
        (DAILY.replace("174.01", "174,01"), "one rate for each|no heading"),
        (DAILY[:-20], "one rate for each"),
        (DAILY.replace("November", "Brumaire"), "is no date"),
        (DAILY.replace("23 November", "November"), "is no date"),
        ("Date,USD\n13/11/2026,1.1\n11/16/2026,1.2", "'11/16/2026' is no date"),
        ("Date,USD\n03/04/2026,1.1\n04/03/2026,1.2", "its day or its month first"),
        ("Date;CZK\n2026-11-23;24,455", "decimals or thousands"),
        (DAILY + " " * 20_000_000, "more than 20,000,000 bytes"),
    ],
    ids=lambda each: repr(each[:30]),
)
def test_a_refusal_names_its_cause(tmp_path, contents, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, contents)


def test_a_missing_file(tmp_path):
    with pytest.raises(ValueError, match=r"cannot read .*nowhere\.csv"):
        Rates.from_ecb(tmp_path / "nowhere.csv")
