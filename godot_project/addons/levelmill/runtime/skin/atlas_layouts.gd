extends RefCounted
## The common layouts of an autotile in an atlas.

const BLOB := TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES
const CORNERS := TileSet.TERRAIN_MODE_MATCH_CORNERS
const SIDES := TileSet.TERRAIN_MODE_MATCH_SIDES
## A bitmask says where the terrain goes on: 1 north, 2 north-east, 4 east, and so on clockwise.
const FULL := 255
## The tiles with one or two inner corners. A block without them makes do with the second value.
const STAND_INS: Dictionary[int, int] = {
	247: FULL, 223: FULL, 253: FULL, 127: FULL, 119: 247, 221: 223
}
const GAMEMAKER := (
	"255 127 253 125 247 119 245 117 223 95 221 93 215 87 213 85 31 29 23 21 124 116 92 84 "
	+ "241 209 113 81 199 71 197 69 17 68 28 20 112 80 193 65 7 5 16 4 1 64 0"
)
const SIDES_CLOCKWISE := "0 1 4 5 16 17 20 21 64 65 68 69 80 81 84 85"
const SIDES_IN_ROWS := "0 1 64 65 4 5 68 69 16 17 80 81 20 21 84 85"
const CORNERS_CLOCKWISE := ". 7 28 31 112 119 124 127 193 199 221 223 241 247 253 255"
const CORNERS_IN_ROWS := ". 193 7 199 112 241 119 247 28 221 31 223 124 253 127 255"
## By name: a terrain mode, a width, and each tile's bitmask in reading order. A dot is no tile.
const LAYOUTS: Dictionary[String, Array] = {
	"blob_12x4":
	[
		BLOB,
		12,
		(
			"16 20 84 80 213 92 116 87 28 125 124 112 17 21 85 81 29 127 253 113 31 119 . 245 "
			+ "1 5 69 65 23 223 247 209 95 255 221 241 0 4 68 64 117 71 197 93 7 199 215 193"
		)
	],
	"blob_11x5":
	[
		BLOB,
		11,
		(
			"28 124 112 16 20 116 92 80 84 221 . 31 255 241 17 23 247 223 209 215 119 . "
			+ "7 199 193 1 29 253 127 113 125 93 117 4 68 64 0 5 197 71 65 69 87 213 "
			+ ". . . . 21 245 95 81 85"
		)
	],
	"blob_7x7":
	[
		BLOB,
		7,
		(
			"0 4 92 124 116 80 . 16 20 87 223 241 21 64 29 117 85 71 221 125 112 "
			+ "31 253 113 28 127 247 209 23 199 213 95 255 245 81 5 84 93 119 215 193 17 "
			+ ". 1 7 197 69 68 65"
		)
	],
	"blob_8x6": [BLOB, 8, GAMEMAKER],
	"blob_8x6_shifted": [BLOB, 8, ". " + GAMEMAKER],
	"blob_12x4_shifted": [BLOB, 12, ". " + GAMEMAKER],
	"blob_8x6_sorted":
	[
		BLOB,
		8,
		(
			"0 1 4 5 7 16 17 20 21 23 28 29 31 64 65 68 69 71 80 81 84 85 87 92 93 95 112 113 116 "
			+ "117 119 124 125 127 193 197 199 209 213 215 221 223 241 245 247 253 255"
		)
	],
	"blob_8x6_sorted_east":
	[
		BLOB,
		8,
		(
			"0 4 16 20 28 64 68 80 84 92 112 116 124 1 5 17 21 29 65 69 81 85 93 113 "
			+ "117 125 193 197 209 213 221 241 245 253 7 23 31 71 87 95 119 127 199 215 223 247 255"
		)
	],
	"blob_8x6_sorted_rows":
	[
		BLOB,
		8,
		(
			"0 1 64 65 193 4 5 7 68 69 197 71 199 16 17 80 81 209 20 21 23 84 85 213 "
			+ "87 215 112 113 241 116 117 245 119 247 28 29 31 92 93 221 95 223 124 125 253 127 255"
		)
	],
	"blob_8x6_levelmill":
	[
		BLOB,
		8,
		(
			"0 4 16 64 1 20 28 68 5 7 80 112 17 65 193 84 92 116 124 21 29 23 31 69 197 71 199 "
			+ "81 113 209 241 85 93 117 213 87 125 221 95 245 119 215 253 127 223 247 255"
		)
	],
	"sides_4x4": [SIDES, 4, "16 20 84 80 17 21 85 81 1 5 69 65 0 4 68 64"],
	"sides_4x4_right": [SIDES, 4, "20 84 80 16 21 85 81 17 5 69 65 1 4 68 64 0"],
	"sides_4x4_top": [SIDES, 4, "0 4 68 64 16 20 84 80 17 21 85 81 1 5 69 65"],
	"sides_4x4_top_right": [SIDES, 4, "4 68 64 0 20 84 80 16 21 85 81 17 5 69 65 1"],
	"sides_4x4_nesw": [SIDES, 4, SIDES_CLOCKWISE],
	"sides_4x4_nwes": [SIDES, 4, SIDES_IN_ROWS],
	"sides_16x1_nesw": [SIDES, 16, SIDES_CLOCKWISE],
	"sides_16x1_nwes": [SIDES, 16, SIDES_IN_ROWS],
	"corners_4x4": [CORNERS, 4, "112 31 253 124 221 127 255 247 7 199 223 241 . 28 119 193"],
	"corners_4x4_clockwise": [CORNERS, 4, CORNERS_CLOCKWISE],
	"corners_4x4_rows": [CORNERS, 4, CORNERS_IN_ROWS],
	"corners_16x1_clockwise": [CORNERS, 16, CORNERS_CLOCKWISE],
	"corners_16x1_rows": [CORNERS, 16, CORNERS_IN_ROWS],
	"corners_5x3": [CORNERS, 5, "28 124 112 247 223 31 255 241 253 127 7 199 193 221 119"],
	"corners_3x5": [CORNERS, 3, "28 124 112 31 255 241 7 199 193 127 253 119 223 247 221"],
	"3x3": [CORNERS, 3, "28 124 112 31 255 241 7 199 193"],
	"3x3_inner_right": [CORNERS, 5, "28 124 112 247 223 31 255 241 253 127 7 199 193"],
	"3x3_inner_below": [CORNERS, 3, "28 124 112 31 255 241 7 199 193 247 223 . 253 127"],
	"3x3_inner_above": [CORNERS, 3, ". 247 223 . 253 127 28 124 112 31 255 241 7 199 193"],
	"3x3_inner_row":
	[CORNERS, 7, "28 124 112 . . . . 31 255 241 . . . . 7 199 193 127 253 247 223"],
	"3x3_and_hole": [CORNERS, 6, "28 124 112 247 . 223 31 255 241 . . . 7 199 193 253 . 127"],
}


## By bitmask, each tile's place in the block.
static func places_in(layout: String) -> Dictionary[int, Vector2i]:
	var width: int = LAYOUTS[layout][1]
	var masks: PackedStringArray = LAYOUTS[layout][2].split(" ")
	var places: Dictionary[int, Vector2i] = {}
	for index in masks.size():
		if masks[index] != ".":
			@warning_ignore("integer_division")
			places[masks[index].to_int()] = Vector2i(index % width, index / width)
	return places


## As [method places_in], with stand-ins for the inner corners that a 3 by 3 lacks.
static func places_to_draw(layout: String) -> Dictionary[int, Vector2i]:
	var places := places_in(layout)
	for mask: int in STAND_INS if LAYOUTS[layout][0] == CORNERS else {}:
		places.get_or_add(mask, places[STAND_INS[mask]])
	return places


## Whether a bitmask goes on toward this index of the ring, which begins in the east.
static func goes_on(mask: int, toward: int) -> bool:
	return mask >> (toward + 2) % 8 & 1 == 1
