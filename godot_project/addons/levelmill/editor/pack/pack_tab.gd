@tool
extends ScrollContainer
## The tab that makes levels ahead of time. A pack keeps its orders, and each change remakes it.

const _Pack := preload("../../runtime/packs/pack.gd")
const _SeedList := preload("seed_list.gd")
const _PackLibrary := preload("../../runtime/packs/pack_library.gd")
const _DockModel := preload("../dock/dock_model.gd")

const TOPIC := "pack"
const UNSAVED_PINS := "A pack has only the pins that are saved in a recipe. Save the recipe first."

var _model: _DockModel
var _orders := []
## False if the file is there and can't be read, since its orders would then be lost.
var _can_write := true
var _request: LevelmillRequest


func set_up(model: _DockModel) -> void:
	_model = model
	var settings := EditorInterface.get_editor_settings()
	%PackFile.text = settings.get_project_metadata(_DockModel.RECORD_SECTION, TOPIC, %PackFile.text)
	%PackFile.text_submitted.connect(_read_pack.unbind(1))
	%PackFile.focus_exited.connect(_read_pack)
	visibility_changed.connect(_read_pack)
	model.recipe_described.connect(_update)
	%PackOrders.item_selected.connect(_update.unbind(1))
	%PackThisSeed.pressed.connect(_take_the_shown_seed)
	%PackAdd.pressed.connect(_add)
	%PackRemove.pressed.connect(_remove)
	%PackRemake.pressed.connect(_remake)
	%PackCancel.pressed.connect(func() -> void: _request.cancel())
	_read_pack()


func _get_path() -> String:
	var path: String = %PackFile.text.strip_edges().replace("\\", "/")
	path = path if path.is_absolute_path() else "res://" + path
	return (
		path if path.get_extension().to_lower() == _Pack.EXTENSION else path + "." + _Pack.EXTENSION
	)


func _read_pack() -> void:
	if not is_visible_in_tree():
		return
	var path := _get_path()
	EditorInterface.get_editor_settings().set_project_metadata(
		_DockModel.RECORD_SECTION, TOPIC, path
	)
	var pack := _Pack.new(path)
	var results := 0
	for group: Dictionary in pack.index.groups:
		results += group.parts.size()
	_can_write = not pack.error or pack.error.code == "no_file"
	if pack.error:
		%PackSummary.text = "There is no pack here yet." if _can_write else pack.error.message
	else:
		var bytes := String.humanize_size(FileAccess.get_size(path))
		%PackSummary.text = "%d in all, in %s." % [results, bytes]
	if _orders != pack.index.orders:
		_list(pack.index.orders)
	_update()


func _list(orders: Array) -> void:
	_orders = orders
	%PackOrders.clear()
	for order: Dictionary in orders:
		var line := "%s: %s" % [order.recipe, _PackLibrary.format_seeds(order.seeds)]
		line += "; floors %d-%d" % order.floors if order.floors else ""
		%PackOrders.add_item(
			line + ("; " + _PackLibrary.format_params(order.params) if order.params else "")
		)


func _update() -> void:
	var is_idle := _can_write and not _request
	var has_recipe := _model.recipe and not _model.recipe.error
	%PackAdd.text = "Add %s" % _model.design.recipe
	%PackAdd.disabled = not (is_idle and has_recipe)
	%PackRemake.disabled = not (is_idle and _orders)
	%PackRemove.disabled = not (is_idle and %PackOrders.is_anything_selected())
	%PackFile.editable = not _request
	%PackWork.visible = _request != null
	%PackFloors.visible = has_recipe and _model.recipe.has_floors
	%PackFloorsLabel.visible = %PackFloors.visible


func _take_the_shown_seed() -> void:
	%PackSeeds.text = _SeedList.with(%PackSeeds.text, _model.design.seed)


func _add() -> void:
	var design := _model.design
	var seeds := _SeedList.new(%PackSeeds.text)
	if seeds.fault or (design.pins != null and design.pins != _model.recipe.pins):
		var fault: String = seeds.fault if seeds.fault else UNSAVED_PINS
		_model.report(TOPIC, LevelmillError.new("parameter", fault))
		return
	var order := {
		"recipe": design.recipe, "seeds": seeds.seeds, "params": design.params.duplicate()
	}
	if _model.recipe.has_floors:
		order.params.erase("floor")
		order.floors = [1, int(%PackFloors.value)]
	_read_pack()
	_make(_orders + [order])


func _remove() -> void:
	var chosen: Dictionary = _orders[%PackOrders.get_selected_items()[0]]
	# A command or a pull may have added to the pack since it was listed.
	_read_pack()
	_make(_orders.filter(func(order: Dictionary) -> bool: return order != chosen))


func _remake() -> void:
	_read_pack()
	_make(_orders)


func _make(orders: Array) -> void:
	if not _can_write:
		return
	_request = _model.levelmill.request("pack", {"path": _get_path(), "orders": orders})
	_request.progress.connect(_on_progress)
	_on_progress("Starting", 0.0)
	_update()
	var reply: Dictionary = await _request.wait()
	_model.report(TOPIC, _request.error)
	_model.note(TOPIC, reply.get("warnings", []))
	_request = null
	_read_pack()
	_update()


func _on_progress(stage: String, done: float) -> void:
	%PackProgress.value = done
	%PackSummary.text = stage
