extends Node2D
## A fire whose glow flickers. Each one keeps its own time.

const FLICKERS_A_SECOND := 9.0

var _phase := randf() * TAU

@onready var _glow: Sprite2D = $Glow


func _ready() -> void:
	$Fire.frame = randi() % 3


func _process(delta: float) -> void:
	_phase += delta * FLICKERS_A_SECOND
	_glow.modulate.a = 0.85 + 0.1 * sin(_phase) + 0.05 * sin(_phase * 2.7)
