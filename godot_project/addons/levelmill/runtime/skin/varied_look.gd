@tool
class_name LevelmillVariedLook
extends LevelmillLook
## One of several sprite or scene looks, chosen by the seed and the cell.

## Each is equally likely. List one twice to see it twice as often.
@export var variants: Array[LevelmillLook] = []


func is_made_of_nodes() -> bool:
	return true


func make_node(spot: LevelmillSpot) -> Node2D:
	var chosen := variants[spot.roll % variants.size()] if variants else null
	return chosen.make_node(spot) if chosen else null
