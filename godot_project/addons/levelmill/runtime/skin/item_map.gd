extends RefCounted
## Finds the game's own values for a level's items and gifts, in a skin's `items`.

const DEFAULT := "default"

## By folded name.
var _entries: Dictionary[String, Variant] = {}


## An item or gift that the skin has no entry for. Its name may do as it is.
class _Unmapped:
	var names: PackedStringArray

	func _init(tried: PackedStringArray) -> void:
		names = tried


func _init(items: Dictionary) -> void:
	for key: String in items:
		_entries[fold(key)] = items[key]


## Without letter case, spaces, hyphens and underscores, so that `red_wand` finds `Red Wand`.
static func fold(text: String) -> String:
	return text.to_lower().remove_chars(" -_")


## The names that an item answers to, the most exact first.
static func names_of_item(item: LevelmillItem) -> PackedStringArray:
	var names := [str(item.data.get("id", "")), item.name, item.category]
	return PackedStringArray(names.filter(func(each: String) -> bool: return not each.is_empty()))


## A gift's categories are its name without a closing number or letter, the kind of its lock, and
## the last word of each: `small_key_2` is a `small_key` and a `key`.
static func names_of_gift(gift: String, level: LevelmillLevel) -> PackedStringArray:
	var mark := _last_word(gift)
	var is_marked := mark.is_valid_int() or mark.length() == 1
	var stems := [gift.trim_suffix("_" + mark) if is_marked else gift]
	for lock in level.locks:
		if gift in lock.needs:
			stems.append(lock.kind)
	var names := PackedStringArray([gift])
	for category: String in stems + stems.map(_last_word):
		if category not in names:
			names.append(category)
	return names


## Whether one of these has an entry of its own.
func has(names: PackedStringArray) -> bool:
	return Array(names).any(func(each: String) -> bool: return _entries.has(fold(each)))


## The entry of the first name that has one, or else the default, or else an `_Unmapped`.
func find(names: PackedStringArray) -> Variant:
	for each in names + PackedStringArray([DEFAULT]):
		if _entries.has(fold(each)):
			return _entries[fold(each)]
	return _Unmapped.new(names)


static func _last_word(text: String) -> String:
	return text.substr(text.rfind("_") + 1)
