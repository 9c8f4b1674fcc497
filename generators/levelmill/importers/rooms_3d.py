"""What holds for a set that has 3D rooms, which Godot can turn but never scale or mirror."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import UnusableError
from levelmill.model.art import Room3D
from levelmill.model.pieces import Piece, PieceSet


def rooms_3d_in(arts: Iterable[object]) -> list[Room3D]:
    scenes = (each.scene for each in arts if isinstance(each, Drawing))
    return [scene.in_3d for scene in scenes if scene and scene.in_3d]


def rules_for_3d(blank: PieceSet) -> PieceSet:
    """A room's cells end where its floor does, so two rooms never share any."""
    return replace(blank, walls="abut", proof="cells")


def fitted_in_3d(piece: Piece, all_rooms: Sequence[Room3D]) -> Piece:
    if not (piece.scene and (own := piece.scene.in_3d)):
        return piece
    [(usual, _)] = Counter(each.cell_size for each in all_rooms).most_common(1)
    if own.cell_size != usual:
        raise UnusableError(
            f"its cells are {own.cell_size:g} m across, and the other rooms' {usual:g} m. Give its "
            f"root the metadata cell_size = {usual:g}."
        )
    own = structs.replace(own, height=max(each.height for each in all_rooms))
    return replace(piece, mirror=False, scene=structs.replace(piece.scene, in_3d=own))
