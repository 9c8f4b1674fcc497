import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from levelmill import ContentError, GenerationError, LimitError, ParameterError, generate
from levelmill.content.appearances import Looks
from levelmill.content.parts import PartRow, read_parts
from levelmill.content.table.reader import sample

SHIPPED = read_parts(sample("parts.csv"))
HEADER = "slot,part,tones,tags,requires,excludes,roles\n"


def keeps_the_rules(worn):
    (tone,) = (part.part for part in worn if part.slot == "skin")
    for part in worn:
        others = {tag for other in worn if other is not part for tag in (other.part, *other.tags)}
        if not others >= set(part.requires) or others & set(part.excludes):
            return False
        if part.tones and tone not in part.tones:
            return False
    return True


def brute_force(parts, role):
    stocks = []
    for slot in dict.fromkeys(part.slot for part in parts):
        stock = [part for part in parts if part.slot == slot]
        wearer = role if any(role in part.roles for part in stock) else "anyone"
        stocks.append([part for part in stock if wearer in part.roles])
    looks = itertools.product(*filter(None, stocks))
    return {frozenset((p.slot, p.part) for p in worn) for worn in looks if keeps_the_rules(worn)}


def pairs(look):
    return frozenset([*look.parts.items(), ("skin", look.skin)])


@st.composite
def tables(draw):
    def some(options, *sizes):
        return tuple(draw(st.permutations(options))[: draw(st.sampled_from(sizes))])

    tones = ["t0", "t1", "t2"][: draw(st.integers(1, 3))]
    parts = [PartRow(slot="skin", part=tone, tags=some("abcd", 0, 1)) for tone in tones]
    for slot in range(draw(st.integers(1, 4))):
        parts += [
            PartRow(
                slot=f"s{slot}",
                part=f"p{place}",
                tones=some(tones, 0, 0, 0, 1, 2),
                tags=some("abcd", 0, 1, 1, 2),
                requires=some([*"abcd", "p0"], 0, 0, 0, 1, 2),
                excludes=some([*"abcd", "p1"], 0, 0, 1),
                roles=draw(st.sampled_from([("anyone",)] * 4 + [("cook",), ("cook", "anyone")])),
            )
            for place in range(draw(st.integers(1, 5)))
        ]
    return draw(st.permutations(parts))


@given(tables(), st.sampled_from(["anyone", "cook"]))
def test_the_count_equals_brute_force_and_each_number_gives_another_valid_look(parts, role):
    looks, wanted = Looks(parts, role, "table"), brute_force(parts, role)
    assert looks.count == len(wanted)
    assert {pairs(looks.at(number)) for number in range(looks.count)} == wanted


def test_the_shipped_table_has_its_parts_and_exactly_the_looks_that_it_states():
    ordinary = [part for part in SHIPPED if "anyone" in part.roles]
    sizes = Counter(part.slot for part in ordinary)
    assert sizes == {"head": 48, "middle": 24, "bottom": 24, "skin": 3}
    for rule in ("tones", "requires", "excludes"):
        assert any(getattr(part, rule) for part in ordinary)
    wanted = brute_force(SHIPPED, "anyone")
    crowd = generate("crowd", 1, {"count": len(wanted)})
    assert crowd.combinations == len(wanted) >= 59_648
    assert set(map(pairs, crowd.actors)) == wanted


@pytest.mark.parametrize("role", ["police", "shopkeeper", "curator", "guild_master"])
def test_a_role_wears_a_uniform_that_nobody_else_does(role):
    uniform = {part.part for part in SHIPPED if part.roles == (role,)}
    wanted = brute_force(SHIPPED, role)
    crowd = generate("crowd", 1, {"role": role, "count": len(wanted)})
    assert set(map(pairs, crowd.actors)) == wanted
    assert all(look.parts["middle"] in uniform for look in crowd.actors)


def table(folder, rows):
    (folder / "parts.csv").write_text(HEADER + "\n".join(rows), "utf-8")
    return {"parts_table": str(folder / "parts.csv")}


def is_even(draws, kinds):
    seen = Counter(draws)
    return len(seen) == kinds and chisquare(list(seen.values())).pvalue > 0.001


def test_draws_are_even_where_choosing_slot_by_slot_is_not(tmp_path):
    rows = ["skin,tan", "hat,crown,,,robe", "hat,cap", "coat,robe", *(f"coat,c{n}" for n in "1234")]
    params = {**table(tmp_path, rows), "count": 3}
    crowds = [generate("crowd", seed, params).actors for seed in range(900)]
    for place in range(3):
        assert is_even([pairs(crowd[place]) for crowd in crowds], 6)
    pick, coats = random.Random(1).choice, {"crown": ["robe"], "cap": ["robe", *"1234"]}
    hats_first = [(hat := pick(list(coats)), pick(coats[hat])) for _ in crowds]
    assert not is_even(hats_first, 6)


def test_a_larger_crowd_begins_with_the_smaller_one():
    assert generate("crowd", 5, {"count": 90}).actors[:48] == generate("crowd", 5).actors


def test_too_large_a_count_names_the_number_of_looks():
    with pytest.raises(GenerationError, match="allows 216 valid looks for 'police'"):
        generate("crowd", 0, {"role": "Police", "count": 217})
    with pytest.raises(ParameterError, match="Did you mean 'police'"):
        generate("crowd", 0, {"role": "polise"})


def test_more_looks_than_64_bits_hold_are_counted_exactly(tmp_path):
    rows = [
        "skin,tan",
        *(f"s{s},p{p},,{'loud,,loud' * (p < 10)}" for s in range(12) for p in range(100)),
    ]
    crowd = generate("crowd", 0, table(tmp_path, rows))
    assert crowd.combinations == 90**12 + 12 * 10 * 90**11
    assert str(crowd.combinations).encode() in crowd.to_json()
    assert crowd.to_wire()["combinations"] == 2**63 - 1


def test_rules_too_tangled_to_count_are_refused_by_name(tmp_path):
    pick = random.Random(1).randrange
    rows = [f"s{s},p{p},,t{pick(48)},,t{pick(48)}" for s in range(8) for p in range(100)]
    with pytest.raises(LimitError, match=r"looks of .*parts.csv is over the limit of 1,000,000"):
        generate("crowd", 0, table(tmp_path, ["skin,tan", *rows]))


def test_every_fault_of_a_table_is_named_at_once(tmp_path):
    rows = ["skin,tan", "hat,cap,tam", "hat,cap", "hat,fez,,,formel", "coat,suit,,formal,suit"]
    with pytest.raises(ContentError) as error:
        generate("crowd", 0, table(tmp_path, rows))
    for fault in (
        "row 3, column 'tones': Unknown tone 'tam'. Did you mean 'tan'?",
        "row 4, column 'part': 'cap' is already in",
        "row 5, column 'requires': Unknown tag or part 'formel'. Did you mean 'formal'?",
        "row 6, column 'requires': Only a 'coat' has 'suit'",
    ):
        assert fault in error.value.message
    with pytest.raises(ContentError, match="Unknown tone 'tan'"):
        generate("crowd", 0, table(tmp_path, ["hat,cap,tan"]))


def test_whole_characters_need_no_tones_and_a_town_shares_them_out(tmp_path):
    own = table(tmp_path, ["body,knight", "body,witch", "body,monk", "body,guard,,,,,police"])
    crowd = generate("crowd", 0, {**own, "count": 3}).actors
    assert {(*look.parts.values(), look.skin) for look in crowd} == {
        ("knight", ""),
        ("witch", ""),
        ("monk", ""),
    }
    town = generate("city", 1, {"dress.parts_table": own["parts_table"]})
    worn = Counter(each.look.parts["body"] for each in town.actors if each.look)
    ordinary = [worn[name] for name in ("knight", "witch", "monk")]
    assert min(ordinary) > 1
    assert max(ordinary) - min(ordinary) <= 2


def test_a_misspelt_slot_gets_a_warning(tmp_path):
    rows = ["skin,tan", "head,bob", "head,bun", "haed,afro", "hat,cap"]
    (warning,) = generate("crowd", 0, {**table(tmp_path, rows), "count": 1}).warnings
    assert "row 5, column 'slot'" in warning
    assert "Did you mean 'head'?" in warning
    assert not generate("crowd").warnings
