@tool
extends Node2D
## Holds a room, and y-sorts some of its nodes as if they lay lower. They keep their paths and
## positions, since only the RenderingServer is told. A bake embeds this script, so it loads none.

## By a node's path from the room, the pixels by which it is moved down in y-sorting.
const LIFTS := &"lifts"

## For each node, a canvas item where it is sorted, and one in that which leads back to its parent.
var _items: Dictionary[int, Array] = {}
## Those with a script, which may move them.
var _followed: Dictionary[int, float] = {}


func _ready() -> void:
	var lifts: Dictionary = get_meta(LIFTS, {})
	for path: String in lifts if get_child_count() else {}:
		var node := get_child(0).get_node_or_null(path) as CanvasItem
		if node and node.get_parent() is CanvasItem and not node.top_level:
			_lift(node, lifts[path])
	set_process(not _followed.is_empty())


func _process(_delta: float) -> void:
	for id: int in _followed.keys().filter(is_instance_id_valid):
		_place(instance_from_id(id), _followed[id])


func _exit_tree() -> void:
	for pair: Array in _items.values():
		for item: RID in pair:
			RenderingServer.free_rid(item)
	_items.clear()
	_followed.clear()
	request_ready()


func _lift(node: CanvasItem, lift: float) -> void:
	var above: RID = node.get_parent().get_canvas_item()
	var pair := [RenderingServer.canvas_item_create(), RenderingServer.canvas_item_create()]
	for item: RID in pair:
		RenderingServer.canvas_item_set_parent(item, above)
		RenderingServer.canvas_item_set_use_parent_material(item, true)
		RenderingServer.canvas_item_set_draw_index(item, node.get_index(true))
		above = item
	RenderingServer.canvas_item_set_parent(node.get_canvas_item(), above)
	_items[node.get_instance_id()] = pair
	if node.get_script():
		_followed[node.get_instance_id()] = lift
	_place(node, lift)


func _place(node: CanvasItem, lift: float) -> void:
	if not is_ancestor_of(node) or node.get_parent() is not CanvasItem:
		return
	var parent: Transform2D = (
		transform * global_transform.affine_inverse() * node.get_parent().get_global_transform()
	)
	var spot := node.get_transform().origin + parent.affine_inverse().y * lift
	var pair := _items[node.get_instance_id()]
	RenderingServer.canvas_item_set_transform(pair[0], Transform2D(0, spot))
	RenderingServer.canvas_item_set_transform(pair[1], Transform2D(0, -spot))
