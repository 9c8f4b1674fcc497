@tool
class_name LevelmillLayerStyle
extends Resource
## How one layer of a level is drawn.

## Relative to the map. A higher layer is drawn over a lower one, whatever the y-sorting.
@export_range(-4096, 4096) var z_index := 0
## Sorts its tiles among doors, objects and actors, as tall walls need.
@export var y_sort := false
## Draws corner terrains on a grid that is shifted by half a cell, so they end at cell borders.
@export var dual_grid := false
