"""No module imports itself, however indirectly. `lint-imports` says the same of packages."""

from graphlib import TopologicalSorter

import grimp


def test_modules_import_each_other_in_no_cycle():
    graph = grimp.build_graph("levelmill", "levelmill_bridge", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "levelmill.model.level" in imports["levelmill.analysis.proof"]
    TopologicalSorter(imports).prepare()  # raises CycleError, which lists the cycle
