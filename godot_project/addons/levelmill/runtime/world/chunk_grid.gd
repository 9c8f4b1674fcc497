extends RefCounted
## Cells, in square chunks.

## A chunk's side, in cells.
var side: int


func _init(chunk_side: int) -> void:
	side = chunk_side


func chunk_of(cell: Vector2i) -> Vector2i:
	return (cell - to_local(cell)) / side


## Within its chunk.
func to_local(cell: Vector2i) -> Vector2i:
	return Vector2i(posmod(cell.x, side), posmod(cell.y, side))


## The chunks that hold these cells.
func chunks_under(cells: Rect2i) -> Rect2i:
	var first := chunk_of(cells.position)
	return Rect2i(first, chunk_of(cells.end - Vector2i.ONE) - first + Vector2i.ONE)


func cells_of(chunks: Rect2i) -> Rect2i:
	return Rect2i(chunks.position * side, chunks.size * side)
