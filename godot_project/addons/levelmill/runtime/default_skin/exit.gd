extends LevelmillPortalNode
## The add-on's own exit: stairs down, an arrow where a road leaves town, a portal in a dungeon.

const FRAMES_A_SECOND := 8.0

@export var on_road: Texture2D
## A row of square frames.
@export var among_pieces: Texture2D


func _process(_delta: float) -> void:
	$Sprite.frame = int(Time.get_ticks_msec() * FRAMES_A_SECOND / 1000) % $Sprite.hframes


func _levelmill_setup(map: LevelmillMap, spot: LevelmillSpot) -> void:
	super(map, spot)
	if map.level.get_cell_name(spot.rect.position).begins_with("road"):
		$Sprite.texture = on_road
		$Sprite.rotation = _way_out(spot.rect.position, map.level.size).angle()
	elif map.level.placements:
		$Sprite.texture = among_pieces
		$Sprite.hframes = among_pieces.get_width() / among_pieces.get_height()


static func _way_out(cell: Vector2i, size: Vector2i) -> Vector2:
	if cell.y in [0, size.y - 1]:
		return Vector2.UP if cell.y == 0 else Vector2.DOWN
	return Vector2.LEFT if cell.x == 0 else Vector2.RIGHT
