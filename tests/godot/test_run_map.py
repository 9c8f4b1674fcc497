import levelmill


def test_the_view_is_played_by_mouse_keyboard_and_gamepad_on_the_map_that_python_makes(game):
    def facts(node):
        fight = node.combat
        stakes = [fight.reward, [fight.level.recipe, fight.level.seed]] if fight else [0, None]
        return [node.id, node.act, node.move, node.row, node.kind, node.next, *stakes]

    wanted = [facts(node) for node in levelmill.generate("run", 7).nodes]
    assert game.run("run_map.gd", "play", fast=True) == wanted


def test_roads_and_icons_are_drawn_in_the_games_own_style(game):
    game.run("run_looks.gd", "test_roads_and_icons_are_drawn_in_the_games_own_style", screen=True)


def test_the_demo_keeps_its_route_and_leads_back_to_the_gallery(game, tmp_path):
    case = "test_the_demo_keeps_its_route_and_leads_back_to_the_gallery"
    game.run("run_looks.gd", case, {"save_path": str(tmp_path / "run.json")})
