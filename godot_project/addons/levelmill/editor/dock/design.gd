extends RefCounted
## All that the designer has chosen in the dock. A change makes a new one, so undo is a swap.

const _LoadedFiles := preload("../loaded_files.gd")

const FIELDS: Array[String] = ["recipe", "seed", "params", "pins"]
const SKINS: Array[String] = ["skin", "skin_3d"]

var recipe := "townhouse"
var seed := "1"
## Only those that differ from the recipe's own.
var params := {}
## As the protocol has them, or null for the recipe's own.
var pins: Variant = null
## Null for the add-on's own.
var skin: LevelmillSkin
## Null for the block-out.
var skin_3d: LevelmillSkin3D


## A copy with new values for some members, by name.
func with(changes: Dictionary) -> RefCounted:
	var copy: RefCounted = get_script().new()
	for member: String in FIELDS + SKINS:
		copy.set(member, changes.get(member, get(member)))
	return copy


## The arguments of the calls `generate`, `stages` and `picture`.
func to_args() -> Dictionary:
	var args := {"recipe": recipe, "seed": seed, "params": params.duplicate(true)}
	if pins != null:
		args.pins = pins.duplicate(true)
	return args


## Plain values, fit to be stored in a scene or in the editor's records.
func to_data(skins: Array = SKINS) -> Dictionary:
	var data := to_args()
	for member: String in skins:
		var held: Resource = get(member)
		var is_a_file := held and held.resource_path and not held.is_built_in()
		data[member] = ResourceUID.path_to_uid(held.resource_path) if is_a_file else ""
	return data


## What [method with] needs to bring back a design that [method to_data] stored.
static func changes_from(data: Dictionary) -> Dictionary:
	var changes := data.merged({"pins": null})
	for member: String in data.keys().filter(SKINS.has):
		var path: String = data[member]
		var is_lost := (
			path.begins_with("uid://") and not ResourceUID.has_id(ResourceUID.text_to_id(path))
		)
		var is_there := path and not is_lost and ResourceLoader.exists(path)
		var held := _LoadedFiles.load_unedited(path) if is_there else null
		var fits := held is LevelmillSkin if member == "skin" else held is LevelmillSkin3D
		changes[member] = held if fits else null
	return changes
