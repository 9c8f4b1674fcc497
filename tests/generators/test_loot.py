from statistics import mean

import openpyxl
import pytest

from levelmill import LAYOUTS, STEPS, LevelmillError, Recipe, generate
from tests.support.checker import check_level
from tests.support.checker_furniture import ITEMS, LOOT, OBJECTS, check_furnished

RECIPE = Recipe("stocked", LAYOUTS["house"], [STEPS["furnish"], STEPS["loot"]])


@pytest.fixture
def house(tmp_path):
    def make(seed=1, rolls=1, **tables):
        params = {"loot.rolls": rolls}
        for name, text in tables.items():
            (path := tmp_path / f"my_{name}.csv").write_text(text, encoding="utf-8")
            params[f"loot.{name}_table"] = path
        return generate(RECIPE, seed, params)

    return make


def names_in(level, kind):
    return [[item.name for item in thing.items] for thing in level.objects if thing.kind == kind]


def test_every_item_and_container_has_a_row():
    assert len(ITEMS) >= 150
    assert {name for row in LOOT for name in row["item"].split("|")} == {*ITEMS, "nothing"}
    containers = {kind for kind, row in OBJECTS.items() if row["capacity"]}
    assert {name for row in LOOT for name in row["object"].split("|")} == containers


def test_capacity_holds_however_much_is_drawn(house, seeds):
    for seed in seeds(3, 100):
        level = house(seed, rolls=60)
        check_furnished(level.to_dict())
        fridge = next(thing for thing in level.objects if thing.kind == "fridge")
        assert sum(item.volume for item in fridge.items) > 0.9 * fridge.data["capacity"]


def test_stashes_hold_better_things_and_some_are_locked(house):
    containers = [thing for seed in range(25) for thing in house(seed).objects if thing.data]

    def worth(**data):
        chosen = [thing for thing in containers if data.items() <= thing.data.items()]
        return mean(item.value for thing in chosen for item in thing.items)

    assert worth(locked=True) > worth(stash=True, locked=False) > 2 * worth(stash=False)
    assert all(thing.data["locked"] == (thing.data["lock_difficulty"] > 0) for thing in containers)
    assert {thing.data["locked"] for thing in containers if thing.kind == "desk"} == {True, False}


def test_changing_the_loot_never_moves_furniture(house):
    def furniture(level):
        return [thing | {"items": []} for thing in level.to_dict()["objects"]]

    other = house(rolls=3, loot="object,item\nfridge,crown\n")
    assert names_in(other, "fridge") == [["crown"] * 3]
    assert furniture(other) == furniture(house())


def test_weights_fractions_and_percentages_agree(house):
    table = "object,room,item,{}\ncounter,,bread,{}\ncounter,any,nothing,{}\nsink,kitchen,soap,{}\n"
    forms = [("weight", 1, 3, 7), ("chance", 0.25, 0.75, 1), ("chance", "25%", "75%", "100%")]
    drawn = [
        [names for seed in range(40) for names in names_in(house(seed, loot=text), "counter")]
        for text in (table.format(*form) for form in forms)
    ]
    assert drawn[0] == drawn[1] == drawn[2]
    assert mean(names == ["bread"] for names in drawn[0]) == pytest.approx(0.25, abs=0.08)


def test_rows_of_full_chance_all_come_up(house):
    level = house(loot="object,item,chance,min\nfridge,milk,100%,2\nfridge,ham,100%\n")
    assert names_in(level, "fridge") == [["milk", "milk", "ham"]]


def test_scattered_chests_are_filled():
    recipe = Recipe("hoard", LAYOUTS["cave"], [STEPS["scatter"], STEPS["loot"]])
    level = generate(recipe, 1, {"scatter.role": "obstacle"})
    check_level(level.to_dict())
    assert all(names_in(level, "chest")) and len(level.objects) == 5


def test_own_items_alone_fill_what_they_can(house):
    level = house(items="Item,Price\nmilk,77\nnovel,5\nelixir,9\n")
    items = {(item.name, item.value) for thing in level.objects for item in thing.items}
    assert items == {("milk", 77), ("novel", 5)}
    assert "elixir" in level.warnings[0]


def test_one_sheet_can_hold_both_items_and_loot(house):
    sheet = (
        "object,item,chance,weight,value\nfridge,eel,100%,2,9\nsink,eel,100%,2,9\nsafe,nothing\n"
    )
    items = [item for thing in house(items=sheet, loot=sheet).objects for item in thing.items]
    assert len(items) >= 2
    assert {(item.name, item.weight, item.value) for item in items} == {("eel", 2, 9)}


def items_in(level):
    return [item for thing in level.objects for item in thing.items]


@pytest.mark.parametrize("named_as", [["items"], ["loot"], ["items", "loot"]])
@pytest.mark.parametrize("mass", ["mass", "weight", "WeightKg"])
def test_a_sheet_of_items_with_probabilities_is_enough(house, named_as, mass):
    sheet = f"name,type,{mass},probability\nwhistle,tool,1,20\noat cake,food,9,80\n"
    level = house(rolls=8, **dict.fromkeys(named_as, sheet))
    found = [(item.name, item.category, item.weight) for item in items_in(level)]
    assert set(found) == {("whistle", "tool", 1), ("oat_cake", "food", 9)}
    assert mean(name == "whistle" for name, *_ in found) == pytest.approx(0.2, abs=0.08)
    assert all(len(thing.items) == 8 for thing in level.objects if "capacity" in thing.data)
    assert level.warnings == []


def test_a_sheets_weight_beside_its_mass_is_how_often(house):
    found = items_in(house(rolls=8, items="name,mass,weight\neel,2,1\nnet,5,0\n"))
    assert {(item.name, item.weight) for item in found} == {("eel", 2)}


def test_loot_may_name_an_item_by_its_id(house):
    items = 'id,name,value\nP1,Potion,1\nP2,Potion,2\nR1,"Rope, Long",3\n'
    level = house(items=items, loot='object,ItemId\nfridge,p2\nfridge,"Rope, Long"\n', rolls=1)
    fridge = next(thing for thing in level.objects if thing.kind == "fridge")
    assert [(item.value, item.data) for item in fridge.items] == [(2, {"id": "P2"}), (3, {})]
    with pytest.raises(LevelmillError, match="Several items are named 'potion'"):
        house(items=items, loot="object,item\nfridge,potion\n")


def test_a_weight_chooses_the_row_and_its_chance_then_holds(house):
    table = "object,item,weight,chance\nany,ring,3,0.5\nany,rope,1,0.5\n"
    level = house(items="name,weight\nring,0\nrope,9\n", loot=table, rolls=40)
    draws = 40 * sum("capacity" in thing.data for thing in level.objects)
    names = [item.name for item in items_in(level)]
    shares = [names.count(name) / draws for name in ("ring", "rope")]
    assert shares == pytest.approx([0.375, 0.125], abs=0.04)


def test_named_pools_are_shared_and_nest(house):
    table = (
        "pool,item,weight,count\nfridge|stove,fine things,1,2\n"
        "fine things,gems,1\nfine things,lamp,1\ngems,pearl,1,3\n"
    )
    level = house(items="name\nlamp\npearl\n", loot=table, rolls=20)
    for names in names_in(level, "fridge") + names_in(level, "stove"):
        assert set(names) == {"lamp", "pearl"}
        assert names.count("lamp") + names.count("pearl") / 3 == 40
    assert level.warnings == []


@pytest.mark.parametrize("parameters", [["loot"], ["items", "loot"]])
def test_one_workbook_holds_both_tables(tmp_path, parameters):
    book = openpyxl.Workbook()
    book.active.title = "Loot"
    for row in (["object", "item", "weight"], ["fridge", "eel", 5], ["stove", "net", 1]):
        book.active.append(row)
    for title, row in {"Food": ["eel", 2], "Tools": ["net", 3]}.items():
        book.create_sheet(title).append(["name", "weight"])
        book[title].append(row)
    book.save(path := tmp_path / "game.xlsx")
    level = generate(RECIPE, 1, {f"loot.{name}_table": path for name in parameters})
    assert {(item.name, item.weight) for item in items_in(level)} == {("eel", 2), ("net", 3)}
    assert level.warnings == []


def test_an_object_with_no_capacity_is_named(house):
    level = house(loot="object,item\nplant,ruby\n")
    assert not any(thing.items for thing in level.objects)
    assert "plant, whose capacity is 0" in level.warnings[0]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"loot": "object,item\nsafe,elixir\n"}, "To add an item, set 'items_table'"),
        ({"items": "name,value\nmilk,1\nmilk,2\n"}, "row 3: 'milk' differs from .*row 2"),
        ({"loot": "object,item\nsafe,a\na,b\nb,a\n"}, "leads back to itself: . > . > ."),
        ({"loot": "object,item,count\nsafe,a,1000\na,milk,1000\n"}, "row 2: Pools may nest"),
        ({"loot": "object,item\nsafe,gem_s\ngems,ruby\n"}, "Unknown object 'gems'"),
        ({"items": "name\nelixir\n"}, "Also set 'loot_table'"),
        ({"items": "name,min value,max value\nmilk,5,2\n"}, "row 2, column 'max value'"),
        ({"loot": "object,item\nfrige,milk\nsafe,rubby\n"}, "(?s)'fridge'.*row 3.*'ruby'"),
    ],
)
def test_a_wrong_table_names_its_cause(house, tables, cause):
    with pytest.raises(LevelmillError, match=cause):
        house(**tables)


def test_tables_may_name_each_others_rooms_and_objects_by_id(tmp_path):
    def house(**tables):
        params = {}
        for name, text in tables.items():
            (path := tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
            step = {"rooms": "", "loot": "loot."}.get(name, "furnish.")
            params[f"{step}{name}_table"] = path
        return generate(RECIPE, 1, params)

    named = {
        "rooms": "id,name,least_count,entrance\nR1,Den,1,yes\nR2,Store,1,\n",
        "objects": "ObjectId,name,capacity\n10,Crate,9\n11,Stool,0\n",
        "groups": "group,object,x\ncorner,Crate,0\ncorner,Stool,1\n",
        "furniture": "room,object,count\nStore,corner,1\nDen,Stool,1\n",
        "loot": "room,object,item\nStore,Crate,apples\n",
    }
    by_id = named | {
        "groups": "group,object_id,x\ncorner,10,0\ncorner,11,1\n",
        "furniture": "RoomId,ObjectId,count\nR2,corner,1\nR1,11,1\n",
        "loot": "room_id,object_id,item\nr2,10,apples\n",
    }
    level = house(**by_id)
    assert level.content_hash() == house(**named).content_hash()
    assert {item.name for item in items_in(level)} == {"apples"}
    assert not level.warnings
