@tool
class_name LevelmillFace
extends Resource
## The front of a wall: its lowest rows, where it stands above a floor.
##
## Give it a [member terrain], or tiles. Each list of tiles has one for each row, from the top.

## The terrain's name, or SET:INDEX where names clash. It wins over the tiles.
@export var terrain := ""
## How many rows the terrain covers.
@export_range(1, 6) var rows := 1

@export_group("Tiles")
## The ID of the atlas, as the TileSet editor shows it.
@export var source_id := 0
## The atlas coordinates of the face between its ends.
@export var middle: Array[Vector2i] = []
## Its left end. Without it, [member middle] is used.
@export var left: Array[Vector2i] = []
## Its right end. Without it, [member middle] is used.
@export var right: Array[Vector2i] = []
## A face that is one cell wide. Without it, [member middle] is used.
@export var single: Array[Vector2i] = []
