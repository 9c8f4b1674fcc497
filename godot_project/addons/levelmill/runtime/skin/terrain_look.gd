@tool
class_name LevelmillTerrainLook
extends LevelmillLook
## Draws cells with one of the TileSet's terrains.

## The terrain's name, or SET:INDEX where names clash.
@export var terrain := ""
## The names of other looks that this terrain runs on into, with no edge between them.
@export var joins := PackedStringArray()
## Runs on beyond the level's edge, as rock or sea should. Godot's painter ends a terrain there.
@export var extend_edges := false
## Draws the lowest rows of a wall, where it stands above a floor. This look is then its top.
@export var face: LevelmillFace


func describe() -> Dictionary:
	return {"terrain": terrain, "joins": joins, "extend_edges": extend_edges}
