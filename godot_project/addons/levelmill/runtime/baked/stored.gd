extends RefCounted
## What a bake leaves in a scene's metadata, so that its level can be read back. It is plain data,
## so the scene still opens without the add-on.

## On the level's node, encoded: Python's level, its grid, and how its tiles covered it.
const LEVEL := &"_levelmill_level"
## On a tile layer, encoded: which of its tiles block.
const TILES := &"_levelmill_tiles"
## On a tile layer, encoded: the terrains of tiles that have none of Godot's, as Better Terrain's
## and a bare atlas's. By tile: the terrain's key, and a bitmask of where the tile has it.
const TERRAINS := &"_levelmill_terrains"
## On a tile layer: it only fills in behind see-through edges.
const BACKDROP := &"_levelmill_backdrop"
## On a thing: the record that it shows, and where it was baked.
const SPOT := &"_levelmill_spot"
## Inside one of the add-on's scenes: a node's transform from before its setup.
const REST := &"_levelmill_rest"
## Inside one of the add-on's scenes: the setup made this node, and will make it again.
const TEMPORARY := &"_levelmill_temporary"

## The group of the maps that baked levels get.
const MAPS := &"_levelmill_baked_maps"
const MAX_BYTES := 1 << 28


static func write(node: Node, key: StringName, data: Dictionary) -> void:
	var bytes := var_to_bytes(data).compress(FileAccess.COMPRESSION_DEFLATE)
	node.set_meta(key, Marshalls.raw_to_base64(bytes))


## Empty if there is none, or it is damaged.
static func read(node: Node, key: StringName) -> Dictionary:
	var bytes := (
		Marshalls.base64_to_raw(node.get_meta(key)) if node.has_meta(key) else PackedByteArray()
	)
	bytes = bytes.decompress_dynamic(MAX_BYTES, FileAccess.COMPRESSION_DEFLATE) if bytes else bytes
	var data: Variant = bytes_to_var(bytes) if bytes else null
	return data if data is Dictionary else {}


## What tells the things of one level from those that were pasted from another.
static func short_hash(records_hash: String) -> String:
	return records_hash.left(8)


## The things and the tile layers of a level, in tree order. What lies inside a thing is its own.
static func parts_of(node: Node) -> Array[Node2D]:
	var parts: Array[Node2D] = []
	for child in node.get_children():
		if child.is_queued_for_deletion() or child.has_meta(LEVEL):
			continue
		if child is TileMapLayer or (child is Node2D and child.has_meta(SPOT)):
			parts.append(child)
		if not child.has_meta(SPOT):
			parts.append_array(parts_of(child))
	return parts


## It works outside the tree too.
static func transform_in(level: Node2D, node: Node) -> Transform2D:
	if node == level or node is not CanvasItem:
		return Transform2D.IDENTITY
	return transform_in(level, node.get_parent()) * node.get_transform()


## The cells that a thing or a marker now covers: the nearest, if it was dragged off the grid.
static func cells_of(node: Node2D, level: Node2D, grid: Transform2D) -> Rect2i:
	var spot: Dictionary = node.get_meta(SPOT)
	var moved := grid.affine_inverse().basis_xform(transform_in(level, node).origin - spot.at)
	return Rect2i(spot.rect.position + Vector2i(moved.round()), spot.rect.size)
