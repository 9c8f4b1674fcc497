@tool
class_name LevelmillLook
extends Resource
## How one name is drawn. This base class draws nothing, and so hides a name.
##
## For a new kind of look, extend this and override [method is_made_of_nodes] and
## [method make_node], as [LevelmillSpriteLook] does.

## The name of a look to draw beneath this one, for tiles with see-through parts. This look then
## goes on a layer of its own, whose style is named after the level's layer plus `_top`.
@export var underlay := ""
## The cells that the art of an object covers as it faces south, or the width of a door. With zero,
## [method LevelmillSkin.get_params] goes by the picture, or by the scene's static collision.
@export var size := Vector2i.ZERO
## The only side from which this door or object can be used, as a chest that opens to the south.
## A door that is used from the south stands in a north wall. Empty for any side.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "north,east,south,west") var used_from := ""


## What Python needs to choose this look's tiles. For the add-on's own use.
func describe() -> Dictionary:
	return {}


## Whether cells with this look get nodes, not tiles. Override it and [method make_node] for a look
## of your own.
func is_made_of_nodes() -> bool:
	return false


## The node for one spot, whose origin will be the middle of its cells. May be null.
func make_node(_spot: LevelmillSpot) -> Node2D:
	return null
