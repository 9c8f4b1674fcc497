class_name LevelmillMemory
extends RefCounted
## Remembers what changed in levels, so that one made again from its seed is as it was left.
##
## It keeps the journey and every edit: to cells, to the fields and lists of records, to items, and
## to `data`, where your game may note plain values, items and level refs. If an update changes a
## level, what still fits is kept, and [member LevelmillLevel.fit] tells what did not.
## The storeys of a building share what the player holds.

const _Entry := preload("memory_entry.gd")
const _Fields := preload("../level/fields.gd")
const _Format1Keys := preload("format_1_keys.gd")
const _Origin := preload("origin.gd")
const _StoreyKeys := preload("storey_keys.gd")
const _Storeys := preload("../level/storeys.gd")

const FORMAT := 2

## How often it has been cleared or restored. For the add-on's own use.
var resets := 0

var _entries: Array[_Entry] = []
var _keys := _StoreyKeys.new()
## The entries of format 1 that no level has matched yet, encoded as they were saved.
var _unmatched: Dictionary[String, Dictionary] = {}
## The `records_hash` of each of those, once it has been read.
var _records_hashes: Dictionary[String, String] = {}


## Items as data that survives JSON, as for a backpack.
static func pack_items(items: Array[LevelmillItem]) -> Array:
	var fields := _Fields.new()
	return fields.tagged(fields.plain(items)).map(JSON.from_native)


## The items that [method pack_items] was given.
static func unpack_items(packed: Array) -> Array[LevelmillItem]:
	var fields := _Fields.new()
	var items: Array[LevelmillItem] = []
	items.assign(packed.map(JSON.to_native).map(fields.item_from))
	return items


## Call it on a newly made level, before showing it. It brings back what is remembered of that
## level, and follows it from now on. Returns null, or an error, and then changes nothing.
## Other parameters ask for another level. If your update asks for the same one in a new way, pass
## the request that it was [param formerly] made by.
func track(level: LevelmillLevel, formerly: LevelmillLevelRef = null) -> LevelmillError:
	if level.error:
		return level.error
	var origin := _Origin.of_level(level)
	var entry := _find(level, origin, formerly)
	if entry and entry.level == level:
		return null
	var is_alike := entry and _is_asked_alike(entry, level, origin)
	var key := _find_undone(entry, level) if is_alike else _find_format_1(level, formerly)
	var is_new := not entry or not key.is_empty()
	entry = _Entry.new() if is_new else entry
	var older: Variant = JSON.to_native(_unmatched[key]) if key else null
	if older is Dictionary:
		entry.read_format_1(older)
	_keys.share_with(level, origin)
	if not entry.track(level):
		return LevelmillError.new("save", "The changes saved for this level are damaged.")
	if is_new and not key and _entries.any(_is_a_sibling.bind(origin)):
		level.fit.state = LevelmillFit.OTHER
	elif is_new and not key and not _unmatched.is_empty():
		level.fit.state = LevelmillFit.UNMATCHED
	if is_new:
		_entries.append(entry)
	_drop_format_1(key)
	return null


## [method track] for a chunk, of which nothing is kept or saved unless it changes. Call
## [method note_use] before a game can reach it.
## For the add-on's own use.
func track_sparsely(level: LevelmillLevel) -> LevelmillError:
	var count := _entries.size()
	var error := track(level)
	if not error:
		var entry := _entries[_entries.rfind_custom(_is_following.bind(level))]
		entry.is_sparse = true
		entry.is_unused = _entries.size() > count and _unmatched.is_empty()
		entry.is_needless = entry.is_unused
	return error


## See [method track_sparsely]. For the add-on's own use.
func note_use(level: LevelmillLevel) -> void:
	var index := _entries.rfind_custom(_is_following.bind(level))
	if index >= 0:
		_entries[index].is_unused = false


## Keeps what changed, and lets go of the level itself.
func put_away(level: LevelmillLevel) -> void:
	var entry := null if level.error else _find(level, _Origin.of_level(level))
	if entry:
		entry.put_away()
	if entry and entry.is_needless:
		_entries.erase(entry)


## Drops a level's changes, so that it is as new when it is next made. With a storey goes its
## whole building, since keys are carried between storeys.
func forget(level: LevelmillLevel) -> void:
	if not level.error and _Storeys.is_storey(level):
		var origin := _Origin.of_level(level)
		_keys.forget(origin)
		_entries = _entries.filter(
			func(each: _Entry) -> bool:
				return not _StoreyKeys.are_of_one_building(each.origin, origin)
		)
	var entry := null if level.error else _find(level, _Origin.of_level(level))
	if entry:
		_entries.erase(entry)
	elif not level.error:
		_drop_format_1(_find_format_1(level))


## Forgets every level.
func clear() -> void:
	resets += 1
	_entries.clear()
	_keys.restore([])
	_unmatched.clear()
	_records_hashes.clear()


## Plain data that survives JSON.
func save() -> Dictionary:
	var levels := []
	for entry in _entries:
		var saved := entry.save()
		if not entry.is_needless:
			levels.append(saved)
	var unmatched := {}
	unmatched.merge(_unmatched.duplicate(true))
	var whole := {"format": FORMAT, "levels": levels, "format_1": unmatched}
	return whole.merged({"buildings": _keys.save()} if _keys.save() else {})


## Replaces all that it remembers; make the levels again and [method track] them. Returns null, or
## an error, and then changes nothing.
func restore(saved: Variant) -> LevelmillError:
	var format := str(saved.get("format")).to_int() if saved is Dictionary else 0
	if format > FORMAT:
		return LevelmillError.new("save", "The saved memory has a newer format. Update levelmill.")
	var levels: Variant = saved.get("levels") if format == FORMAT else []
	var unmatched: Variant = (
		saved.get("levels" if format == 1 else "format_1") if format > 0 else null
	)
	var is_whole: bool = levels is Array and levels.all(_Entry.is_well_formed)
	is_whole = is_whole and format > 0 and _StoreyKeys.are_well_formed(saved.get("buildings", []))
	if not (is_whole and unmatched is Dictionary and unmatched.values().all(_is_encoded)):
		return LevelmillError.new("save", "This is not a saved memory.")
	clear()
	_keys.restore(saved.get("buildings", []))
	for each: Dictionary in levels:
		_entries.append(_Entry.new())
		_entries[-1].read(each)
	_unmatched.assign(unmatched.duplicate(true))
	return null


## The best match: the level itself, then the same request, then the same content, and last the
## former request or scene. Equal levels that this session has asked for in two ways stay apart.
func _find(level: LevelmillLevel, origin: Dictionary, formerly: LevelmillLevelRef = null) -> _Entry:
	var best: _Entry
	var best_score := 0
	for entry in _entries:
		if entry.level == level:
			return entry
		var is_equal := entry.level_hash == level.hash_as_made
		var score := 0
		if _Origin.is_same_request(entry.origin, origin):
			score = 4 if is_equal else 3
		elif is_equal and _Origin.is_same_place(entry.origin, origin):
			score = (
				2
				if not entry.was_tracked or _Origin.differ_only_in_files(entry.origin, origin)
				else 0
			)
		elif formerly and _Origin.was_asked_by(entry.origin, formerly):
			score = 1
		elif not entry.was_tracked and _Origin.has_moved(entry.origin, origin):
			score = 2 if is_equal else 1
		if score > best_score:
			best = entry
			best_score = score
	return best


static func _is_following(entry: _Entry, level: LevelmillLevel) -> bool:
	return entry.level == level


static func _is_asked_alike(entry: _Entry, level: LevelmillLevel, origin: Dictionary) -> bool:
	return not level.recipe or _Origin.is_same_request(entry.origin, origin)


## Whether this may be the level's entry from before an update that changed the request.
static func _is_a_sibling(entry: _Entry, origin: Dictionary) -> bool:
	var is_same_recipe: bool = origin.recipe and entry.origin.recipe == origin.recipe
	return is_same_recipe and not entry.was_tracked and _Origin.is_same_place(entry.origin, origin)


## An entry of format 1 matches nothing once an update has changed the recipe's values, so the level
## gets a second entry. If the update is undone, the first is found again.
func _find_undone(entry: _Entry, level: LevelmillLevel) -> String:
	var key := "" if _unmatched.is_empty() or entry.has_seen(level) else _find_format_1(level)
	return key if key and _records_hashes[key] == level.records_hash else ""


func _find_format_1(level: LevelmillLevel, formerly: LevelmillLevelRef = null) -> String:
	for key: String in _unmatched if _records_hashes.is_empty() else {}:
		var changes: Variant = JSON.to_native(_unmatched[key])
		if changes is Dictionary and changes.get("journey") is Dictionary:
			_records_hashes[key] = str(changes.journey.get("level"))
	var key := _Format1Keys.new(level).find(_records_hashes) if _records_hashes else ""
	if key or not (formerly and _records_hashes):
		return key
	return _Format1Keys.new(level, formerly).find(_records_hashes)


func _drop_format_1(key: String) -> void:
	_unmatched.erase(key)
	_records_hashes.erase(key)


static func _is_encoded(changes: Variant) -> bool:
	return changes is Dictionary and changes.has_all(["type", "args"])
