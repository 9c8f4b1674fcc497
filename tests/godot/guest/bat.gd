extends Node2D

@export var strength := 0
