extends StaticBody2D
## Two cells wide, and drawn for north walls alone.

@export var key: Item


func _ready() -> void:
	$Shape.disabled = Game.is_done(self)


func use() -> void:
	if not Game.is_done(self) and key.title in Game.state.bag:
		Game.state.bag.erase(key.title)
		Game.state.done.append(String(name))
		$Shape.set_deferred("disabled", true)
