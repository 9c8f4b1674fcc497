extends RefCounted
## What the add-on needs of each type of result, in the terms of `schema.gd`. Write a key that a
## later release adds as "+key", and read it with a default: older files lack it.

const TEXT := TYPE_STRING
const MAP := TYPE_DICTIONARY
const POINT := ["coord", "coord"]
const RECT := ["coord", "coord", "coord", "coord"]
const REF := {"recipe": TEXT, "seed": TEXT, "params": MAP}
const LOOK := {"parts": {"*": TEXT}, "skin": TEXT}
const ITEM := {
	"name": TEXT,
	"category": TEXT,
	"value": TYPE_INT,
	"weight": TYPE_FLOAT,
	"volume": TYPE_FLOAT,
	"data": MAP,
}
const HEADER := {
	"type": TEXT,
	"recipe": TEXT,
	"seed": TEXT,
	"version": TYPE_INT,
	"params": MAP,
	"warnings": [TEXT],
	"+keyed_by?": [TEXT],
}
const ROOM := {
	"name": TEXT,
	"kind": TEXT,
	"tags": [TEXT],
	"depth": TYPE_INT,
	"zone": TYPE_INT,
	"on_main_route": TYPE_BOOL,
	"bounds": "inside",
	"center": POINT,
}
const DOOR := {
	"kind": TEXT, "rooms": ["room", "room"], "facing": "facing", "lock?": "lock", "cells": ["cell"]
}
const LOCK := {"role": TEXT, "kind": TEXT, "needs": [TEXT], "consumes": TYPE_BOOL}
const OBJECT := {
	"kind": TEXT,
	"cell": POINT,
	"size": POINT,
	"facing": "facing",
	"room": "room",
	"+used_from?": "facing",
	"blocks": TYPE_BOOL,
	"mount": TEXT,
	"gives": [TEXT],
	"items": [ITEM],
}
const ACTOR := {"kind": TEXT, "cell": POINT, "room": "room", "roam": [RECT], "look?": LOOK}
const POINT_3D := [TYPE_FLOAT, TYPE_FLOAT, TYPE_FLOAT]
const OPENING_3D := {
	"middle": POINT_3D,
	"outward": POINT,
	"width": "coord",
	"plugs": [TEXT],
	"doors": [TEXT],
	"seal": [POINT_3D],
	"height": TYPE_FLOAT,
	"jamb": TEXT,
	"in_jamb": [TYPE_FLOAT],
}
const ROOM_3D := {
	"cell_size": TYPE_FLOAT, "floor": TYPE_FLOAT, "height": TYPE_FLOAT, "openings": [OPENING_3D]
}
const SCENE := {
	"path": TEXT,
	"node": TEXT,
	"origin": [TYPE_FLOAT, TYPE_FLOAT],
	"layers": [TEXT],
	"hidden": [TEXT],
	"+disabled": [TEXT],
	"+lifts": [[TEXT, TYPE_FLOAT]],
	"+pictures": [TEXT],
	"+in_3d": ROOM_3D,
	"+patches": [VECTOR + VECTOR + VECTOR],
}
const PLACEMENT := {
	"room": "room",
	"piece": TEXT,
	"rect": RECT,
	"turns": "coord",
	"mirror": TYPE_BOOL,
	"has_art": TYPE_BOOL,
	"scene?": SCENE,
}
const VECTOR := [TYPE_FLOAT, TYPE_FLOAT]
const FRAME := {
	"image": TEXT, "region": VECTOR + VECTOR, "+milliseconds": TYPE_INT, "+transparent": TEXT
}
const BANK := {
	"tile_size": POINT,
	"tile_set": TEXT,
	"image": TEXT,
	"margin": TYPE_INT,
	"spacing": TYPE_INT,
	"+transparent": TEXT,
	"+cutouts": ["frames"],
	"+pixels_per_cell": POINT,
}
const SPRITE := {
	"frames": "frames",
	"position": VECTOR,
	"transform": VECTOR + VECTOR + VECTOR,
	"+opacity": TYPE_FLOAT,
	"+cell": [TYPE_INT, TYPE_INT],
	"+repeat": [TYPE_BOOL, TYPE_BOOL],
}
const STYLE := {
	"name": TEXT,
	"bank": BANK,
	"cell_size": POINT,
	"z_index": TYPE_INT,
	"y_sort": TYPE_BOOL,
	"opacity": TYPE_FLOAT,
	"offset": VECTOR,
	"tint": TEXT,
	"y_sort_origin": TYPE_INT,
	"has_physics": TYPE_BOOL,
	"+blend": TEXT,
	"+by_rows": TYPE_BOOL,
	"+material": TEXT,
	"+properties": TEXT,
	"+node": TEXT,
	"+isometric": TYPE_BOOL,
}
const SHEET := {
	"style": STYLE,
	"chunks": [["coord", "coord", TEXT]],
	"+sprites": [SPRITE],
	"+placement": TYPE_INT,
}
## Each also has its `id` and `data`.
const RECORDS := {
	"rooms": [ROOM],
	"doors": [DOOR],
	"locks": [LOCK],
	"objects": [OBJECT],
	"actors": [ACTOR],
	"areas": [{"name": TEXT, "rects": [RECT]}],
	"slots": [{"type": TEXT, "cell": POINT, "size": POINT, "facing": "facing", "room": "room"}],
	"buildings": [{"kind": TEXT, "door": "door", "theme": TEXT, "interior": REF, "rects": [RECT]}],
	"placements": [PLACEMENT],
}
const MOVE := {"action": TEXT, "cell": POINT, "object?": "object", "door?": "door", "role": TEXT}
const SIDE_MOVE := {
	"kind": TEXT,
	"start": VECTOR,
	"end": VECTOR,
	"+inputs": [[TYPE_INT, TYPE_FLOAT, TEXT]],
	"+path": [VECTOR],
	"+hardness": TYPE_FLOAT,
	"+needs": [TEXT],
	"+grabs": TYPE_BOOL,
}
const PHYSICS := {
	"ticks": TYPE_INT,
	"width": TYPE_FLOAT,
	"height": TYPE_FLOAT,
	"gravity": TYPE_FLOAT,
	"jump_speed": TYPE_FLOAT,
	"jump_cut": TYPE_FLOAT,
	"run_speed": TYPE_FLOAT,
	"acceleration": TYPE_FLOAT,
	"air_acceleration": TYPE_FLOAT,
	"max_fall_speed": TYPE_FLOAT,
	"coyote_time": TYPE_FLOAT,
	"climb_speed": TYPE_FLOAT,
	"spring_speed": TYPE_FLOAT,
	"double_jump_speed": TYPE_FLOAT,
	"double_jump_boost": TYPE_FLOAT,
	"wall_jump_speed": TYPE_FLOAT,
	"dash_speed": TYPE_FLOAT,
	"dash_ticks": TYPE_INT,
	"drop_through": TYPE_BOOL,
	"abilities": [TEXT],
}
const LEVEL := {
	"size": ["side", "side"],
	"start": POINT,
	"exit?": POINT,
	"proof": TEXT,
	"+movement_settings": MAP,
	"+physics": PHYSICS,
	"+shapes": [{"points": [VECTOR], "cells": [POINT], "+one_way": TYPE_BOOL}],
	"+route": [SIDE_MOVE],
	"player_width": "side",
	"+wall_height": "side",
	"+wall_width": "side",
	"+outside": TEXT,
	"+outside_layer": TEXT,
	"data": MAP,
	"records_hash": TEXT,
	"layers": {"*": {"legend": [TEXT], "cells": TYPE_PACKED_BYTE_ARRAY}},
	"walkable": TYPE_PACKED_BYTE_ARRAY,
	"room_at": TYPE_PACKED_BYTE_ARRAY,
	"walkthrough": [MOVE],
	"art": [SHEET],
}
const COMBAT := {
	"faction": TEXT,
	"strength": TYPE_INT,
	"reward": TYPE_INT,
	"level": REF,
	"army": [{"unit": TEXT, "name": TEXT, "count": TYPE_INT, "strength": TYPE_INT}],
}
const NODE := {
	"id": "node",
	"act": TYPE_INT,
	"move": TYPE_INT,
	"row": TYPE_INT,
	"kind": TEXT,
	"name": TEXT,
	"description": TEXT,
	"seed": TEXT,
	"next": ["node"],
	"combat?": COMBAT,
	"event?": {"kind": TEXT, "gold": TYPE_INT, "health": TYPE_INT},
}
const TASK := {
	"id": TYPE_INT,
	"kind": TEXT,
	"text": TEXT,
	"count": TYPE_INT,
	"item": TEXT,
	"category": TEXT,
	"room_kind": TEXT,
	"object_kind": TEXT,
	"least_value": TYPE_INT,
	"distinct": TYPE_BOOL,
	"difficulty": TYPE_INT,
	"stars": TYPE_INT,
	"reward": TYPE_INT,
	"sources": [{"building": TYPE_INT, "object": TYPE_INT, "item": TYPE_INT}],
}
const BY_TYPE := {
	"level": LEVEL,
	"run_map": {"fingerprint": TEXT, "texts": {"*": TEXT}, "nodes": [NODE]},
	"crowd": {"combinations": TYPE_INT, "actors": [LOOK]},
	"task_board": {"city": REF, "tasks": [TASK]},
}
