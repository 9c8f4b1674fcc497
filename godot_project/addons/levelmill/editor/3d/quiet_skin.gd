@tool
extends LevelmillSkin3D
## A copy of a 3D skin that keeps its warnings for the dock, out of the Output panel.

var heard: PackedStringArray:
	get:
		return PackedStringArray(_warned.keys())


## [param original] is null for the block-out.
static func copy_of(original: LevelmillSkin3D) -> LevelmillSkin3D:
	var copy := new()
	for property: Dictionary in original.get_property_list() if original else []:
		var usage := PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_STORAGE
		if property.usage & usage == usage:
			copy.set(property.name, original.get(property.name))
	return copy


func warn_once(message: String, _topic := message) -> void:
	_warned[message] = true
