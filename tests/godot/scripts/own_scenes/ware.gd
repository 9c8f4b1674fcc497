class_name OwnWare
extends Resource

@export var title := ""
