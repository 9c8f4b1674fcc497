class_name Item
extends Resource

@export var title := ""
