extends RefCounted
## Sets the exported properties of one instance. An address is `property`, or `Path/To:property`.

const _PropertySources := preload("property_sources.gd")
const _PropertyType := preload("property_type.gd")
const _Spelling := preload("spelling.gd")

var _root: Node
var _spot: LevelmillSpot
var _sources: _PropertySources


func _init(root: Node, spot: LevelmillSpot) -> void:
	_root = root
	_spot = spot
	_sources = _PropertySources.new(spot)


## Gives a baked instance the values of the one that was drawn. Call it once that has an owner,
## which saves a change to an instance's child only if the instance is editable.
static func save_in(instance: Node, spot: LevelmillSpot) -> void:
	for address in spot.values:
		var node := node_at(instance, address)
		node.set(property_in(address), spot.values[address])
		while node != instance:
			node = node.owner
			instance.owner.set_editable_instance(node, true)


## By name, the properties of a node that a scene can save.
static func exported_by(node: Node) -> Dictionary[String, Dictionary]:
	var found: Dictionary[String, Dictionary] = {}
	for property in node.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and property.name != "script":
			found[property.name] = property
	return found


## The names of those that its script declares. In the editor, only the script can tell which.
static func declared_by(node: Node) -> Array:
	var script: Script = node.get_script()
	var declared: Array = script.get_script_property_list() if script else []
	var names := declared.map(func(property: Dictionary) -> String: return property.name)
	return exported_by(node).keys().filter(names.has)


static func node_at(root: Node, address: String) -> Node:
	return root.get_node_or_null(address.get_slice(":", 0)) if ":" in address else root


static func property_in(address: String) -> String:
	return address.substr(address.find(":") + 1)


func fill(constants: Dictionary, properties: Dictionary) -> void:
	for address: String in constants:
		_assign(address, constants[address], true)
	for address: String in properties:
		var source: String = properties[address].strip_edges()
		var value: Variant = _sources.read(source)
		if _sources.fault:
			_warn(address, _sources.fault)
		else:
			_assign(address, value, false)


## Only a constant can empty a property. A record with nothing to give leaves it as it is.
func _assign(address: String, value: Variant, is_constant: bool) -> void:
	var node := node_at(_root, address)
	var property := property_in(address)
	if not node:
		var paths := _root.find_children("*").map(_root.get_path_to).map(str)
		var path := address.get_slice(":", 0)
		_warn(address, "it has no node '%s'. %s" % [path, _Spelling.advice_on(path, paths)])
		return
	var exported := exported_by(node)
	if not exported.has(property):
		var known := declared_by(node) if node.get_script() else exported.keys()
		_warn(address, "that is no exported property. " + _Spelling.advice_on(property, known))
		return
	var type := _PropertyType.new(exported[property], node.get(property))
	var converted: Variant = null if value == null else type.convert(value, _sources.items)
	if type.fault:
		_warn(address, type.fault)
	elif converted != null or (is_constant and exported[property].type == TYPE_OBJECT):
		node.set(property, converted)
		_spot.values[address] = converted
		# A class without a `class_name` is known only to the script, which refuses in silence.
		if converted is Resource and node.get(property) == null:
			_warn(address, "its script refuses '%s'." % converted.resource_path)


func _warn(address: String, fault: String) -> void:
	var scene := _root.scene_file_path.get_file() if _root.scene_file_path else "its scene"
	var heading := "The skin can't set '%s' in %s" % [address, scene]
	_spot.skin.warn_once("%s, for '%s': %s" % [heading, _spot.name, fault], heading)
