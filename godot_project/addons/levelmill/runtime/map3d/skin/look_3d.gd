@tool
class_name LevelmillLook3D
extends Resource
## A model in a [LevelmillSkin3D], with settings. One with no model or item draws nothing.
##
## A model's front is its +Z side, as glTF has it.

## A PackedScene, such as a .glb file, or a Mesh.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource
## The name of an item of the skin's MeshLibrary, in place of [member model].
@export var item := ""

@export_group("Fit")
## Turns the model about Y, anticlockwise from above, before anything else.
@export_range(-180.0, 180.0, 90.0, "degrees") var turn := 0.0
## Scales the model, before anything else.
@export_range(0.01, 10.0, 0.01, "or_greater") var scale := 1.0
## Moves the model once it is fitted. It turns with the model.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var offset := Vector3.ZERO
## Whether an object is centred, stood on the floor and shrunk to its cells, and a wall's piece is
## turned to suit its shape. Off, the model's own origin and turn are kept.
@export var fits := true

@export_group("Wall")
## `cells` fills each wall cell, `lines` runs through their middles, and `edges` covers their sides.
## With `auto`, the shape of the wall's straight piece decides.
@export_enum("auto", "cells", "lines", "edges") var wall_style := "auto"
## For a low wall, such as a fence. With 0, it is the skin's `wall_height`.
@export_range(0.0, 12.0, 0.05, "or_greater", "suffix:m") var wall_height := 0.0

@export_group("Light")
## Above 0, an object gets an OmniLight3D at its top.
@export_range(0.0, 16.0, 0.05, "or_greater") var light_energy := 0.0
## Of that light.
@export_color_no_alpha var light_color := Color(1.0, 0.8, 0.55)
## How far that light reaches.
@export_range(0.5, 32.0, 0.5, "or_greater", "suffix:cells") var light_range := 4.0

@export_group("Scene")
## As [member LevelmillSceneLook.properties].
@export var properties: Dictionary[String, String] = {}
## As [member LevelmillSceneLook.constants].
@export var constants: Dictionary[String, Variant] = {}
