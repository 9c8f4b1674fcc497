"""Pictures that may need the add-on's art, which the generators can't reach."""

from collections.abc import Sequence

from levelmill import ContentFile, Crowd, Result
from levelmill.preview.picture import draw_thumbnail
from levelmill_bridge.godot.engine import addon_folder

_WARDROBE = "runtime/default_skin/art/people/wardrobe.json"


def use_default_wardrobe(result: Result) -> None:
    if isinstance(result, Crowd) and not result.wardrobe:
        result.wardrobe = ContentFile("The add-on's wardrobe", addon_folder() / _WARDROBE)


def thumbnail_with_art(results: Sequence[Result], size: int) -> bytes:
    use_default_wardrobe(results[0])
    return draw_thumbnail(results, size)
