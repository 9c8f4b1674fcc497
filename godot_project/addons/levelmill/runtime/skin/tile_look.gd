@tool
class_name LevelmillTileLook
extends LevelmillLook
## Draws one tile, or one of several, chosen by each tile's Probability.

## The ID of the atlas or scene collection, as the TileSet editor shows it.
@export var source_id := 0
## The tiles to choose from, all in the source [member source_id].
@export var atlas_coords: Array[Vector2i] = []
## The alternative tile's ID, or 0. It may hold Godot's flags for flipping and transposing.
@export var alternative := 0
## Draws the lowest rows of a wall, where it stands above a floor. This look is then its top.
@export var face: LevelmillFace
## Edges for a wall that has no terrain: the block of the atlas that shows the wall around a room
## of one tile. It is 3 by 3 for an edge one tile deep, 5 by 5 for two, and 7 by 7 for three.
## [member atlas_coords] fills what lies deeper.
@export var border := Rect2i()
## Blocks of the atlas that show the wall as a pillar, for the corners that jut into a room. The
## rings of the first block, from the outside in, and then those of the next, follow the border's.
@export var outer_corners: Array[Rect2i] = []


func describe() -> Dictionary:
	var tiles := []
	for coords in atlas_coords:
		tiles.append([source_id, coords.x, coords.y, alternative])
	return {"tiles": tiles}


func make_node(spot: LevelmillSpot) -> Node2D:
	var layer := TileMapLayer.new()
	layer.name = "Tile"
	layer.tile_set = spot.tile_set
	layer.collision_enabled = false
	layer.navigation_enabled = false
	layer.set_cell(Vector2i.ZERO, source_id, _choose(spot), alternative)
	layer.position = -layer.map_to_local(Vector2i.ZERO)
	var holder := Node2D.new()
	holder.add_child(layer)
	return holder


func _choose(spot: LevelmillSpot) -> Vector2i:
	var atlas := spot.tile_set.get_source(source_id) as TileSetAtlasSource
	var totals := PackedFloat64Array()
	var total := 0.0
	for coords in atlas_coords:
		total += atlas.get_tile_data(coords, alternative & 0xFFF).probability if atlas else 1.0
		totals.append(total)
	return atlas_coords[totals.bsearch(total * spot.roll / 65536.0, false) % atlas_coords.size()]
