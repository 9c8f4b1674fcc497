@tool
extends VBoxContainer
## Shows what the skin needs that the recipe's values lack, and offers those values.

const _DockModel := preload("../dock/dock_model.gd")
const _Needs := preload("../../runtime/skin/needs.gd")

var _model: _DockModel
var _lacking := {}
var _without_art := []


func set_up(model: _DockModel) -> void:
	_model = model
	%FitSkin.pressed.connect(func() -> void: _apply("Fit the Skin", _lacking))
	%HideMissing.pressed.connect(
		func() -> void:
			_apply("Hide What Has No Art", {"omit": Array(_value_of("omit")) + _without_art})
	)


func show_for(skin: LevelmillSkin) -> void:
	var needs := _Needs.new(skin)
	var params := needs.get_fitting_params()
	var lines := PackedStringArray()
	_lacking = {}
	for param: String in params:
		var current: Variant = _value_of(param)
		if current != null and _mended(current, params[param]) != current:
			_lacking[param] = _mended(current, params[param])
			lines.append(_describe(param, params[param]))
	%Lacking.text = "This art needs %s." % ", ".join(lines)
	%Lacking.visible = not lines.is_empty()
	%FitSkin.visible = not lines.is_empty()
	_show_without_art(needs.get_kinds_without_art())


func _show_without_art(kinds: Array) -> void:
	var omitted: Variant = _value_of("omit")
	_without_art = kinds.filter(
		func(kind: String) -> bool: return omitted != null and kind not in omitted
	)
	var placed := PackedStringArray()
	for object: LevelmillObject in _model.level.objects if _model.level else []:
		var kind := object.kind.get_slice(".", 0)
		if kind in _without_art and kind not in placed:
			placed.append(kind)
	%HideMissing.visible = not placed.is_empty()
	%HideMissing.tooltip_text = (
		"Leaves out the ornaments and furniture that this skin has no art for, so that they block "
		+ "nothing. In this level: %s." % ", ".join(placed)
	)


## Null if the recipe has no such parameter.
func _value_of(param: String) -> Variant:
	for each: LevelmillParameter in _model.recipe.parameters if _model.recipe else []:
		if each.name == param:
			var value: Variant = _model.design.params.get(param, each.default)
			var empty := {"props": {}, "terrains": {}, "omit": [], "outside": ""}
			return value if value != null else empty.get(param)
	return null


func _apply(action: String, values: Dictionary) -> void:
	_model.change(action, {"params": _model.design.params.merged(values, true)})


## What the designer has chosen stays, where it is enough.
static func _mended(current: Variant, needed: Variant) -> Variant:
	if needed is Dictionary and current is Dictionary:
		var props: Dictionary = current.duplicate()
		for kind: String in needed:
			var prop: Variant = props.get(kind)
			props[kind] = prop.merged(needed[kind], true) if prop is Dictionary else needed[kind]
		return props
	if needed is int:
		return current if current >= needed else needed
	return current if current else needed


static func _describe(param: String, value: Variant) -> String:
	if value is Dictionary:
		return "%s for %s" % [param, " and ".join(value.keys())]
	return "%s = %s" % [param, value]
