extends Node2D

@export var contents: Array[Item] = []

@onready var is_open: bool = Game.is_done(self)


## It opens to the south.
func use() -> void:
	if not is_open and Game.player.global_position.y > global_position.y:
		is_open = true
		Game.state.done.append(String(name))
		Game.state.bag.append_array(contents.map(func(item): return item.title))
