extends RefCounted
## The patterns that a layer's cells wanted and no tile has, to tell an artist of.

const _Brush := preload("../skin/brush.gd")

const COMPASS: PackedStringArray = ["E", "SE", "S", "SW", "W", "NW", "N", "NE"]
const MOST_LISTED := 47
const LIST_HEADING := "Each is listed by the sides and corners where the terrain goes on:\n"
const WARNING := (
	"Terrain '%s' is missing %d of the patterns that this level needs, so the nearest tile stands "
	+ "in. "
	+ LIST_HEADING
	+ "%s"
)

## How many cells wanted each.
var cells := PackedInt32Array()

## For each: its brush's number and the edges wanted, then its own number, terrain and edges' names.
var _gaps: Array[Array] = []


## Returns its number. [param wish] is a brush's number, and then the edge wanted at each bit.
func add(wish: PackedInt32Array, brush: _Brush) -> int:
	var edges := ["", "", "", "", "", "", "", ""]
	for place in brush.bits.size():
		edges[brush.bits[place]] = brush.edges[wish[place + 1]]
	_gaps.append([Array(wish), cells.size(), brush.label, edges])
	cells.append(0)
	return cells.size() - 1


## As [method LevelmillMap.get_missing_patterns] gives them.
func get_patterns() -> Array[Dictionary]:
	var patterns: Array[Dictionary] = []
	_gaps.sort()
	for gap in _gaps:
		patterns.append({"terrain": gap[2], "edges": gap[3], "cells": cells[gap[1]]})
	return patterns


## One for each incomplete terrain, with the most wanted pattern first.
func get_warnings() -> PackedStringArray:
	var patterns := get_patterns()
	var ranked: Array[Vector2i] = []
	for place in patterns.size():
		ranked.append(Vector2i(-patterns[place].cells, place))
	ranked.sort()
	var by_terrain: Dictionary[String, Array] = {}
	for each in ranked:
		by_terrain.get_or_add(patterns[each.y].terrain, []).append(_line_of(patterns[each.y]))
	var warnings := PackedStringArray()
	for terrain in by_terrain:
		var lines := by_terrain[terrain]
		warnings.append(WARNING % [terrain, lines.size(), "\n".join(lines.slice(0, MOST_LISTED))])
	return warnings


static func _line_of(pattern: Dictionary) -> String:
	var joined := PackedStringArray()
	var others := PackedStringArray()
	for place in COMPASS.size():
		var edge: String = pattern.edges[place]
		if edge == pattern.terrain:
			joined.append(COMPASS[place])
		elif edge and edge not in others:
			others.append(edge)
	others.sort()
	var ways := " ".join(joined) if joined else "alone"
	var against := ", against " + " and ".join(others) if others else ""
	return "  %s%s: %d cell%s" % [ways, against, pattern.cells, "" if pattern.cells == 1 else "s"]
