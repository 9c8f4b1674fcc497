extends Area2D
## It remembers nothing, like a pickup that enemies drop.

signal picked_up

@export var item: Item


func _ready() -> void:
	body_entered.connect(_take)


func _take(body: Node2D) -> void:
	if body == Game.player and not is_queued_for_deletion():
		Game.state.bag.append(item.title)
		picked_up.emit()
		queue_free()
