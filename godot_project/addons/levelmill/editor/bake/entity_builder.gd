extends RefCounted
## Moves a drawn level's doors, objects and actors into a baked one, with their facts as metadata.

const _EditorMap := preload("../preview/editor_map.gd")
const _RoomAdopter := preload("room_adopter.gd")
const _SceneSetup := preload("../preview/scene_setup.gd")
const _EntityRegistry := preload("../../runtime/map/entity_registry.gd")
const _Fields := preload("../../runtime/level/fields.gd")
const _SceneProperties := preload("../../runtime/skin/scene_properties.gd")
const _Stored := preload("../../runtime/baked/stored.gd")

var _map: _EditorMap
var _root: Node2D


func _init(map: _EditorMap, root: Node2D) -> void:
	_map = map
	_root = root


func build() -> void:
	var drawn := _map.view.entities
	var entities := _add_group(drawn, _root)
	var flat := _add_group(drawn.get_node("Flat"), entities)
	var level := _map.level
	for record: LevelmillRecord in [] + level.doors + level.objects + level.actors:
		if not _map.get_node_of(record):
			_add_marker(record, entities)
	for id in _map.spots:
		var node: Node2D = instance_from_id(id)
		var parent := entities if node.get_parent() == drawn else flat
		node.get_parent().remove_child(node)
		_add(_as_instance(node) if _is_the_games(node) else node, _map.spots[id], parent)
	if flat.get_child_count() == 0:
		flat.free()


## Notes on a placed node what it shows, so that the level can be read back from the scene.
static func note_spot(
	node: Node2D, spot: LevelmillSpot, root: Node2D, level: LevelmillLevel
) -> void:
	var object := spot.record as LevelmillObject
	var list := _list_of(spot)
	var blocks := list == "objects" and object.blocks
	var facts := {
		"level": _Stored.short_hash(level.records_hash),
		"list": list,
		"id": spot.record.id if spot.record else -1,
		"name": str(node.name),
		"look": spot.name,
		"rect": spot.rect,
		"pixels": spot.pixels,
		"at": _Stored.transform_in(root, node).origin,
		"blocks": not level.is_walkable(spot.rect.position) if list == "cells" else blocks,
		"mount": object.mount if object else "",
	}
	node.set_meta(_Stored.SPOT, facts)
	node.set_meta(_EntityRegistry.ID_META, spot.id)


## The metadata of a baked thing.
static func facts_of(spot: LevelmillSpot) -> Dictionary:
	var record := spot.record
	var facts := {"kind": spot.name, "cells": spot.rect, "facing": spot.facing}
	if record and record.data:
		facts.data = record.data.duplicate()
		if facts.data.get("to") is LevelmillLevelRef:  # the scene must open without the add-on
			facts.data.to = _Fields.new().plain(facts.data.to)
	if record is LevelmillDoor and record.lock >= 0:
		facts.needs = spot.level.locks[record.lock].needs
		facts.consumes = spot.level.locks[record.lock].consumes
	if record is LevelmillObject and record.gives:
		facts.gives = record.gives
	if record is LevelmillObject and record.items:
		facts["items"] = PackedStringArray(
			record.items.map(func(item: LevelmillItem) -> String: return item.name)
		)
	return facts


static func _list_of(spot: LevelmillSpot) -> String:
	if spot.record is LevelmillObject:
		return "objects" if spot.name == spot.record.kind else "on_objects"
	if spot.record is LevelmillDoor:
		return "doors"
	if spot.record:
		return "actors" if spot.record is LevelmillActor else "areas"
	return "cells" if spot.id.begins_with("Cell_") else spot.name


func _add_group(drawn: Node2D, parent: Node) -> Node2D:
	var group := Node2D.new()
	group.name = drawn.name
	group.transform = drawn.transform
	group.y_sort_enabled = drawn.y_sort_enabled
	parent.add_child(group)
	group.owner = _root
	return group


## For what the skin hides, and doors that a painted room draws itself.
func _add_marker(record: LevelmillRecord, entities: Node2D) -> void:
	var rect := _EntityRegistry.cells_of(record)
	var spot := _map.view.entities.make_spot(record.get("kind"), rect, record)
	var marker := Marker2D.new()
	marker.position = (
		entities.transform.affine_inverse() * _map.cells_to_local_rect(spot.rect).get_center()
	)
	_add(marker, spot, entities)


func _add(node: Node2D, spot: LevelmillSpot, parent: Node) -> void:
	node.name = spot.node_name
	parent.add_child(node, true)
	node.owner = _root
	var facts := facts_of(spot)
	for fact: String in facts:
		node.set_meta(fact, facts[fact])
	note_spot(node, spot, _root, _map.level)
	if _is_the_games(node):
		_SceneProperties.save_in(node, spot)
	else:
		_note_setup(node)
		_unfold(node)


## What a game must take back before it sets one of the add-on's scenes up again.
static func _note_setup(root: Node2D) -> void:
	if not root.scene_file_path:
		return
	var fresh := (load(root.scene_file_path) as PackedScene).instantiate()
	for node in root.find_children("*", "", true, false):
		var twin := fresh.get_node_or_null(root.get_path_to(node))
		if not twin:
			node.set_meta(_Stored.TEMPORARY, true)
		elif node is Node2D and node.transform != twin.transform:
			node.set_meta(_Stored.REST, twin.transform)
	fresh.free()


## The add-on's scenes were changed to suit their spots, so each is saved whole.
func _unfold(root: Node2D) -> void:
	if root.get_child_count() > 0:
		root.set_meta("_edit_group_", true)  # a click in the viewport takes all of it
	for node: Node in [root] + root.find_children("*", "", true, false):
		node.scene_file_path = ""
		node.unique_name_in_owner = false
		node.owner = _root
		if node is CollisionShape2D:
			node.hide()  # it still works, and no longer covers the art in the editor
		if node.name.begins_with("@"):
			node.name = node.get_class()
		if node.get("map") == _map:
			node.set("map", null)
		if node is LevelmillPersonSprite and node.sprite_frames:
			_keep_one_frame(node)


## A person dresses again when the game runs, so the scene need not hold their whole sheet.
static func _keep_one_frame(sprite: AnimatedSprite2D) -> void:
	var image := sprite.sprite_frames.get_frame_texture(sprite.animation, 0).get_image()
	sprite.sprite_frames = SpriteFrames.new()
	if image:
		sprite.sprite_frames.add_frame("default", ImageTexture.create_from_image(image))


static func _is_the_games(node: Node) -> bool:
	return node.scene_file_path and not _SceneSetup.is_the_addons(node)


## An instance as the editor makes one, which saves only what differs from its scene.
static func _as_instance(drawn: Node2D) -> Node2D:
	var scene: PackedScene = load(drawn.scene_file_path)
	var instance: Node2D = scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	_RoomAdopter.copy_values(drawn, instance)
	drawn.free()
	return instance
