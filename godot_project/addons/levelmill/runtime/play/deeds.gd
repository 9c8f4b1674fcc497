extends RefCounted
## Says what the ids in a saved journey stand for, and finds those records in a changed level.

const _Holdings := preload("holdings.gd")
const _RecordIndex := preload("../level/record_index.gd")
const _Schema := preload("../files/schema.gd")

## The list of the level that each saved list of ids is about.
const LISTS := {"taken": "objects", "unlocked": "doors", "visited": "rooms"}
## A deed is its key in `LISTS`, its record's mark, the gifts that the record gives or needs, and
## whether it used those up.
const SHAPE := [TYPE_STRING, _RecordIndex.MARK_SHAPE, [TYPE_STRING], TYPE_BOOL]

## The deeds of other versions of the level that have no place in this one.
var left_out := []

var _records: Dictionary[String, Array]
var _locks: Array[LevelmillLock]


## [param records] has the level's lists, by the keys of `LISTS`.
func _init(records: Dictionary[String, Array], locks: Array[LevelmillLock]) -> void:
	_records = records
	_locks = locks


static func are_well_formed(deeds: Variant) -> bool:
	var is_of_a_list := func(deed: Array) -> bool: return LISTS.has(deed[0])
	return _Schema.new().find_mismatch(deeds, [SHAPE]) == null and deeds.all(is_of_a_list)


## [param ids] has a list for each key of `LISTS`.
func describe(ids: Dictionary) -> Array:
	var deeds := []
	for key: String in LISTS:
		var records: Array = _records[key] if ids[key] else []
		var index := _RecordIndex.new(records)
		var by_id := {}
		for each in records.size():
			by_id[records[each].id] = [key, index.marks[each]] + _gifts_of(records[each])
		for id: int in ids[key]:
			if by_id.has(id):
				deeds.append(by_id[id])
	return deeds


## The ids that another version's deeds have in this one. Keys that opened a door which is gone
## go back to [param held], or the player could be left before a lock with no key to find.
func find_ids(deeds: Array, held: _Holdings) -> Dictionary:
	var ids := {}
	var indices := {}
	for key: String in LISTS:
		ids[key] = []
		indices[key] = _RecordIndex.new(_records[key])
	var earlier := left_out
	left_out = []
	for deed: Array in deeds:
		if not _match(deed, indices[deed[0]], ids[deed[0]]):
			left_out.append(deed.duplicate(true))
			for gift: String in deed[2] if deed[3] else []:
				held.add(gift)
	for deed: Array in earlier:
		var unlocked: int = ids.unlocked.size()
		if not _match(deed, indices[deed[0]], ids[deed[0]]):
			left_out.append(deed)
		for gift: String in deed[2] if deed[3] and ids.unlocked.size() > unlocked else []:
			held.spend(gift)
	return ids


func report_left_out(fit: LevelmillFit) -> void:
	for deed: Array in left_out:
		fit.leave_out(LISTS[deed[0]], deed[1][0], _RecordIndex.cell_in(deed[1]), deed[0], true)


func _match(deed: Array, index: _RecordIndex, ids: Array) -> bool:
	var found := index.find(deed[1])
	var record: LevelmillRecord = _records[deed[0]][found] if found >= 0 else null
	if not record or _gifts_of(record) != deed.slice(2):
		return false
	if record.id not in ids:
		ids.append(record.id)
	return true


func _gifts_of(record: LevelmillRecord) -> Array:
	if record is LevelmillDoor and record.lock in range(_locks.size()):
		return [Array(_locks[record.lock].needs), _locks[record.lock].consumes]
	return [Array(record.gives) if record is LevelmillObject else [], false]
