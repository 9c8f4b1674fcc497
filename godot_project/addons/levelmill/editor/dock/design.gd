extends RefCounted
## All that the designer has chosen in the dock. A change makes a new one, so undo is a swap.

const _LoadedFiles := preload("../loaded_files.gd")

const FIELDS: Array[String] = ["recipe", "seed", "params", "pins"]

var recipe := "townhouse"
var seed := "1"
## Only those that differ from the recipe's own.
var params := {}
## As the protocol has them, or null for the recipe's own.
var pins: Variant = null
## Null for the add-on's own.
var skin: LevelmillSkin


## A copy with new values for some members, by name.
func with(changes: Dictionary) -> RefCounted:
	var copy: RefCounted = get_script().new()
	for member: String in FIELDS + ["skin"]:
		copy.set(member, changes.get(member, get(member)))
	return copy


## The arguments of the calls `generate`, `stages` and `picture`.
func to_args() -> Dictionary:
	var args := {"recipe": recipe, "seed": seed, "params": params.duplicate(true)}
	if pins != null:
		args.pins = pins.duplicate(true)
	return args


## Plain values, fit to be stored in a scene or in the editor's records.
func to_data() -> Dictionary:
	var is_a_file := skin and skin.resource_path and not skin.is_built_in()
	return to_args().merged(
		{"skin": ResourceUID.path_to_uid(skin.resource_path) if is_a_file else ""}
	)


## What [method with] needs to bring back a design that [method to_data] stored.
static func changes_from(data: Dictionary) -> Dictionary:
	var changes := data.merged({"pins": null})
	changes.skin = null
	var path: String = data.get("skin", "")
	var is_lost := (
		path.begins_with("uid://") and not ResourceUID.has_id(ResourceUID.text_to_id(path))
	)
	if path and not is_lost and ResourceLoader.exists(path):
		changes.skin = _LoadedFiles.load_unedited(path) as LevelmillSkin
	return changes
