extends "../../skin/status.gd"
## How a 3D skin draws one name.

const _Edits := preload("../../skin/edits.gd")
const _Entries := preload("entries.gd")
const _Names := preload("../../skin/names.gd")
const _Palette := preload("../../../runtime/map3d/skin/palette.gd")
const _Thumbnails := preload("thumbnails.gd")


## [param faults] is the message of a skin that can't draw at all.
func _init(
	look_name: String, palette: _Palette, unmapped: Array, faults: String, thumbnails: _Thumbnails
) -> void:
	var entry: Variant = _Entries.find(palette, look_name)
	var base := "" if "/" in look_name else palette.find_key(look_name)
	var sources := _Entries.sources_of(_Entries.find(palette, base) if entry == null else entry)
	var is_own := _Edits.entry_for(palette.skin, look_name) != null
	state = _State.OWN if is_own else _State.AUTOMATIC
	icon = thumbnails.get_picture(sources[0], palette.skin.mesh_library) if sources else null
	if entry != null:
		summary = "%d variants" % sources.size() if sources else "Nothing"
		summary = _title_of(sources[0]) if sources.size() == 1 else summary
	elif base:
		summary = "As " + base
	elif "/" in look_name:
		summary = "Made for it"
	else:
		summary = "Block-out"
		if unmapped.any(_Names.refines.bind(look_name)):
			state = _State.UNMAPPED
			summary = "Unmapped"
			icon = _editor_icon("StatusWarning")
	for fault in faults.split("\n"):
		var heading := "The look of '%s' " % _Edits.key_for(palette.skin, look_name)
		if fault.begins_with(heading) and state != _State.BROKEN:
			_break(fault.trim_prefix(heading))


static func _title_of(source: Variant) -> String:
	if source is not Resource:
		return str(source)
	return source.get_class() if source.is_built_in() else source.resource_path.get_file()
