@tool
class_name LevelmillWardrobe
extends Resource
## States how your people's sprite sheets are laid out and named, and joins them into one sprite.
##
## Set it up before its first use, or call [method forget] afterwards.

const _SpriteCompositor := preload("sprite_compositor.gd")
const _WardrobeFile := preload("wardrobe_file.gd")

const DEFAULT_PATH := "res://addons/levelmill/runtime/default_skin/art/people/wardrobe.tres"
const _WALK: Array[int] = [1, 2, 3, 0]

## A JSON file beside the sheets, whose keys are the properties below. It is used in their place,
## and `levelmill generate crowd` can draw a contact sheet from it.
@export var file: JSON

@export_group("Sheets")
## Where the sheets are.
@export_dir var folder := ""
## File names in [member folder], from back to front. `{head}` stands for the look's part in that
## slot, and `{skin}` for its tone. A part is drawn at every depth for which it has a file. With
## `{direction}` or `{animation}`, it has a file for each. A file may also be a SpriteFrames, or a
## scene that has one.
@export var layers: PackedStringArray = [
	"skin/{skin}.png", "bottom/{bottom}.png", "middle/{middle}.png", "head/{head}.png"
]
## Your own word for any of south, west, east, north, stand and walk, in the names of files and
## animations. Usual ones, such as down, side, idle and run, need no entry.
@export var names: Dictionary[String, String] = {}

@export_group("Layout")
## For the add-on's own use.
@export_tool_button("Use the LPC layout") var lpc_button := use_lpc_layout
## In pixels.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var frame_size := Vector2i(16, 24)
## The row of frames for each direction, from 0. Without west, east is mirrored, and the reverse.
@export var rows: Dictionary[String, int] = {"south": 0, "west": 1, "east": 2, "north": 3}
## In place of [member rows], for sheets with a column for each direction, whose frames run down.
@export var columns: Dictionary[String, int] = {}
## For sheets that have an idle animation: its row, or column, for each direction.
@export var stand_rows: Dictionary[String, int] = {}
## Frames are counted along a row, from 0.
@export var stand_frame := 0
## In the order that they play. With none, all of them do, as they do by default where each
## direction or animation has a file.
@export var walk_frames := PackedInt32Array(_WALK)
## The speed at which [member walk_frames] play.
@export var frames_per_second := 6.0
## The point of a frame that the person stands on. (0, 0) means near the lower edge's middle.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var feet := Vector2i.ZERO

@export_group("Palette swap")
## The colours of skin, as drawn in the sheets.
@export var skin_colors := PackedColorArray()
## By tone, the colours that replace [member skin_colors].
@export var tones: Dictionary[String, PackedColorArray] = {}

var _compositor: _SpriteCompositor


## The add-on's own people.
static func get_default() -> LevelmillWardrobe:
	return load(DEFAULT_PATH)


## Takes the layout of the Liberated Pixel Cup's sheets.
func use_lpc_layout() -> void:
	frame_size = Vector2i(64, 64)
	rows = {"north": 8, "west": 9, "south": 10, "east": 11}
	columns = {}
	stand_frame = 0
	walk_frames = [1, 2, 3, 4, 5, 6, 7, 8]
	frames_per_second = 10.0
	feet = Vector2i(32, 60)
	emit_changed()


## The animations `stand_south` and `walk_south`, and likewise for the other directions, on one
## texture. Equal looks share them.
func get_frames(look: LevelmillAppearance) -> SpriteFrames:
	return _get_compositor().frames_for(look)


## The offset that puts a centered sprite's feet on its origin. Give the look if its parts may be
## SpriteFrames, which differ in size.
func get_offset(look: LevelmillAppearance = null) -> Vector2:
	return get_frames(look).get_meta(_SpriteCompositor.OFFSET) if look else _get_compositor().offset


## Drops every cached sheet and look, so that changes take effect.
func forget() -> void:
	_compositor = null


func _get_compositor() -> _SpriteCompositor:
	if not _compositor:
		# The compositor gets a copy: a reference back to this resource would keep both alive for ever.
		var stated: LevelmillWardrobe = LevelmillWardrobe.new() if file else duplicate()
		var fault := _WardrobeFile.fill(stated, file) if file else ""
		var is_default: bool = (
			not (file and not fault and file.data.has("walk_frames"))
			and Array(stated.walk_frames) == _WALK
		)
		var patterns := "".join(stated.layers).to_lower()
		if is_default and ("{direction}" in patterns or "{animation}" in patterns):
			stated.walk_frames = []
		_compositor = _SpriteCompositor.new(stated, fault)
	return _compositor
