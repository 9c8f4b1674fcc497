extends RefCounted
## The patterns that a layer's cells wanted and no tile has, to tell an artist of.

const _Brush := preload("../skin/brush.gd")

const COMPASS: PackedStringArray = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"]
const MAX_LISTED := 47
const LIST_HEADING := "Each is listed by the sides and corners where the terrain goes on:\n"
const WARNING := (
	"Terrain '%s' is missing %d of the patterns that this level needs, so the nearest tile stands "
	+ "in. "
	+ LIST_HEADING
	+ "%s"
)
const TOO_THIN := (
	"'%s' is a corner terrain, which has no tiles for what is one cell wide. A map makes those for "
	+ "the skin's TileSet, but your layer has other pictures. Turn on dual_grid for the layer."
)

## How many cells wanted each.
var cells := PackedInt32Array()

## For each: its brush's number and the edges wanted, then its own index, terrain and edges' names.
var _entries: Array[Array] = []
var _indices: Dictionary[PackedInt32Array, int] = {}


## Logs a drawing's warnings, each once for the skin.
static func report(drawing: Dictionary, skin: LevelmillSkin) -> void:
	for warning: String in drawing.warnings:
		skin.warn_once(warning, warning.get_slice(" is missing", 0))
	for pattern: Dictionary in drawing.missing:
		if pattern.edges[0] == "" and pattern.terrain not in pattern.edges:
			skin.warn_once(TOO_THIN % pattern.terrain)


## Adds the patterns of another part of the level to those in [param into].
static func merge(into: Array[Dictionary], more: Array) -> void:
	for pattern: Dictionary in more:
		var index := into.find_custom(
			func(each: Dictionary) -> bool:
				return each.terrain == pattern.terrain and each.edges == pattern.edges
		)
		if index < 0:
			into.append(pattern.duplicate())
		else:
			into[index].cells += pattern.cells


## Returns its index. [param key] is a brush's number, and then the edge wanted at each bit.
func add(key: PackedInt32Array, brush: _Brush) -> int:
	if _indices.has(key):
		return _indices[key]
	_indices[key] = cells.size()
	var edges := ["", "", "", "", "", "", "", ""]
	for index in brush.bits.size():
		edges[brush.bits[index]] = brush.edges[key[index + 1]]
	_entries.append([Array(key), cells.size(), brush.label, edges])
	cells.append(0)
	return cells.size() - 1


## As [method LevelmillMap.get_missing_patterns] gives them.
func get_patterns() -> Array[Dictionary]:
	var patterns: Array[Dictionary] = []
	_entries.sort()
	for entry in _entries:
		patterns.append({"terrain": entry[2], "edges": entry[3], "cells": cells[entry[1]]})
	return patterns


## One for each incomplete terrain, with the most wanted pattern first.
func get_warnings() -> PackedStringArray:
	var patterns := get_patterns()
	var ranked: Array[Vector2i] = []
	for index in patterns.size():
		ranked.append(Vector2i(-patterns[index].cells, index))
	ranked.sort()
	var by_terrain: Dictionary[String, Array] = {}
	for each in ranked:
		by_terrain.get_or_add(patterns[each.y].terrain, []).append(_line_of(patterns[each.y]))
	var warnings := PackedStringArray()
	for terrain in by_terrain:
		var lines := by_terrain[terrain]
		warnings.append(WARNING % [terrain, lines.size(), "\n".join(lines.slice(0, MAX_LISTED))])
	return warnings


static func _line_of(pattern: Dictionary) -> String:
	var joined := PackedStringArray()
	var others := PackedStringArray()
	for index in COMPASS.size():
		var edge: String = pattern.edges[index]
		if edge == pattern.terrain:
			joined.append(COMPASS[index])
		elif edge and edge not in others:
			others.append(edge)
	others.sort()
	var sides := " ".join(joined) if joined else "alone"
	var against := ", against " + " and ".join(others) if others else ""
	return "  %s%s: %d cell%s" % [sides, against, pattern.cells, "" if pattern.cells == 1 else "s"]
