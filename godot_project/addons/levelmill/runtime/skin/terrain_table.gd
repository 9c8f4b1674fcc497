extends RefCounted
## Describes the tiles of a skin's terrains as the parameter `terrains` takes them.

const _Brush := preload("brush.gd")
const _Palette := preload("palette.gd")

## A skin that draws none of these is for indoors, where no generator asks.
const OUTDOORS: Array[String] = ["grass", "water"]


## By the name of each look that has tiles. Empty if the skin is not for the outdoors.
static func describe(skin: LevelmillSkin) -> Dictionary:
	var palette := _Palette.new(skin)
	if palette.reader.fault:
		return {}
	palette.prepare()
	var brushes: Dictionary[String, int] = {}
	for look_name in palette.get_names():
		var underlay := palette.look_of(look_name).underlay
		var number := palette.brush_of(underlay if underlay else look_name)
		if number >= _Palette.FIRST_LOOK and palette.brushes[number].has_tiles():
			brushes[look_name] = number
	var is_outdoors := func(each: String) -> bool: return each.get_slice(".", 0) in OUTDOORS
	if palette.fault or not brushes.keys().any(is_outdoors):
		return {}
	var table := {}
	for look_name in brushes:
		table[look_name] = _entry(palette, brushes[look_name], brushes)
	return table


static func _entry(palette: _Palette, number: int, brushes: Dictionary[String, int]) -> Dictionary:
	var brush := palette.brushes[number]
	if brush.toward.is_empty():
		return {}
	var toward := {"": brush.toward[_Palette.EMPTY]}
	for other in brushes:
		if brush.toward[brushes[other]] != toward[""]:
			toward[other] = brush.toward[brushes[other]]
	var entry := {"edges": Array(brush.edges), "toward": toward}
	if brush.has_edges:
		entry["tiles"] = brush.get_exact_patterns().map(_text_of.bind(brush.bits))
	var is_dual := palette.style_of("ground").dual_grid or palette.is_made_for_dual_grid(number)
	if is_dual and brush.bits == _Brush.CORNERS:
		entry["dual_height"] = brush.height
	return entry


static func _text_of(edges: PackedInt32Array, bits: PackedInt32Array) -> String:
	var text := "--------"
	for index in bits.size():
		text[bits[index]] = String.chr("0".unicode_at(0) + edges[index])
	return text
