class_name LevelmillSpot
extends RefCounted
## Where a look is asked to make a node, and for what.

## The cell's name, or the record's kind.
var name: String
## For your own saves: the same whenever this level is made, and unlike any in another level.
## The node has it as the metadata `levelmill_id`.
var id: String
## What the node is called: [member id], but for `Start`, `Exit`, `StairsUp` and `StairsDown`.
var node_name: String
## The cells that it covers.
var rect: Rect2i
## The size of those cells on the screen, or in metres on a 3D map.
var pixels: Vector2
## The way that the door or object points. South for anything else.
var facing := Vector2i.DOWN
## A door, object, actor or area. Null for a cell, the start or the exit.
var record: LevelmillRecord
## The skin's, for a look that draws a tile.
var tile_set: TileSet
## From 0 to 65535, fixed by the seed and the cell, for choosing among variants.
## A skin's matching kinds share one roll in each room.
var roll: int
## The level that it lies in.
var level: LevelmillLevel

## A 2D or 3D one. For the add-on's own use.
var skin: Resource
## From cells to the map's own pixels. For the add-on's own use.
var grid := Transform2D.IDENTITY
## What a scene look has set, by property. For the add-on's own use.
var values: Dictionary[String, Variant] = {}
