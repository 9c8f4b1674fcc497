import io
import re
import zipfile
from dataclasses import dataclass
from datetime import date
from typing import Annotated

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelmill
from levelmill import ContentError, ContentFile, LevelmillError, LimitError
from levelmill.content.encounters import EventKind, Faction
from levelmill.content.rooms import read_room_kinds
from levelmill.content.table.columns import Chance, Column, Row
from levelmill.content.table.reader import read_table


@dataclass(frozen=True, kw_only=True)
class Loot(Row):
    item: Annotated[str, Column(("name",), unique=True)]
    chance: Annotated[float, Column(chance=Chance(among="rooms"))] = 1.0
    rooms: Annotated[tuple[str, ...], Column(refers="room", also=("any",))] = ()
    most_count: Annotated[int | None, Column(least=0)] = None
    volume: float = 0.0
    rare: bool = False


CLEAN = "item,chance,rooms,most_count,volume,rare\ncafé,0.25,hall|living_room,2,1.5,yes\nkey,0.5\n"
EXPECTED = (
    Loot(
        item="café", chance=0.25, rooms=("hall", "living_room"), most_count=2, volume=1.5, rare=True
    ),
    Loot(item="key", chance=0.5),
)


@pytest.fixture
def file(tmp_path):
    def save(content):
        (tmp_path / "loot").write_bytes(content.encode() if isinstance(content, str) else content)
        return ContentFile("loot.csv", tmp_path / "loot")

    return save


@pytest.fixture
def read(file):
    return lambda content: read_table(Loot, file(content), {"room": ["hall", "living_room"]})


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


AS_SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons and decimal commas": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
    "byte-order mark": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "capitals and spaces": CLEAN.upper().replace(",", " ,\xa0").replace("_", " "),
    "title": "Loot, by item\n,,\n" + CLEAN,
    "comments": "# item,chance,rooms,most_count,volume,rare\n" + CLEAN + '# a 6" nail\n\n,,,\n',
    "remark": CLEAN.replace("key,0.5", "key,0.5 # for the shed"),
    "extra column": "".join(f"note,{line}\n" for line in CLEAN.splitlines()),
    "other headers": CLEAN.replace("item", "Name").replace("most_count", "Max. Count (each)"),
    "quoted list": CLEAN.replace("hall|living_room", '"Hall, Living Room"'),
    "percent signs": CLEAN.replace("0.25", "25%").replace("0.5", "50 %"),
    "bare percents": CLEAN.replace("0.25", "25").replace("0.5", "50"),
    "total": CLEAN + "Total,0.75\n",
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_equals_a_clean_one(read, form):
    assert read(AS_SAVED[form]) == EXPECTED


def test_a_workbook_equals_a_clean_file(read):
    header = ["Item", "Chance", "Rooms", "Max count", "Volume", "Rare"]
    first = ["café", 0.25, "hall, living room", 2.0, 1.5, True]
    book = workbook(["Loot"], [], header, first, ["key", 50])
    book.active["B4"].number_format = "0%"
    book.create_sheet("Read me", 0).append(["Ask before you edit"])
    assert read(saved(book)) == EXPECTED


def test_a_strict_workbook_equals_an_ordinary_one(read):
    ordinary = zipfile.ZipFile(io.BytesIO(saved(workbook(["item", "volume"], ["key", 2]))))
    with zipfile.ZipFile(data := io.BytesIO(), "w") as strict:
        for name in ordinary.namelist():
            text = ordinary.read(name).decode()
            for kind in ("spreadsheetml", "officeDocument"):
                text = text.replace(
                    f"schemas.openxmlformats.org/{kind}/2006", f"purl.oclc.org/ooxml/{kind}"
                )
            strict.writestr(name, text)
    assert read(data.getvalue()) == (Loot(item="key", volume=2),)


def test_a_workbooks_line_break_is_a_line_break(file):
    book = workbook(["name", "description"], ["spring", "One._x000D_\nTwo."])
    assert read_table(EventKind, file(saved(book)))[0].description == "One.\nTwo."


def sheets(**texts):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in texts.items():
        sheet = book.create_sheet(title)
        for line in text.split(" / "):
            sheet.append(line.split(","))
    return saved(book)


def test_sheets_with_one_header_are_one_table(read):
    rows = read(sheets(Arms="item,weight / axe,3", Tools="Weight,Item,rare / 1,saw,yes"))
    assert rows == (Loot(item="axe", chance=0.75), Loot(item="saw", chance=0.25, rare=True))
    assert (rows[1].origin, rows.warnings) == ("loot.csv, sheet 'Tools', row 2", ())
    with pytest.raises(ContentError, match=r"'B', row 4.*already in loot.csv, sheet 'A', row 2"):
        read(sheets(A="item,rare / axe", B="item,rare / saw / awl / axe"))


@pytest.mark.parametrize(
    ("other", "cause"),
    [("item,weight,rare / axe,1", "repeats"), ("item,chance / saw,50%", "header differs")],
)
def test_a_sheet_that_is_left_out_is_named(read, other, cause):
    rows = read(sheets(New="item,weight,rare / axe,3", Old=other))
    assert [row.item for row in rows] == ["axe"]
    assert re.search(f"sheet 'Old': Left out.*{cause}", rows.warnings[0])


def test_each_table_takes_the_sheet_of_its_name(file):
    book = file(sheets(Factions="name,title,weight / a", Events="name,title,weight / b"))
    found = [read_table(kind, book) for kind in (Faction, EventKind)]
    assert [([row.name for row in rows], rows.warnings) for rows in found] == [
        (["a"], ()),
        (["b"], ()),
    ]


def test_a_workbooks_numbers_are_never_ambiguous(read):
    assert read(saved(workbook(["item", "volume"], ["key", 1.234])))[0].volume == 1.234


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        ("item,weight,rooms\na,300,hall\nb,100,hall\nc,7,any", [0.75, 0.25, 1]),
        ("item,chance\na,1\nb,0.5", [1, 0.5]),
        ("item,chance\na,1\nb,50", [0.01, 0.5]),
        ("item,chance\na,1.1%\nb,0.5", [0.011, 0.5]),
        ("item,Chance (%)\na,1\nb,0.5", [0.01, 0.005]),
    ],
)
def test_a_chance_is_read_by_its_column(read, text, chances):
    assert [row.chance for row in read(text)] == chances


def test_other_numbers_settle_thousands(read):
    assert [row.volume for row in read("item;volume\na;1.234\nb;0,5")] == [1234, 0.5]
    assert [row.volume for row in read("item;volume\na;1.234\nb;0.5")] == [1.234, 0.5]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("item,chance\na,0.5\nb,30", "row 2, column 'chance': '0.5' may be a fraction"),
        ("item,chance\na,300", "over 100%.*'weight'"),
        ("item;volume\na;1.234", "row 2, column 'volume': '1.234' may be 1234"),
        ("item,volume\na,1,5", "row 2: '5' lies beyond the last column"),
        ('item,volume\n"a,1\nb,2', "row 2: a quotation mark opens and never closes"),
        ("item,volume\n#REF!,1", "row 2, column 'item': .*spreadsheet error"),
        ("itme,volume\na,1", "'item' is missing. Is 'itme'"),
        (saved(workbook(["item", "volume"], ["a", date(2026, 2, 5)])), "'2026-02-05' is a date"),
        ("item,rare,Rare\na,yes,no", "two columns"),
        ("item,volume\n", "no rows"),
        ("", "no header row"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", r"old \.xls"),
        (saved(workbook(["item", "volume"], ["a", "=1+1"])), "cell B2: the formula has no saved"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_wrong_or_ambiguous_file_names_its_cause(read, content, cause):
    with pytest.raises(ContentError, match=f"loot.csv.*{cause}"):
        read(content)


def test_all_faults_are_named_at_once(read):
    with pytest.raises(ContentError) as caught:
        read("Loot\n\nitem,rooms,Max count,rare\na,livng room,-1\n\nA,any,1.5,perhaps\n")
    assert caught.value.message.splitlines() == [
        "loot.csv, row 4, column 'rooms': Unknown room 'livng_room'. Did you mean 'living_room'?",
        "loot.csv, row 4, column 'Max count': It is -1, but must be at least 0.",
        "loot.csv, row 6, column 'item': 'A' is already in row 4. Remove or rename one.",
        "loot.csv, row 6, column 'Max count': '1.5' is not a whole number.",
        "loot.csv, row 6, column 'rare': 'perhaps' is neither yes nor no.",
    ]


def test_a_room_row_must_agree_with_itself_and_its_table(file):
    with pytest.raises(ContentError, match=r"(?s)row 2, column 'max'.*row 3.*mean 'hall'"):
        read_room_kinds(file("kind,min,max,beside\nhall,2,1\nden,0,1,hal\n"))


def test_a_workbook_that_unpacks_too_large_is_refused(read):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(64 * 1024 * 1024 + 1))
    with pytest.raises(LimitError, match="64 MiB"):
        read(data.getvalue())


def test_a_table_is_read_once_until_it_changes(read):
    assert read(CLEAN) is read(CLEAN)
    assert read(CLEAN.replace("key", "saw"))[1].item == "saw"


@given(st.integers(0, len(CLEAN)), st.text(',;\t"\n#%.-1e ', max_size=8) | st.text(max_size=4))
def test_a_slip_of_the_keyboard_gives_sound_rows_or_a_message(read, place, slip):
    try:
        assert all(
            row.item and 0 <= row.chance <= 1 for row in read(CLEAN[:place] + slip + CLEAN[place:])
        )
    except LevelmillError as error:
        assert error.message.startswith("loot.csv")


def test_a_tables_warning_reaches_every_result_that_reads_it(tmp_path):
    (tmp_path / "rooms.csv").write_text("kind,how often\nhall,3\n", "utf-8")
    for _ in range(2):
        house = levelmill.generate("house", 1, {"rooms_table": tmp_path / "rooms.csv"})
        assert any("how often" in warning for warning in house.warnings)
