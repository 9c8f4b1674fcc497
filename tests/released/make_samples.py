"""Stores what a user of a release would have, as tests/released/VERSION. It never overwrites.

Run it with the release's own Python, in a checkout of that release:

    python PATH/TO/tests/released/make_samples.py
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import levelmill
from levelmill.testing import digest_of, pin_output
from levelmill_bridge.godot.engine import find_godot

HERE = Path(__file__).resolve().parent
RELEASE = Path(levelmill.__file__).resolve().parents[2]
sys.path.insert(0, str(RELEASE))  # its runners for Godot fit its add-on

from tests.released import names, seeds  # noqa: E402
from tests.released.sets import sums_of  # noqa: E402
from tests.support.editor import Editor  # noqa: E402
from tests.support.godot import SCRIPTS, GodotProject  # noqa: E402

DEMOS = RELEASE / "godot_project" / "demos"
COMMANDS = (
    "import res://demos/rooms/temple.toml",
    "bake cave --seed 7 --set width=24 --set height=18 --tileset res://tiles.tres"
    " --paint wall=Rock --paint floor=Dirt -o res://command_line.tscn",
    "pack cave --seed 7 --set width=40 --set height=30",
    "pack depths --seed 3 --floors 2 --add",
    "pack my_house --seed 7 --add",
    "pack my_arena --seed 7 --set side=25 --add",
    "pack run --seed 7 --set acts=1 --set levels=maze --set with_floor= --set with_enemies= --add",
)

# Recipes that name a copy of every built-in table, as for a user who ran `levelmill samples`.
TABLES = {
    "house": "rooms_table=rooms furnish.furniture_table=furniture furnish.objects_table=objects"
    " furnish.groups_table=groups loot.loot_table=loot loot.items_table=items"
    " dress.parts_table=parts",
    "depths": "pieces=pieces/set.toml locks.table=locks puzzles.table=puzzles traps.table=traps"
    " enemies.table=enemies",
    "graph": "plan=keep.json",
    "run": "factions_table=factions units_table=units events_table=events",
}


def run_command(command, folder):
    program = [sys.executable, "-m", "levelmill_bridge"]
    subprocess.run([*program, *command.split()], cwd=folder, check=True)


def write_content(project):
    """The demos' recipes and a copy of each table. Returns the digest of each recipe's seed 7."""
    folder, skipped = project / "levelmill", shutil.ignore_patterns("room_cache", "painted_*")
    shutil.copytree(RELEASE / "godot_project" / "levelmill", folder, ignore=skipped)
    run_command("samples levelmill", project)
    for recipe, settings in TABLES.items():
        pairs = (setting.split("=") for setting in settings.split())
        lines = [f'{key} = "{file if "." in file else f"{file}.csv"}"\n' for key, file in pairs]
        text = "".join([f'extends = "{recipe}"\n\n[params]\n', *lines])
        (folder / f"own_{recipe}.toml").write_text(text, "utf-8", newline="\n")
    placing = 'extends = "house"\n\n[[steps]]\nkind = "place"\ntable = "slots.csv"\n'
    (folder / "own_slots.toml").write_text(placing, "utf-8", newline="\n")
    own = set(levelmill.recipe_names(project)) - set(levelmill.recipe_names()) - {"pieces/set"}
    return {name: digest_of(levelmill.generate(name, 7, project=project)) for name in own}


def design(godot, scratch):
    editor = Editor(godot, scratch)
    game = editor.folder
    shutil.copytree(DEMOS / "rooms", game / "demos" / "rooms")
    (game / "demos" / "art").mkdir()
    for picture in ("flame.png", "temple.png"):
        shutil.copy(DEMOS / "art" / picture, game / "demos" / "art")
    shutil.copy(HERE / "scripts" / "designing.gd", game / "addons" / "driver")
    GodotProject(godot, game).import_files()
    editor.run("designing.gd", "design", seconds=600)
    editor.close()
    shutil.rmtree(game / "addons" / "driver")
    settings = (game / "project.godot").read_text("utf-8")
    settings = settings.replace('"res://addons/driver/plugin.cfg", ', "")
    (game / "project.godot").write_text(settings, "utf-8")
    for command in COMMANDS:
        run_command(command, game)
    pin_output("my_house", game / "my_house.pins.json", 3, project=game)
    project = GodotProject(godot, game)
    project.import_files()
    return project


def play(project):
    scripts = project.folder / "tests"
    scripts.mkdir()
    for path in (SCRIPTS / "case.gd", SCRIPTS / "runner.gd"):
        shutil.copy(path, scripts)
    for name in ("facts.gd", "opening.gd", "playing.gd"):
        shutil.copy(HERE / "scripts" / name, scripts)
    left = project.run("playing.gd", "play_all", fast=True, seconds=600)
    facts = project.run("opening.gd", "open_all", fast=True, seconds=600)
    facts |= project.run("opening.gd", "open_pack", fast=True)
    shutil.rmtree(scripts)
    assert facts["memory"] == left, "The release does not read back what it saved."
    return facts


def open_demos(godot, scratch):
    project = GodotProject.copy_of_demo(godot, scratch / "demos")
    for name in ("facts.gd", "members.gd", "heist_profile.gd", "descent_profile.gd"):
        shutil.copy(HERE / "scripts" / name, project.folder / "tests")
    return project


def play_demos(project, scratch, profiles):
    facts = {}
    for demo in ("heist", "descent"):
        script, env = f"{demo}_profile.gd", {"LEVELMILL_DEMO_DATA": str(profiles)}
        left = project.run(script, "play_and_save", env=env, fast=True, seconds=600)
        copy = shutil.copytree(profiles, scratch / demo)  # opening a profile saves it again
        env = {"LEVELMILL_DEMO_DATA": str(copy)}
        facts[demo] = project.run(script, "open", env=env, fast=True, seconds=600)
        assert facts[demo] == left, f"{demo} does not read back what it saved."
    return facts


def store(game, target):
    """The user's own files as they are; the add-on and Godot's caches in an archive."""
    skipped = shutil.ignore_patterns("addons", ".godot", ".levelmill", "__pycache__")
    shutil.copytree(game, target / "game", ignore=skipped)
    caches = ("*.cfg", "*.bin", "editor/filesystem_cache*")
    paths = [*game.glob("addons/**/*"), *(p for c in caches for p in game.glob(f".godot/{c}"))]
    with tarfile.open(target / "installed.tar.xz", "w:xz") as archive:
        for path in sorted(filter(Path.is_file, paths), key=lambda path: (path.suffix, path)):
            entry = tarfile.TarInfo(path.relative_to(game).as_posix())
            entry.size = path.stat().st_size
            with path.open("rb") as content:
                archive.addfile(entry, content)


def write_json(path, value):
    text = json.dumps(value, indent=1, ensure_ascii=False, sort_keys=True)
    path.write_text(text + "\n", "utf-8", newline="\n")


def main():
    target = HERE / levelmill.__version__
    if target.exists():
        sys.exit(f"{target} exists, and a released sample is never made again.")
    with tempfile.TemporaryDirectory() as folder:
        scratch, godot = Path(folder), find_godot()
        made = scratch / "made"
        project, demos = design(godot, scratch), open_demos(godot, scratch)
        facts = play(project) | play_demos(demos, scratch, made / "profiles")
        store(project.folder, made)
        write_json(made / "facts.json", facts)
        write_json(made / "names.json", names.record(demos))
        write_json(made / "content.json", write_content(made / "content"))
        lines = "".join(f"{line}\n" for line in seeds.record())
        (made / "seeds.jsonl").write_text(lines, "utf-8", newline="\n")
        shutil.copy(RELEASE / "tests" / "generators" / "seed_catalogue.json", made)
        sums = sums_of(made).encode()
        (made / "SHA256SUMS").write_bytes(sums)
        shutil.move(made, target)
    print(f'Add to RELEASES in sets.py: "{target.name}": "{hashlib.sha256(sums).hexdigest()}"')


if __name__ == "__main__":
    main()
