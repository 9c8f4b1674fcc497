@tool
extends FoldableContainer
## Pictures of the tiles that the level wanted and the terrains lack, the most wanted first.

const _EditorMap := preload("../preview/editor_map.gd")

const GROUP := preload("missing_terrain.tscn")
const PATTERN := preload("pattern.tscn")
const MAX_FOR_A_TERRAIN := 47


func show_missing(map: _EditorMap) -> void:
	for group in %Groups.get_children():
		group.free()
	var by_terrain := _by_terrain(map.get_missing_patterns() if map else [])
	var count := 0
	for terrain in by_terrain:
		var patterns := by_terrain[terrain]
		var group := GROUP.instantiate()
		%Groups.add_child(group)
		group.get_node("Terrain").text = terrain
		for missing: Dictionary in patterns.slice(0, MAX_FOR_A_TERRAIN):
			var picture := PATTERN.instantiate()
			group.get_node("Patterns").add_child(picture)
			picture.show_pattern(missing, map.skin.tile_set, map.view.palette.reader.grid)
		count += patterns.size()
	title = "%d missing pattern%s" % [count, "" if count == 1 else "s"]
	visible = count > 0


## Two layers or two names may want the same tile.
static func _by_terrain(all: Array) -> Dictionary[String, Array]:
	var merged: Dictionary[Array, Dictionary] = {}
	for missing: Dictionary in all:
		var blank := missing.merged({"cells": 0}, true)
		merged.get_or_add([missing.terrain, missing.edges], blank).cells += missing.cells
	var patterns := merged.values()
	patterns.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.cells > b.cells)
	var by_terrain: Dictionary[String, Array] = {}
	for missing: Dictionary in patterns:
		by_terrain.get_or_add(missing.terrain, []).append(missing)
	return by_terrain
