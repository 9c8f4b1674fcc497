@tool
class_name LevelmillSceneLook
extends LevelmillLook
## Puts an instance of a scene at each cell, door, object or actor, and sets its exported
## properties.
##
## If the scene's root has a method `_levelmill_setup(map: LevelmillMap, spot: LevelmillSpot)`, it
## is called after that, before the instance enters the tree.

const _SceneProperties := preload("scene_properties.gd")

## Its root must be a Node2D.
@export var scene: PackedScene
## Rotates the instance, drawn facing south, to the way that its record faces.
@export var rotates := false
## From the middle of its cells to the instance's origin, in pixels. It turns with the instance.
@export var offset := Vector2.ZERO
## By an exported property, such as `item` or a child's `Stats:level`: what in the level sets it,
## such as `items`, `count`, `needs` or `data.depth`. The manual's "Your scenes" lists them.
@export var properties: Dictionary[String, String] = {}
## By an exported property: its value in every instance, unless [member properties] gives one.
@export var constants: Dictionary[String, Variant] = {}


func is_made_of_nodes() -> bool:
	return true


func make_node(spot: LevelmillSpot) -> Node2D:
	var node := scene.instantiate() if scene else null
	if node is not Node2D:
		if node:
			node.free()
		return null
	if rotates:
		node.rotation = Vector2.DOWN.angle_to(spot.facing)
	node.position += offset.rotated(node.rotation) if rotates else offset
	if properties or constants:
		_SceneProperties.new(node, spot).fill(constants, properties)
	return node
