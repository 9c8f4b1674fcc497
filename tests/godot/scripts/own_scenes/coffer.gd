extends Node2D
## A game's scene with an exported property of every usual type.

enum Kind { KEY = 3, COIN, RED_WAND }
enum Side { LEFT, RIGHT, TOP, BOTTOM }

@export var ware: OwnWare
@export var wares: Array[OwnWare] = []
@export var kind := Kind.RED_WAND
@export var kinds: Array[Kind] = []
@export var side := Side.LEFT
@export var amount := 1
@export var strength := 0.0
@export var is_locked := false
@export var label := "unset"
@export var labels := PackedStringArray()
@export var point := Vector2.ZERO
@export var notes := {}

var at_ready := []


func _ready() -> void:
	at_ready = [name, position, amount, get_meta("seen", false)]
