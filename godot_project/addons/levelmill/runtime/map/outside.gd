extends RefCounted
## What runs on beyond a level's edge, and how far.

const MAX_MARGIN := 128


## Empty unless it reaches the edge on this layer: no wall lies beyond an island's sea.
static func name_on(level: LevelmillLevel, layer: String) -> String:
	if level.outside.is_empty() or layer != level.outside_layer:
		return ""
	var cells := level.layers[layer].cells
	var rim := cells.slice(0, level.size.x) + cells.slice(-level.size.x)
	for y in level.size.y:
		rim.append_array([cells[y * level.size.x], cells[(y + 1) * level.size.x - 1]])
	var legend := level.layers[layer].legend
	var refinement := 0
	for index in range(1, legend.size()):
		if index in rim and legend[index] == level.outside:
			return level.outside
		if index in rim and refinement == 0 and legend[index].begins_with(level.outside + "."):
			refinement = index
	return legend[refinement]


## In cells: enough for a camera at the level's edge, unless the skin says otherwise.
static func margin_for(skin: LevelmillSkin, grid: Transform2D) -> int:
	if skin.outside_margin > 0:
		return skin.outside_margin
	var window := Vector2(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)
	var seen := (grid.affine_inverse() * Rect2(Vector2.ZERO, window)).size
	return mini(ceili(maxf(seen.x, seen.y) / 2) + 1, MAX_MARGIN)
