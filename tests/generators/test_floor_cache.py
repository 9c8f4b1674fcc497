from levelmill import generate


def test_a_walk_down_makes_each_floor_once_and_the_same_as_alone():
    stages = []

    def floor(number, **more):
        params = {"stairs": True, "floor": number, "rooms": 9}
        return generate("depths", "walk", params, progress=lambda s, _: stages.append(s), **more)

    floor(1).objects.clear()  # which must not reach the next caller
    floor(2)
    stages.clear()
    assert floor(1).objects and not stages
    third = floor(3)
    assert set(stages) == {"stairs"}
    assert third.content_hash() == floor(3, pins={}).content_hash() and "dungeon" in stages
