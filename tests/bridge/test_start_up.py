import subprocess
import sys
from importlib.util import find_spec

import pytest

ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
HEAVY = {"PIL", "click", "rich", "scipy", "networkx", "openpyxl", ZSTD}
GENERATORS = {"levelmill.layouts", "levelmill.steps", "levelmill.recipes"}
MAKE_A_HOUSE = "import levelmill, levelmill_bridge.server.child; levelmill.generate('house')"


def loaded_by(code):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    return set(subprocess.check_output(command, text=True).split())


def test_the_server_makes_a_house_without_loading_a_heavy_library():
    loaded = loaded_by(MAKE_A_HOUSE)
    assert "numpy" in loaded
    assert not HEAVY & loaded


def test_the_server_starts_without_loading_a_generator():
    loaded = loaded_by("import levelmill_bridge.server.child")
    assert "numpy" in loaded
    assert not GENERATORS & loaded


@pytest.mark.parametrize("name", sorted(HEAVY | GENERATORS))
def test_each_forbidden_module_exists_so_that_forbidding_it_can_fail(name):
    assert find_spec(name)
