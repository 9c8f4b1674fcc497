extends Area2D

@export var item: Item


func _ready() -> void:
	if Game.is_done(self):
		queue_free()
	body_entered.connect(_take)


func _take(body: Node2D) -> void:
	if body == Game.player and not Game.is_done(self):
		Game.state.done.append(String(name))
		Game.state.bag.append(item.title)
		queue_free()
