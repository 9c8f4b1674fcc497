class_name LevelmillLayer
extends RefCounted
## A grid of names.

const MAX_NAMES := 256

## The names. The first, "", means empty.
var legend := PackedStringArray([""])
## Row by row, each cell's index in [member legend].
var cells := PackedByteArray()


## A name's index in [member legend], or -1 if that is full. For the add-on's own use.
func find_or_add(cell_name: String) -> int:
	if cell_name not in legend and legend.size() < MAX_NAMES:
		legend.append(cell_name)
	return legend.find(cell_name)
