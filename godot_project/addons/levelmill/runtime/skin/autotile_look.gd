@tool
class_name LevelmillAutotileLook
extends LevelmillTerrainLook
## Autotiles cells from a block of an atlas that has no terrain set up: 47 tiles, 16, or 3 by 3.

const _AtlasLayouts := preload("atlas_layouts.gd")

## The ID of the atlas, as the TileSet editor shows it.
@export var source_id := 0
## The atlas coordinates of the block's top left tile.
@export var corner := Vector2i.ZERO
## How the block is laid out, such as `blob_12x4`. Leave it empty, and the pictures tell.
@export var layout := ""

## What the pictures have told, by texture, source and corner.
@warning_ignore("unused_private_class_variable")
var _detected := {}


func _validate_property(property: Dictionary) -> void:
	if property.name == "terrain":
		property.usage = PROPERTY_USAGE_NONE
	elif property.name == "layout":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_AtlasLayouts.LAYOUTS.keys())
