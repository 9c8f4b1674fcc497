extends "case.gd"
## Describes scripts as the engine sees them: signals, constants, variables and functions.


## By the paths in `given.scripts`. One that is gone is left out.
func describe_scripts() -> Dictionary:
	var found := {}
	for path: String in given.scripts:
		if ResourceLoader.exists(path):
			found[path] = describe(load(path))
	return found


func describe(script: GDScript) -> Dictionary:
	var members := {}
	var bases := {}
	var base := script
	while base:
		bases[base.get_global_name()] = true
		members.merge(constants_of(base))
		base = base.get_base_script()
	bases.erase(&"")
	bases[script.get_instance_base_type()] = true
	for each in script.get_script_signal_list():
		members[each.name] = {"signal": each.args.map(type_of)}
	for each in script.get_script_method_list():
		members.get_or_add(each.name, function_of(each))
	members.merge(variables_of(script, members.get("_init", {}).get("required", [])))
	return {"class": script.get_global_name(), "extends": bases, "members": members}


func constants_of(script: GDScript) -> Dictionary:
	var found := {}
	var constants := script.get_script_constant_map()
	for constant: String in constants:
		var value: Variant = constants[constant]
		if value is Dictionary:
			found[constant] = {"constant": {}}
			for key: Variant in value:
				found[constant].constant[str(key)] = text_of(value[key])
		else:
			found[constant] = {"constant": text_of(value)}
	return found


func function_of(method: Dictionary) -> Dictionary:
	var required: int = method.args.size() - method.default_args.size()
	var arguments := {}
	for index: int in method.args.size():
		arguments[index] = {"takes": type_of(method.args[index])}
		if index >= required:
			arguments[index].default = text_of(method.default_args[index - required])
	var found := {"arguments": arguments, "required": range(required)}
	found.returns = type_of(method["return"])
	if method.flags & METHOD_FLAG_STATIC:
		found["static"] = true
	if method.flags & METHOD_FLAG_VARARG:
		found.variadic = true
	return found


## A scene stores only the values that differ from the defaults, so those are promised too.
func variables_of(script: GDScript, required: Array) -> Dictionary:
	var found := {}
	var example: Object = null if required or script.is_abstract() else script.new()
	for each in script.get_script_property_list():
		if each.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			found[each.name] = {"variable": type_of(each)}
			if each.usage & PROPERTY_USAGE_STORAGE and example:
				found[each.name].exported = text_of(example.get(each.name))
	if example is Node:
		example.free()
	return found


func type_of(typed: Dictionary) -> String:
	if typed.type == TYPE_NIL:
		return "Variant" if typed.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if typed.class_name:
		return typed.class_name
	var is_typed: bool = typed.hint in [PROPERTY_HINT_ARRAY_TYPE, PROPERTY_HINT_DICTIONARY_TYPE]
	return type_string(typed.type) + ("[%s]" % typed.hint_string if is_typed else "")


func text_of(value: Variant) -> String:
	if value is Array or value is Dictionary:
		return JSON.stringify(value)
	return "an object" if value is Object else var_to_str(value)
