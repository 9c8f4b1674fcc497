@tool
extends HBoxContainer
## Turns the picker's clicks to a wall's face, border or outer corners.

const _Choices := preload("choices.gd")

## The entries of the list: a property of the face or the look, a title, and advice.
const PARTS: Array[Array] = [
	["", "The look itself", "Ctrl-click several tiles to mix them."],
	["middle", "Face", "A terrain, or a tile for each row."],
	["left", "Face: left end", "Ctrl-click a tile for each row."],
	["right", "Face: right end", "Ctrl-click a tile for each row."],
	["single", "Face: one cell wide", "Ctrl-click a tile for each row."],
	["border", "Border", "Ctrl-click two opposite corners of a room."],
	["outer_corners", "Outer corners", "Ctrl-click each pillar's first and last tile."],
]

## The property that clicks set; empty for the look itself.
var part: String:
	get:
		return PARTS[%WallPart.selected][0] if visible else ""

## The picker, whose script refers to this one.
var _picker: Node


func set_up(_model: Node) -> void:
	_picker = owner
	for each in PARTS:
		%WallPart.add_item(each[1])
	%WallPart.item_selected.connect(func(_index: int) -> void: _picker.follow())
	%FaceRows.value_changed.connect(func(rows: float) -> void: _set_face({"rows": int(rows)}))
	%ClearPart.pressed.connect(take_tiles.bind([]))


func begin() -> void:
	%WallPart.select(0)


## Marks the part's terrain or tiles in the picker's lists.
func follow(is_a_cell: bool) -> void:
	var look: LevelmillLook = _picker.look
	visible = is_a_cell and (look is LevelmillTerrainLook or look is LevelmillTileLook)
	var face: LevelmillFace = look.get("face") if visible else null
	for index in PARTS.size():
		var is_end: bool = PARTS[index][0] in ["left", "right", "single"]
		var is_block: bool = PARTS[index][0] in ["border", "outer_corners"]
		var lacks_tiles := is_end and not (face and face.middle)
		%WallPart.set_item_disabled(
			index, lacks_tiles or (is_block and look is not LevelmillTileLook)
		)
	if %WallPart.is_item_disabled(%WallPart.selected):
		begin()
	%Advice.text = PARTS[%WallPart.selected if visible else 0][2]
	%ClearPart.visible = part != ""
	%FaceRows.visible = part == "middle" and face and face.terrain
	%FaceRows.set_value_no_signal(face.rows if face else 1)
	if part:
		%Terrains.mark([face.terrain] if %FaceRows.visible else [])
		%Tiles.mark(_get_tiles(look, face))


func take_terrain(terrain: String) -> void:
	if part == "middle":
		_set_face({"terrain": terrain})
	else:
		_picker.follow()


## A choice that is not yet whole stays selected, and changes nothing.
func take_tiles(keys: Array) -> void:
	var tiles: Array[Vector2i] = []
	for key: Vector4i in keys:
		if key.x == keys[0].x:
			tiles.append(Vector2i(key.y, key.z))
	tiles.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return a.y < b.y)
	var face: LevelmillFace = _picker.look.face
	if part == "middle" and tiles.is_empty():
		_set_look({"face": null})
	elif part == "middle":
		var values := {"terrain": "", "source_id": keys[0].x, "middle": tiles}
		for end: String in ["left", "right", "single"] if face else []:
			if face.get(end).size() != tiles.size() or face.source_id != keys[0].x:
				values[end] = tiles.slice(0, 0)
		_set_face(values)
	elif part == "border":
		var block := _block_around(tiles)
		if tiles.is_empty() or (block.size.x == block.size.y and block.size.x in [3, 5, 7]):
			_set_look({"border": block})
	elif part == "outer_corners":
		var blocks := _squares_between(tiles)
		if blocks.size() * 2 == tiles.size():
			_set_look({"outer_corners": blocks})
	elif tiles.size() in [0, face.middle.size()]:
		_set_face({part: tiles})


func _get_tiles(look: LevelmillLook, face: LevelmillFace) -> Array:
	var keys := []
	if part in ["border", "outer_corners"]:
		for block: Rect2i in [look.border] if part == "border" else look.outer_corners:
			for corner: Vector2i in [block.position, block.end - Vector2i.ONE] if block else []:
				keys.append(_Choices.tile_key(look.source_id, corner, 0))
	elif face and not face.terrain:
		for tile: Vector2i in face.get(part):
			keys.append(_Choices.tile_key(face.source_id, tile, 0))
	return keys


func _set_face(values: Dictionary) -> void:
	var face: LevelmillFace = (
		_picker.look.face.duplicate() if _picker.look.face else LevelmillFace.new()
	)
	for property: String in values:
		face.set(property, values[property])
	_set_look({"face": face})


func _set_look(values: Dictionary) -> void:
	_picker.set_look(_picker.look.get_script(), values)


static func _block_around(tiles: Array[Vector2i]) -> Rect2i:
	var block := Rect2i(tiles[0], Vector2i.ONE) if tiles else Rect2i()
	for tile in tiles:
		block = block.merge(Rect2i(tile, Vector2i.ONE))
	return block


## Pairs the tiles, sorted by row, that lie on one diagonal. The largest square comes first.
static func _squares_between(tiles: Array[Vector2i]) -> Array[Rect2i]:
	var firsts: Dictionary[int, Vector2i] = {}
	var blocks: Array[Rect2i] = []
	for tile in tiles:
		if firsts.has(tile.x - tile.y):
			blocks.append(_block_around([firsts[tile.x - tile.y], tile]))
			firsts.erase(tile.x - tile.y)
		else:
			firsts[tile.x - tile.y] = tile
	blocks.sort_custom(func(a: Rect2i, b: Rect2i) -> bool: return a.size.x > b.size.x)
	return blocks
