class_name LevelmillFit
extends RefCounted
## How saved progress fits the level or run map that it was restored on.

## Nothing was restored.
const NEW := "new"
## It is the level that the progress was saved on.
const SAME := "same"
## An update has changed the level since. What still fits was kept.
const CHANGED := "changed"
## Nothing was restored, but the save has progress for this recipe and seed with other parameters.
const OTHER := "other"
## Nothing was restored, but the save has progress from levelmill 0.1.0 that no level has matched.
## It may be this level's, from before an update changed a recipe's values.
const UNMATCHED := "unmatched"

## One of the constants above.
var state := NEW
## What has no place in this version of the level. It stays in later saves. Each has the `list`,
## `kind` and `cell` of what it was about, the `field` that had changed, and its `value`.
var left_out: Array[Dictionary] = []


## For the add-on's own use.
func leave_out(list: String, kind: String, cell: Vector2i, field: String, value: Variant) -> void:
	left_out.append({"list": list, "kind": kind, "cell": cell, "field": field, "value": value})
