import shutil
from pathlib import Path


def test_gdscript_awaits_exposed_functions_and_sees_what_python_prints(game):
    file = Path(
        shutil.copy(Path(__file__).with_name("exposed_functions.py"), game.folder / "levelmill")
    )
    try:
        game.run("exposed.gd", "call_functions", fresh=True)
    finally:
        file.unlink()
    assert "Making a hall of 5 cells, café" in game.output
