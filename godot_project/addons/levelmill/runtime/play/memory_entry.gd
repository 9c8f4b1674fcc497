extends RefCounted
## What a memory keeps of one level.
##
## It has a list of changes for each version of the level that was played, applied in turn. An
## earlier version's are never rewritten, so what an update leaves out comes back if it is undone.

const _Applier := preload("change_applier.gd")
const _Changes := preload("changes.gd")
const _Format1 := preload("format_1_changes.gd")
const _Origin := preload("origin.gd")
const _FileErrors := preload("../files/file_errors.gd")
const _Schema := preload("../files/schema.gd")
const _Snapshot := preload("../level/snapshot.gd")

const SHAPE := {
	"origin": _Origin.SHAPE, "hash": TYPE_STRING, "content": TYPE_STRING, "checksum": TYPE_STRING
}
const VERSION_SHAPE := {"hash": TYPE_STRING, "changes": [_Changes.SHAPE]}
const CONTENT_SHAPE := {
	"versions": [VERSION_SHAPE],
	"setup?": VERSION_SHAPE,
	"format_1?": TYPE_DICTIONARY,
	"journey?": TYPE_DICTIONARY,
}

var origin := {}
## Of the version that was last tracked.
var level_hash := ""
## Null unless one is tracked.
var level: LevelmillLevel
## Whether it has been tracked since the memory was restored.
var was_tracked := false
## Whether it is kept only if something has changed, as for a chunk of a world.
var is_sparse := false
## Whether it is sparse, and had no change when it was last saved or put away.
var is_needless := false
## Whether it is new, and no game has had its level in hand. Comparing that would find nothing.
var is_unused := false

## `setup` is what the game changed before it first tracked the level, and `format_1` what an older
## memory had. It is stored as bytes, since JSON would round its floats and lose its types.
var _content := {"versions": [], "setup": null, "format_1": null, "journey": null}
var _stored := ""
var _checksum := ""
## How many of the versions stay as they are. The one after them is the tracked level's.
var _closed := 0
## The level before this version's changes. Once that is put away, only the level holds it.
var _base: _Snapshot
var _last_base := 0
## What the level's journey saves before anything has happened.
var _new_journey := {}


static func is_well_formed(saved: Variant) -> bool:
	return _Schema.new().find_mismatch(saved, SHAPE) == null


func read(saved: Dictionary) -> void:
	origin = saved.origin.duplicate(true)
	level_hash = saved.hash
	_stored = saved.content
	_checksum = saved.checksum


func read_format_1(changes: Dictionary) -> void:
	_content.format_1 = changes


func save() -> Dictionary:
	if _base and not is_unused:
		_store()
	return {
		"origin": origin.duplicate(true),
		"hash": level_hash,
		"content": _stored,
		"checksum": _checksum
	}


func put_away() -> void:
	if level and not is_unused:
		_store()
	level = null
	_base = null


## Whether it has followed this version of the level before.
func has_seen(other: LevelmillLevel) -> bool:
	var content: Variant = null if level_hash == other.hash_as_made else _read_content()
	if content == null or (content.journey and content.journey.get("level") == other.records_hash):
		return true
	return content.versions.any(
		func(version: Dictionary) -> bool: return version.hash == other.hash_as_made
	)


## Applies what it has to the level, and follows that. Returns false, and changes nothing, if what
## it has is damaged.
func track(new_level: LevelmillLevel) -> bool:
	put_away()
	var base := new_level.tracked_from
	var is_back: bool = base and base.get_instance_id() == _last_base
	if not (is_back or _open(new_level)):
		return false
	level = new_level
	is_unused = false
	_new_journey = {}
	if not is_back:
		_apply()
	_base = level.tracked_from
	_last_base = _base.get_instance_id()
	origin = _Origin.of_level(level)
	level_hash = level.hash_as_made
	was_tracked = true
	return true


func _store() -> void:
	var compared := _Changes.new(_base, level)
	var changes := compared.found
	if compared.unstorable:
		push_error("A memory can't hold the %s that is in a level's data." % compared.unstorable)
	_content.versions.resize(_closed)
	if changes:
		_content.versions.append({"hash": level_hash, "changes": changes})
	_content.journey = level.journey.save()
	if is_sparse and _new_journey.is_empty():
		_new_journey = LevelmillJourney.new(level).save()
	is_needless = (
		is_sparse
		and not (_content.versions or _content.setup or _content.format_1)
		and _content.journey == _new_journey
	)
	_content.journey.erase("origin")
	if is_needless:
		_stored = ""
		_checksum = ""
		return
	_stored = Marshalls.raw_to_base64(var_to_bytes(_content).compress(FileAccess.COMPRESSION_GZIP))
	_checksum = _stored.md5_text()


## Null if it is damaged.
func _read_content() -> Variant:
	var content: Variant = _content
	if _stored or _checksum:
		if _stored.md5_text() != _checksum:
			return null
		var bytes := Marshalls.base64_to_raw(_stored)
		content = bytes_to_var(
			bytes.decompress_dynamic(_FileErrors.MAX_BYTES, FileAccess.COMPRESSION_GZIP)
		)
	return content if _Schema.new().find_mismatch(content, CONTENT_SHAPE) == null else null


func _open(new_level: LevelmillLevel) -> bool:
	var content: Variant = _read_content()
	if content == null:
		return false
	var older: Variant = content.format_1
	if older != null and not _Format1.is_well_formed(older):
		return false
	if older and _is_of(older, new_level) and not _Format1.new(new_level).can_apply(older):
		return false
	if content.journey != null and LevelmillJourney.find_fault(content.journey):
		return false
	_content = content
	return true


func _apply() -> void:
	var fit := LevelmillFit.new()
	var early := _Changes.new(level.as_made, level).found
	var is_usual := _apply_setup(early, fit)
	# A level that was saved whole has some of the changes already.
	var done := {}
	for change: Dictionary in [] if is_usual else early:
		done[change] = true
	var versions: Array = _content.versions
	var base := _Snapshot.new(level) if _content.setup or not is_usual else level.as_made
	var journey: Variant = _content.journey
	if _content.format_1:
		journey = _apply_format_1(fit)
		base = _Snapshot.new(level) if _content.format_1 else base
	_closed = 0
	for version: Dictionary in versions:
		var left_out := fit.left_out.size()
		var is_same_version: bool = version.hash == level.hash_as_made
		var is_due := func(change: Dictionary) -> bool: return not done.has(change)
		_Applier.new(level, base, is_same_version, fit).apply(version.changes.filter(is_due))
		var is_whole := is_usual and is_same_version and fit.left_out.size() == left_out
		if not (is_whole and _closed == versions.size() - 1):
			_closed += 1
			base = _Snapshot.new(level)
	level.tracked_from = base
	if journey:
		level.journey.carry_over(journey, fit)


## A game that edits a level before tracking it does so each time, and nothing is to be done twice.
## Returns whether the level is now set up as it was at first.
func _apply_setup(early: Array, fit: LevelmillFit) -> bool:
	if early and not _stored:
		_content.setup = {"hash": level.hash_as_made, "changes": early}
	if _content.setup and not early:
		var is_same_version: bool = _content.setup.hash == level.hash_as_made
		_Applier.new(level, level.as_made, is_same_version, fit).apply(_content.setup.changes)
	return not early or (_content.setup and _content.setup.changes == early)


## Returns the journey to restore.
func _apply_format_1(fit: LevelmillFit) -> Dictionary:
	var changes: Dictionary = _content.format_1
	var journey: Dictionary = _content.journey if _content.journey else changes.journey.duplicate()
	var is_same_version := _is_of(changes, level)
	var older := _Format1.new(level)
	var fits := is_same_version or older.seem_to_fit(changes)
	if fits:
		older.apply(changes)
	else:
		_Format1.leave_out(changes, fit)
	if not (_content.journey or is_same_version):
		fit.state = LevelmillFit.CHANGED
		journey.level = level.records_hash if fits else journey.level
	elif is_same_version and not _content.journey:
		_content.format_1 = null
	elif is_same_version and journey.level != level.records_hash:
		# The update was undone. The player holds what they held, so no key changes hands.
		var first := LevelmillJourney.new(level)
		first.carry_over(changes.journey, LevelmillFit.new())
		journey = journey.merged({"deeds": journey.deeds + first.save().deeds}, true)
	return journey


static func _is_of(format_1_changes: Dictionary, of_level: LevelmillLevel) -> bool:
	return str(format_1_changes.journey.get("level")) == of_level.records_hash
