class_name LevelmillSpot
extends RefCounted
## Where a look is asked to make a node, and for what.

## The cell's name, or the record's kind.
var name: String
## The cells that it covers.
var rect: Rect2i
## The size of those cells on the screen.
var pixels: Vector2
## The way that the door or object points. South for anything else.
var facing := Vector2i.DOWN
## A door, object or actor. Null for a cell or the exit.
var record: LevelmillRecord
## The skin's, for a look that draws a tile.
var tile_set: TileSet
## From 0 to 65535, fixed by the seed and the cell, for choosing among variants.
## A skin's matching kinds share one roll in each room.
var roll: int
