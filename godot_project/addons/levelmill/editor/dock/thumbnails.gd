@tool
extends HBoxContainer
## A strip of seeds as pictures. They are made one by one, and give way to the level on show.

const _SeedBar := preload("seed_bar.gd")
const _DockModel := preload("dock_model.gd")

const THUMBNAIL := preload("thumbnail.tscn")
const MIN_WIDTH := 68
const MAX_KEPT := 200

var is_working: bool:
	get:
		return _request != null

var _model: _DockModel
var _first_seed := ""
## A texture or an error, by seed, for the design in [member _made_for].
var _made := {}
var _made_for := []
var _request: LevelmillRequest

@onready var _strip: HBoxContainer = %Strip


func set_up(model: _DockModel) -> void:
	_model = model
	model.design_changed.connect(_follow_design)
	model.recipe_described.connect(_forget)
	model.level_made.connect(_work, CONNECT_DEFERRED)
	visibility_changed.connect(_work)
	_strip.resized.connect(_fit, CONNECT_DEFERRED)
	%EarlierSeeds.pressed.connect(_turn_page.bind(-1))
	%LaterSeeds.pressed.connect(_turn_page.bind(1))
	_first_seed = model.design.seed
	_fit()


func _seeds() -> Array:
	return range(_strip.get_child_count()).map(
		func(index: int) -> String: return _SeedBar.seed_after(_first_seed, index)
	)


func _fit() -> void:
	var side := MIN_WIDTH * EditorInterface.get_editor_scale()
	var count := clampi(int(_strip.size.x / side), 3, 12)
	_strip.custom_minimum_size.y = side
	while _strip.get_child_count() > count:
		_strip.get_child(-1).free()
	while _strip.get_child_count() < count:
		var button: Button = THUMBNAIL.instantiate()
		button.pressed.connect(_choose.bind(_strip.get_child_count()))
		_strip.add_child(button)
	_follow_design()
	_work()


func _turn_page(pages: int) -> void:
	_first_seed = _SeedBar.seed_after(_first_seed, pages * _strip.get_child_count())
	_show()
	_work()


func _choose(index: int) -> void:
	if _seeds()[index] != _model.design.seed:
		_model.change("Set Seed", {"seed": _seeds()[index]})
	_show()


func _follow_design() -> void:
	var design := _model.design
	if _request:
		_request.cancel()
	if design.seed not in _seeds():
		var is_just_before := design.seed == _SeedBar.seed_after(_first_seed, -1)
		_first_seed = _SeedBar.seed_after(design.seed, (1 - _seeds().size()) * int(is_just_before))
	if _made_for != [design.recipe, design.params, design.pins] or _made.size() > MAX_KEPT:
		_made_for = [design.recipe, design.params, design.pins]
		_made.clear()
	_show()


func _forget() -> void:
	_made.clear()
	_follow_design()


## A picture that is out of date stays, faint, until the new one is there.
func _show() -> void:
	var seeds := _seeds()
	for index in seeds.size():
		var button: Button = _strip.get_child(index)
		var picture: TextureRect = button.get_node("Picture")
		var made: Variant = _made.get(seeds[index])
		button.set_pressed_no_signal(seeds[index] == _model.design.seed)
		button.get_node("Number").text = seeds[index]
		button.tooltip_text = made.message if made is LevelmillError else "Seed " + seeds[index]
		picture.modulate.a = 1.0 if made else 0.25
		if made is LevelmillError and _model.recipe.makes not in ["", "level"]:
			picture.texture = null
		elif made is LevelmillError:
			picture.texture = get_theme_icon("StatusError", "EditorIcons")
			picture.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
		elif made:
			picture.texture = made
			picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED


func _work() -> void:
	if is_working or _model.is_working or not (is_visible_in_tree() and _can_python_go_on()):
		return
	var wanted := _seeds().filter(func(each: String) -> bool: return not _made.has(each))
	if wanted:
		var pixels := roundi(2 * MIN_WIDTH * EditorInterface.get_editor_scale())
		_request = _model.request_picture(_model.design.with({"seed": wanted[0]}), pixels)
		_request.finished.connect(_on_pictured.bind(wanted[0], _model.design))


func _on_pictured(of_seed: String, design: RefCounted) -> void:
	var image: Image = _request.result
	var error := _request.error
	_request = null
	if design == _model.design and not (error and error.code == LevelmillError.CANCELLED):
		_made[of_seed] = ImageTexture.create_from_image(image) if image else error
		_show()
	_work()


## Another seed may fix a level that failed, but not a Python that did.
func _can_python_go_on() -> bool:
	return _model.level != null and _model.levelmill.get_python_state() != "failed"
