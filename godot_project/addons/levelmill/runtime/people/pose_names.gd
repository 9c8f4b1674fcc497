extends RefCounted
## The words by which files and animations name a direction or an animation. Python's `wardrobe.py`
## has the same.

const DIRECTIONS: Array[String] = ["south", "west", "east", "north"]
const ANIMATIONS: Array[String] = ["stand", "walk"]
const OPPOSITES: Dictionary[String, String] = {"west": "east", "east": "west"}
## The likeliest comes first.
const WORDS: Dictionary[String, Array] = {
	"south": ["south", "down", "front", "d", "s"],
	"west": ["west", "left", "l", "w"],
	"east": ["east", "right", "side", "horizontal", "r", "e"],
	"north": ["north", "up", "back", "u", "n"],
	"stand": ["stand", "idle", "standing"],
	"walk": ["walk", "walking", "run", "running", "move"],
}

var _own: Dictionary[String, String]


## [param own] has a wardrobe's own word for any of the directions and animations.
func _init(own: Dictionary[String, String]) -> void:
	_own = own


func words_for(meaning: String) -> Array:
	if _own.has(meaning):
		return [_own[meaning]]
	return WORDS[meaning].filter(func(word: String) -> bool: return word not in _own.values())


## The animations and directions to look for, best first. The opposite side is then mirrored.
static func stand_ins(animation: String, direction: String) -> Array[PackedStringArray]:
	var found: Array[PackedStringArray] = []
	for played: String in [animation, ANIMATIONS[1 - ANIMATIONS.find(animation)]]:
		found.append(PackedStringArray([played, direction]))
		if OPPOSITES.has(direction):
			found.append(PackedStringArray([played, OPPOSITES[direction]]))
	return found


## The one of [param names] that shows this, or "". With no direction, it must name none.
func find_among(names: PackedStringArray, animation: String, direction: String) -> String:
	var by_length := Array(names)
	by_length.sort_custom(func(a: String, b: String) -> bool: return a.length() < b.length())
	for played: String in words_for(animation):
		for each: String in by_length:
			if _direction_in(each, played, direction):
				return each
	for each: String in by_length if animation == "walk" and direction else []:
		if _spaced(each) in words_for(direction).map(_spaced):
			return each
	return ""


func _direction_in(animation_name: String, played: String, direction: String) -> bool:
	if direction.is_empty():
		var has_one := DIRECTIONS.any(
			func(each: String) -> bool: return _direction_in(animation_name, played, each)
		)
		return _spaced(played) in _spaced(animation_name) and not has_one
	var text := _spaced(animation_name)
	for word: String in words_for(direction):
		var is_apart := _spaced(played) in text and _spaced(word) in text
		if is_apart or _spaced(played + word) in text or _spaced(word + played) in text:
			return true
	return false


## "WalkDown" and "walk-down" are both " walk down ".
static func _spaced(text: String) -> String:
	return " %s " % text.to_snake_case().replace_chars("_-./", " ".unicode_at(0))
