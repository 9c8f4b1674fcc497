@tool
class_name LevelmillSpriteLook
extends LevelmillLook
## Draws a picture that stands on the lower edge of its cells, so a tall one rises above them.

## The picture facing south, and for any facing that has none of its own.
@export var texture: Texture2D
## For what faces up the screen. Without it, [member texture] is used.
@export var north: Texture2D
## For what faces right. Without it, [member texture] is used.
@export var east: Texture2D
## Without it, the east picture is mirrored.
@export var west: Texture2D
## In pixels.
@export var offset := Vector2.ZERO


func is_made_of_nodes() -> bool:
	return true


func make_node(spot: LevelmillSpot) -> Node2D:
	var by_facing := {
		Vector2i.UP: north, Vector2i.RIGHT: east, Vector2i.LEFT: west if west else east
	}
	var picture: Texture2D = by_facing.get(spot.facing) if by_facing.get(spot.facing) else texture
	if not picture:
		return null
	var sprite := Sprite2D.new()
	sprite.texture = picture
	sprite.flip_h = spot.facing == Vector2i.LEFT and east and not west
	sprite.offset = offset + Vector2(0, (spot.pixels.y - picture.get_height()) / 2.0)
	return sprite
