extends Node2D
## The base of every GDScript test. Each case gets a new instance, in a Godot that runner.gd
## has reset. A case that changes a shared resource or a static variable must put it back.

## What the Python side handed over.
var given: Dictionary
## The errors and warnings that the engine has logged. Any that is left fails the case.
var complaints: Array[String]
var faults: Array[String] = []
var checks := 0


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		faults.append(what)


func same(found: Variant, wanted: Variant, what := "") -> void:
	var equal: bool = typeof(found) == typeof(wanted) and found == wanted
	check(equal, "%s: found %s, wanted %s" % [what, found, wanted])


## Takes the logged complaints that hold this text as expected, and counts them.
func claim(text: String) -> int:
	var expected := complaints.filter(func(each: String) -> bool: return text in each)
	for each: String in expected:
		complaints.erase(each)
	return expected.size()


func physics_frames(count: int) -> void:
	for _frame in count:
		await get_tree().physics_frame


func screenshot(path: String) -> void:
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png(path)
