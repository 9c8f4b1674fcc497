extends RefCounted
## Keeps Godot from leaking the functions that await a signal which will never come.
##
## When a waiting function's node is freed, Godot releases the function's variables only if
## something else still refers to the function. So the scene tree, which goes last, refers to it.

const META := &"_levelmill_waiters"
const STATE := "GDScriptFunctionState"


## For those that wait for [param awaited], and those that wait for them in turn.
static func keep(awaited: Signal, tree: SceneTree) -> void:
	var kept: Array = tree.get_meta(META, []).filter(
		func(state: Object) -> bool: return state.call("is_valid", true)
	)
	tree.set_meta(META, kept + _find(awaited))


static func _find(awaited: Signal) -> Array:
	var states := []
	for connection: Dictionary in awaited.get_connections():
		# By its id, since a call that gives a waiting function is taken for a missing `await`.
		var waiter := instance_from_id(connection.callable.get_object_id())
		if waiter and waiter.is_class(STATE):
			states += [waiter] + _find(Signal(waiter, "completed"))
	return states
