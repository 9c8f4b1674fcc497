@tool
extends HBoxContainer
## The size of a door's or an object's art, and the side that it is used from.

const SIDES: Array[String] = ["", "north", "east", "south", "west"]


func set_up(_model: Node) -> void:
	for side in SIDES:
		%UsedFrom.add_item("Used from the " + side if side else "Used from any side")
	%UsedFrom.item_selected.connect(func(index: int) -> void: _change("used_from", SIDES[index]))
	for box: SpinBox in [%Width, %Depth]:
		box.value_changed.connect(
			func(_value: float) -> void: _change("size", Vector2i(%Width.value, %Depth.value))
		)


## [param look] is null for a cell.
func follow(look: LevelmillLook) -> void:
	visible = look and look.get_script() != LevelmillLook
	if visible:
		%UsedFrom.select(SIDES.find(look.used_from))
		%Width.set_value_no_signal(look.size.x)
		%Depth.set_value_no_signal(look.size.y)


func _change(property: String, value: Variant) -> void:
	owner.set_look(owner.look.get_script(), {property: value})
