"""A table that could be misread is understood, or else the user is told."""

import re

import openpyxl
import pytest

from levelmill import ContentError, ContentFile, LevelmillError, generate
from levelmill.content.encounters import read_encounters
from levelmill.content.furniture import FurnitureRow
from levelmill.content.loot import ItemKind, LootRow
from levelmill.content.objects import ObjectKind
from levelmill.content.perils import Enemy
from levelmill.content.rooms import RoomKind
from levelmill.content.table.reader import read_table, sample

NAMES = {"room": ["kitchen", "hall"], "object": ["fridge", "stove"], "item": ["milk"]}


@pytest.fixture
def save(tmp_path):
    def write(text, name="mine.csv"):
        (tmp_path / name).write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def read(save):
    return lambda row_type, text: read_table(row_type, ContentFile("mine.csv", save(text)), NAMES)


@pytest.mark.parametrize(
    ("row_type", "typed", "clean"),
    [
        (FurnitureRow, "Room Name;Object / hall;stove", "room;object / hall;stove"),
        (FurnitureRow, "Location;Object / hall;stove", "room;object / hall;stove"),
        (FurnitureRow, "object;Min Qty;Qty (max) / stove;1;2", "object;least;most / stove;1;2"),
        (FurnitureRow, "object;required;max / stove;yes;2", "object;least;most / stove;1;2"),
        (
            FurnitureRow,
            "object;count / stove;2 / fridge;1-3",
            "object;min;max / stove;2;2 / fridge;1;3",
        ),
        (FurnitureRow, "object;count;chance / stove;2;50%", "object;most;chance / stove;2;50%"),
        (RoomKind, "Room Name;count / den;2", "kind;least;most / den;2;2"),
        (RoomKind, "kind;min area / den;12 m²", "kind;min area / den;12"),
        (ItemKind, "name;value;weight / a;10 €;1,5 kg", "name;value;weight / a;10;1.5"),
        (ItemKind, "name;Value / a;$10 / b;$10-$20", "name;min value;max value / a;10 / b;10;20"),
        (ItemKind, "name;value;max value / a;10 – 20 €;", "name;value;max value / a;10;20"),
        (ItemKind, "name;weight / a;1e-2", "name;weight / a;0.01"),
        (ItemKind, "Name;WeightKg;ItemType / a;2;b", "name;weight;category / a;2;b"),
        (ItemKind, "NAME;WEIGHTKG;itemtype / ;[stone] / a;2;b", "name;weight;type / a;2;b"),
        (ItemKind, "item_id;price_in_gp;Volumes / a;2;3", "name;value;volume / a;2;3"),
        (ItemKind, "name;weight;value / ;kg;(gp) / a;2;3", "name;weight;value / a;2;3"),
        (ItemKind, "name;weight / string;float / a;2", "name;weight / a;2"),
        (LootRow, "ContainerId;ItemId / stove;milk", "object;item / stove;milk"),
        (LootRow, "item;chance / -;% / milk;5", "item;chance / milk;5%"),
        (LootRow, "item;ChancePct / milk;0.5", "item;chance / milk;0.5%"),
    ],
)
def test_common_headers_units_and_ranges_equal_a_clean_table(read, row_type, typed, clean):
    rows = read(row_type, typed)
    assert (rows, rows.warnings) == (read(row_type, clean), ())


@pytest.mark.parametrize(
    ("row_type", "text", "cause"),
    [
        (FurnitureRow, "object;chance / stove;1 / fridge;5", "row 3.*% sign.*'weight'"),
        (FurnitureRow, "room;object / kitchen;stove / ;fridge", "row 3.*'kitchen', as above"),
        (FurnitureRow, "Location;object / hal;stove", "mean 'hall'"),
        (LootRow, "object;item / stove;milk / ;milk", "row 3.*'stove', as above"),
        (ItemKind, "name;size / a;2 / b;big", "'big' is not a number"),
        (ItemKind, "name / a / <<<<<<< HEAD / b / ======= / c / >>>>>>> main", "row 3.*merge"),
        (ItemKind, "name / a / ======= / c", "row 3.*unfinished merge"),
        *(
            (ItemKind, f"name;value / a;{date}", "is a date. Excel")
            for date in ("5-Feb", "Feb-05", "05. Okt", "2/5/2026", "05.02.2026", "2026-02-05")
        ),
        (LootRow, "Room;Object / hall;stove", "The column 'item' is missing"),
        (ItemKind, "name;weight / a;1 kg / b;2 kg / c;500 g", "row 4.*one unit"),
        (ItemKind, "name;value / a;10k", "not a number"),
        (ItemKind, "name;value / a;20-10", "column 'value': It is below the least value"),
        (ItemKind, "name;weight / a;1-2", "one number"),
        (
            RoomKind,
            "kind;min area;max area;min;max;outdoor / hall;9;30;1;3;perhaps / den;30;9;3;1;no",
            "(?s)neither yes.*It is 9, below the least area, 30.*below the least count, 3",
        ),
        (FurnitureRow, "room;min;max / hal;3;1", "(?s)is missing.*mean 'hall'"),
    ],
)
def test_an_ambiguous_table_stops_with_its_cause(read, row_type, text, cause):
    with pytest.raises(ContentError, match=cause):
        read(row_type, text)


@pytest.mark.parametrize(
    ("row_type", "typed", "clean", "warning"),
    [
        (ItemKind, "name;slot;rarity / a;hand;rare", "name / a", "'slot', 'rarity'"),
        (ItemKind, "name;size;cost / a;small;high", "name / a", "'size', 'cost'"),
        (ItemKind, "name;volme / a;1", "name / a", "'volme' meant to be 'volume'"),
        (LootRow, "item;Location / milk;forest", "item / milk", "'Location'"),
        (FurnitureRow, "object;artist / stove;me", "object / stove", "'artist'"),
        (FurnitureRow, "Zimmer;object / hall;stove", "room;object / hall;stove", "as 'room'"),
    ],
)
def test_a_column_of_the_authors_own_never_stops_a_table(read, row_type, typed, clean, warning):
    rows = read(row_type, typed)
    assert rows == read(row_type, clean)
    assert warning in rows.warnings[0]


def test_a_row_may_be_referred_to_by_its_id(read, save):
    enemies = read(Enemy, "id;name;elite;guards / e1;Cave Bat / e2;Ogre;yes;e1")
    assert enemies[1].guards == ("cave_bat",)
    factions = ContentFile("f.csv", save("id;name / 7;Red Hand", "f.csv"))
    units = ContentFile("u.csv", save("name;FactionId / thug;7", "u.csv"))
    assert read_encounters(factions, units, None).units[0].factions == ("red_hand",)


def test_a_wrong_cell_brings_no_fault_upon_its_neighbours(read):
    with pytest.raises(ContentError) as caught:
        read(ObjectKind, "kind;mount;outer wall;capacity;stash / flag;wal;yes;lots;yes")
    assert len(caught.value.message.splitlines()) == 2


@pytest.mark.parametrize(
    ("parameter", "text", "warning"),
    [
        ("furnish.furniture_table", "room;object;Odds / any;plant;5%", "Ignored the column 'Odds'"),
        ("furnish.objects_table", "Room;Object / hall;stove", "Ignored the column 'Room'"),
        ("furnish.furniture_table", "object;chance / plant;15", "is read as 15%"),
        ("loot.loot_table", "object;room;item / fridge;kitchen;milk / safe;;milk", "as above"),
        ("loot.items_table", "name;volume / milk;9000", "'milk' never appears.*fridge"),
        (
            "dress.parts_table",
            "slot;part / skin;a / skin;b / skin;c / skin;d / Hat;None / Hta;Cap / Hat;Top",
            "row 7.*'hta'. Did you mean 'hat'",
        ),
    ],
)
def test_a_lesser_ambiguity_is_a_warning_in_the_result(save, parameter, text, warning):
    warnings = generate("house", 7, {parameter: save(text)}).warnings
    assert any(re.search(warning, each) for each in warnings), warnings


@pytest.mark.parametrize(
    "name", ["furnish.furniture", "furnish.objects", "loot.loot", "loot.items"]
)
def test_an_extra_column_in_a_complete_table_changes_nothing(save, name):
    lines = sample(name.partition(".")[2] + ".csv").read_text().splitlines()
    text = "\n".join(f"{line},Artist" for line in lines)
    level, clean = generate("house", 7, {f"{name}_table": save(text)}), generate("house", 7)
    assert (level.objects, level.warnings) == (clean.objects, [])


def test_merged_cells_hold_their_value_in_every_row(read, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Title"], ["room", "object"], ["kitchen", "stove"], [None, "fridge"]):
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("A3:A4")
    book.save(path := tmp_path / "mine.xlsx")
    rows = read_table(FurnitureRow, ContentFile("mine.xlsx", path), NAMES)
    assert rows == read(FurnitureRow, "room;object / kitchen;stove / kitchen;fridge")


@pytest.mark.parametrize(
    ("recipe", "advice"),
    [
        ('extends="house" / width=40', r"'width'\. Choose from.*under \[params\]"),
        ('extends="city" / [params] / wobble=1', "'wobble'. Choose from"),
        ('extends="cave" / [params] / footprint=1', "'footprint'. Choose from"),
        ('extends="house" / [params] / furnish.colour=1', "Choose from: furnish.density"),
        ('extends="house" / [params] / furnsh.densty=1', "mean 'furnish.density'"),
        ('extends="house" / [params] / widht=40', "mean 'width'"),
        ('extends="hose"', "mean 'house'"),
        ('extends="cty"', "mean 'city'"),
        ('extends="mace"', "mean 'maze'"),
        (
            'extends="house" / [params] / rooms_table="tables\\rooms.csv"',
            r"line 3.*s\\rooms.*backslash",
        ),
        ('extends="house" / [params] / rooms_table="user://a.csv"', "is a user:// path"),
        ('layout="house" / [params] / furnish.density=1', "no step 'furnish'.*extends"),
        ('extends="house" / [[steps]] / kind="furnish"', r"under \[params\]"),
        ('layout="house" / [[steps]] / kind="scatter" / rooms=["kitchn"]', "mean 'kitchen'"),
    ],
)
def test_advice_fits_the_mistake(save, recipe, advice):
    with pytest.raises(LevelmillError, match=advice):
        generate(str(save(recipe, "mine.toml")), 7)


def test_a_board_says_when_the_interiors_have_no_containers(save, tmp_path):
    save("object / plant")
    bare = save('extends="house" / [params] / furnish.furniture_table="mine.csv"', "bare.toml")
    with pytest.raises(LevelmillError, match="have no containers"):
        generate("tasks", 7, {"city_params": {"interior": str(bare)}})
