extends "design_case.gd"
## The overlays and the stage slider.

const OverlayPainter := preload("res://addons/levelmill/editor/preview/overlay_painter.gd")
const OverlayCanvas := preload("res://addons/levelmill/editor/preview/overlay_canvas.gd")


## Notes the places that an overlay marks, in cells.
class Recorder:
	extends OverlayCanvas
	var cells: Array[Vector2i] = []

	func line(_points: PackedVector2Array, _color: Color, _width: float) -> void:
		pass

	func dashes(_from: Vector2, _to: Vector2, _color: Color) -> void:
		pass

	func box(area: Rect2, _color: Color, _fill: float, _has_edge := true) -> void:
		cells.append(Vector2i(area.position))

	func dot(at: Vector2, _color: Color, _radius: float) -> void:
		cells.append(Vector2i(at))

	func badge(at: Vector2, _letters: String, _color: Color, _is_round: bool) -> void:
		cells.append(Vector2i(at))


func marked_by(overlay: String) -> Array[Vector2i]:
	var canvas := Recorder.new(dock, Transform2D.IDENTITY)
	model.overlays.painter.call(overlay, canvas)
	return canvas.cells


func switch_overlay(place: int) -> void:
	part("Overlays").get_popup().index_pressed.emit(place)
	await frames(2)


func test_the_overlays_mark_what_the_level_has() -> void:
	await new_scene("res://dungeon.tscn")
	await use_recipe("depths")
	var level := model.level
	for place in OverlayPainter.TITLES.keys().find("jumps"):
		await switch_overlay(place)
	same(model.overlays.chosen.size(), 5, "overlays on")
	await screenshot("overlays")
	for place: int in [0, 3, 4]:
		await switch_overlay(place)
	same(model.overlays.chosen, PackedStringArray(["route", "locks"]), "overlays left on")
	await until(func() -> bool: return not part("Thumbnails").is_working, "thumbnails")
	for index: int in range(part("Tabs").get_tab_count() - 1, -1, -1):
		await click(part("TabButtons").get_child(index))
		same(part("Tabs").current_tab, index, "the tab that its button opens")
	await screenshot("dock")
	for place: int in [1, 2]:
		await switch_overlay(place)
	same(marked_by("graph").size(), level.rooms.size(), "rooms")
	same(marked_by("slots").size(), level.slots.size(), "slots")
	check(level.areas[0].rects[0].position in marked_by("areas"), "a spawn area")
	for move in level.walkthrough:
		if move.action == "take" and level.objects[move.object].kind == "key":
			check(level.objects[move.object].cell in marked_by("locks"), "a key")
		elif move.action == "open":
			check(marked_by("locks").any(level.doors[move.door].rect.has_point), "a lock")
	var route: PackedVector2Array = model.overlays.painter.get_route()
	same([Vector2i(route[0]), Vector2i(route[-1])], [level.start, level.exit], "the route's ends")
	for point in route:
		var room := level.get_room_at(point)
		check(
			level.is_passable(point) and (not room or room.on_main_route), "the route at %s" % point
		)


func test_the_slider_replays_each_stage() -> void:
	var slider: HSlider = part("Stage")
	await click(slider, Vector2(0.01, 0.5))
	await until(func() -> bool: return model.preview.stage_caption != "", "the stages")
	await settle()
	same(model.preview.map.level.objects.size(), 0, "objects at first")
	await screenshot("stage")
	var captions := ""
	while slider.value < slider.max_value:
		slider.value += 1
		await settle()
		captions += model.preview.stage_caption
	check(captions.match("*furnish*loot*residents*"), captions)
	same(model.preview.map.level.content_hash(), model.level.content_hash(), "the last stage")
	slider.value = 0
	await click(part("Next"))
	await settle()
	same([slider.ratio, model.preview.stage_caption], [1.0, ""], "a new level is shown finished")


func test_a_world_is_shown_around_the_chosen_chunk() -> void:
	choose(part("Recipes"), "world")
	model.set_param("chunk_size", 64)
	model.set_param("chunk", [1, -1])
	await settle()
	var map: LevelmillMap = model.preview.map
	same(map.level, model.level, "the chunk itself")
	var around := map.get_children().filter(func(each: Node) -> bool: return each is LevelmillMap)
	same(around.size(), 8, "chunks around it")
	for other: LevelmillMap in around:
		var corner := LevelmillRecord.point_from(other.level.data.origin) - Vector2i(64, -64)
		same(
			[other.cell_to_world(Vector2i.ZERO), other.level.seed],
			[map.cell_to_world(corner), map.level.seed]
		)
		check(map.get_world_rect().encloses(other.get_world_rect()), "framed")
	await screenshot("world")
