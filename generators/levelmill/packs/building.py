"""Makes what a pack's orders ask for, and then whatever those results refer to."""

import functools
import os
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from typing import Any, NamedTuple

import msgpack
import msgspec
from msgspec import structs

from levelmill.model import limits
from levelmill.model.archive import CompressedPart, archive_bytes
from levelmill.model.errors import GenerationError, LevelmillError, ParameterError
from levelmill.model.files import ContentFile, typed_path, write_atomically
from levelmill.model.packing import unpack_plain
from levelmill.model.project import Project
from levelmill.model.records import LevelRef
from levelmill.model.rng import seed_text
from levelmill.model.sources import GODOT_ROOT
from levelmill.model.storeys import STOREY
from levelmill.packs.entries import Entry, RecipeSource, make_entry
from levelmill.packs.index import Index, PackOrder, ResultGroup
from levelmill.packs.paths import is_shadowed
from levelmill.recipes.floors import FLOOR, LAST_FLOOR
from levelmill.recipes.portable import portable_name, stored
from levelmill.recipes.registry import ProjectLike
from levelmill.recipes.runner import Progress

_FLOORS = 10
_MIN_WORTH_WORKERS = 24


class _Pending(NamedTuple):
    ref: LevelRef
    source: RecipeSource
    params: dict[str, Any]
    needs: list[str]
    referrer: str  # empty if an order asks for it


def write_pack(
    orders: Sequence[PackOrder],
    path: str | os.PathLike[str],
    *,
    project: ProjectLike = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[str]:
    """Writes it whole or not at all, and returns the warnings.

    `progress` is told each result's name, and may raise to cancel.
    """
    builder = _Builder(Project.at(project), executor, progress or (lambda stage, done: None))
    normalised = map(builder.normalised, orders)
    orders = list({repr(order): order for order in normalised}.values())
    depth = max((order.depth for order in orders), default=0)
    limits.NESTING.check(depth, "The depth")
    wave = builder.not_yet_made([(ref, "") for order in orders for ref in _refs_of(order)])
    for _ in range(depth + 1):
        wave = builder.not_yet_made(builder.make_all(wave))
    warnings = [f"{text} ({count:,} of the results)" for text, count in builder.warnings.items()]
    if wave:
        warnings.append(
            f"References were followed {depth} deep, which leaves out {len(wave):,} more, such as "
            f"{_title_of(wave[0].ref)}. Raise --depth if the game goes there."
        )
    if beyond := builder.not_yet_made(builder.floors):
        warnings.append(
            f"Stairs lead to {len(beyond):,} more, such as {_title_of(beyond[0].ref)}, which the "
            "pack leaves out. Set 'last_floor', or widen --floors."
        )
    write_atomically(typed_path(path), builder.finish(orders))
    return warnings


def dropped_by(
    orders: Sequence[PackOrder], held: Sequence[PackOrder], project: Project
) -> list[PackOrder]:
    """The held orders, each with those of its seeds that `orders` would not make in full."""
    builder = _Builder(project, None, lambda stage, done: None)
    kept = {key for order in orders for key in builder.identities(builder.normalised(order))}
    depth, dropped = max((order.depth for order in orders), default=0), []
    for order in held:
        try:
            lost = {key[1] for key in builder.identities(order) if key not in kept}
            seeds = [seed for seed in order.seeds if seed_text(seed) in lost or order.depth > depth]
        except LevelmillError:  # its recipe is gone, and the pack has the last copy
            seeds = order.seeds
        dropped += [structs.replace(order, seeds=seeds)] if seeds else []
    return dropped


class _Builder:
    def __init__(self, project: Project, executor: Executor | None, progress: Progress) -> None:
        self.warnings = Counter[str]()
        self.floors: list[tuple[LevelRef, str]] = []  # where stairs lead, which may have no end
        self._project, self._executor, self._progress = project, executor, progress
        self._sources: dict[str, RecipeSource] = {}
        self._seen: set[tuple[str, str, bytes]] = set()
        self._groups: dict[bytes, ResultGroup] = {}
        self._parts: list[CompressedPart] = []
        self._art: set[str] = set()

    def normalised(self, order: PackOrder) -> PackOrder:
        """The order as the pack keeps it: with its floors, and a name that works from anywhere."""
        source, floors = self._source_of(order.recipe), order.floors
        recipe = source.recipe
        params = {
            recipe.key_of(key): stored(raw, self._project)
            for key, raw in recipe.flattened(order.params)
        }
        values = recipe.checked(order.params, self._project.find_file)
        files = {key: each for key, each in values.items() if isinstance(each, ContentFile)}
        params |= stored(files, self._project)
        if floors and not recipe.has_floors:
            raise ParameterError(f"Recipe '{source.name}' has no floors.")
        if floors and (FLOOR.name in params or not 1 <= floors[0] <= floors[1]):
            raise ParameterError("Floors go up from 1, and can't be given with 'floor' set too.")
        if recipe.has_floors and not floors and FLOOR.name not in params:
            last = (source.defaults | values)[LAST_FLOOR.name] if recipe.takes_stairs else None
            usual = max([_FLOORS, *(each.last or each.first for each in recipe.floors)])
            floors = (1, last or usual)
        count = len(order.seeds) * (floors[1] - floors[0] + 1 if floors else 1)
        limits.PARTS.check(count, "The pack")
        name = portable_name(recipe, self._project)
        seeds: list[int | str] = [seed_text(seed) for seed in order.seeds]
        return PackOrder(name, seeds, params, floors, max(order.depth, 0))

    def identities(self, order: PackOrder) -> Iterator[tuple[str, str, bytes]]:
        """Equal for equal results, however they are ordered."""
        source = self._source_of(order.recipe)
        for ref in _refs_of(structs.replace(order, seeds=[0])):
            params = msgspec.json.encode(source.normalised(ref.params)[0])
            yield from ((source.key, seed_text(seed), params) for seed in order.seeds)

    def not_yet_made(self, refs: list[tuple[LevelRef, str]]) -> list[_Pending]:
        """Each brings the other storeys of its building, which follow it while that is cached."""
        wave, waiting = [], refs[::-1]
        while waiting:
            ref, referrer = waiting.pop()
            try:
                source = self._source_of(ref.recipe)
                params, needs = source.normalised(ref.params)
            except LevelmillError as error:
                raise _with_referrer(error, ref, referrer) from None
            identity = source.key, seed_text(ref.seed), msgspec.json.encode(params)
            if identity not in self._seen:
                self._seen.add(identity)
                wave.append(_Pending(ref, source, params, needs, referrer))
                waiting += [(each, _title_of(ref)) for each in source.other_storeys(ref)]
        limits.PARTS.check(len(self._seen) + 1, "The pack")
        return wave

    def make_all(self, wave: list[_Pending]) -> list[tuple[LevelRef, str]]:
        """Returns what they refer to."""
        refs, results = [], self._results_of(wave)
        for pending in wave:
            title = _title_of(pending.ref)
            try:
                entry = next(results)
            except LevelmillError as error:
                raise _with_referrer(error, pending.ref, pending.referrer) from None
            except BrokenExecutor as error:
                raise GenerationError(f"{title} could not be made. {error}") from None
            self._add(pending, entry)
            refs += [(ref, title) for ref in entry.refs if ref not in entry.floors]
            self.floors += [(ref, title) for ref in entry.floors]
        return refs

    def finish(self, orders: list[PackOrder]) -> bytes:
        groups = list(self._groups.values())
        recipes = {source.key: source.to_index() for source in self._sources.values()}
        seeds = (seed for group in groups for seed in group.parts if not seed.isascii())
        spellings = {unicodedata.normalize("NFD", seed): seed for seed in seeds}
        files = {file for source in self._sources.values() for file in source.files}
        shadowed = [
            file
            for file in sorted(files)
            if file.startswith(GODOT_ROOT) and is_shadowed(file, Project(self._project.root))
        ]
        contents = Index(orders, recipes, groups, spellings, sorted(self._art), shadowed)
        index = msgpack.packb(msgspec.to_builtins(contents))
        unpack_plain(index, "The pack's index")  # refuses now what a reader would refuse later
        return archive_bytes(b"PACK", [CompressedPart.of(index), *self._parts])

    def _results_of(self, wave: list[_Pending]) -> Iterator[Entry]:
        """Each recipe's first is made here, where a fault in its files can be seen and fixed."""
        executor = self._executor if len(wave) >= _MIN_WORTH_WORKERS else None
        firsts = {each.source: index for index, each in reversed(list(enumerate(wave)))}
        futures = {
            index: executor.submit(make_entry, each.ref, self._project)
            for index, each in enumerate(wave)
            if executor and index != firsts[each.source]
        }
        for index, each in enumerate(wave):
            report = functools.partial(self._report_progress, each.ref)
            report()
            future = futures.pop(index, None)
            yield future.result() if future else make_entry(each.ref, self._project, report)

    def _report_progress(self, ref: LevelRef, *_stage: object) -> None:
        self._progress(_title_of(ref), len(self._parts) / len(self._seen))

    def _add(self, pending: _Pending, entry: Entry) -> None:
        group = ResultGroup(pending.source.key, pending.params | entry.implied, pending.needs, {})
        group = self._groups.setdefault(msgspec.json.encode(group), group)
        self._parts.append(entry.part)
        self._art |= entry.art
        group.parts[seed_text(pending.ref.seed)] = len(self._parts)
        group.is_ordered |= not pending.referrer
        self.warnings.update(f"{pending.source.name}: {text}" for text in entry.warnings)

    def _source_of(self, asked: str) -> RecipeSource:
        if asked not in self._sources:
            self._sources[asked] = RecipeSource(asked, self._project)
        return self._sources[asked]


def _refs_of(order: PackOrder) -> Iterator[LevelRef]:
    floors = range(order.floors[0], order.floors[1] + 1) if order.floors else ()
    for seed in order.seeds:
        for floor in [{FLOOR.name: floor} for floor in floors] or [{}]:
            yield LevelRef(order.recipe, str(seed), order.params | floor)


def _title_of(ref: LevelRef) -> str:
    places = (f", {key} {ref.params[key]}" for key in (FLOOR.name, STOREY) if key in ref.params)
    return f"{ref.recipe}, seed {ref.seed}{''.join(places)}"


def _with_referrer(error: LevelmillError, ref: LevelRef, referrer: str) -> LevelmillError:
    return error.within(f"{referrer} refers to {_title_of(ref)}") if referrer else error
