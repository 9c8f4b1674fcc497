class_name LevelmillSync
extends RefCounted
## Keeps one level alike on several peers, through plain values that your own network carries.
##
## A [LevelmillCoop] does this over Godot's multiplayer. Each peer has a copy of the level and one
## of these. Guests talk only to the host, which passes their edits on and decides who gets what.

## Send it to that peer, reliably and in order, and [method apply] it there. It holds no objects.
signal emitted(change: Dictionary, peer: int)

const _Fields := preload("../level/fields.gd")
const _Replica := preload("replica.gd")
const _Tracker := preload("tracker.gd")
const _Validator := preload("change_validator.gd")

## The host's peer id.
const HOST := 1

## On the host: whether each player keeps the keys that they take from now on.
var own_holdings := false:
	set(value):
		own_holdings = value
		_note_players()

var _level: LevelmillLevel
var _is_host: bool
var _replica: _Replica
var _fields := _Fields.new()
## The host has one for each guest, and a guest one for the host once it has the whole state.
var _links: Dictionary[int, _Link] = {}
## The number of the last change. It starts at the time, so that a host's next one is higher.
var _number := int(Time.get_unix_time_from_system() * 1e6)
## On the host, by entry: the number of the change that last set it, and the peer who did.
var _stamps: Dictionary[Array, Array] = {}
var _outbox: Array[Array] = []
var _has_journey_changed := true
## On a guest: what it has asked the host for since the journey last changed.
var _asked: Dictionary[Array, bool] = {}
var _waiting: Array[_Wait] = []


class _Link:
	var player: String
	## The numbers of the whole state, and of the last change each way.
	var whole := 0
	var sent := 0
	var received := 0
	var edits: Array[Dictionary] = []


class _Wait:
	signal answered(items: Array)


## [param player] is the name that the host's own holdings are saved under.
func _init(level: LevelmillLevel, is_host: bool, player := "") -> void:
	_level = level
	_is_host = is_host
	_replica = _Replica.new(level)
	level.journey.player = player if player else str(HOST) if is_host else ""
	level.journey.ask_host = _ask
	level.journey.changed.connect(_on_journey_changed)


## On the host: emits all changes so far as one, for a peer that joins, or that has refused one.
## [param player] is the name that their holdings are saved under; by default the id.
func add_peer(peer: int, player := "") -> void:
	if not (_is_host and _replica) or peer == HOST:
		return
	_links.erase(peer)
	var link := _Link.new()
	link.player = player if player else str(peer)
	while link.player in _get_players():
		link.player += "#%d" % peer
	_note_players([link.player])
	flush()
	_number += 1
	link.whole = _number
	link.edits = _replica.tracker.get_all()
	_links[peer] = link
	_post(peer, {"player": link.player})
	_send()


## On the host: a peer has left. The others may use what their player held.
func remove_peer(peer: int) -> void:
	if _is_host and _links.erase(peer):
		_note_players()
		poll(0)


## Call it each frame. It emits what the level has signalled, and searches for direct edits for
## about this long, going on where it stopped.
func poll(milliseconds := 0.5) -> void:
	if _is_active():
		if milliseconds > 0:
			_replica.tracker.check_some(Time.get_ticks_usec() + int(milliseconds * 1000))
		_collect()
		_finish()
	# A guest's journey is the host's, even after it has restored a save.
	if _is_active() and _has_journey_changed and not _is_host:
		_has_journey_changed = false
		_level.journey.set_shared_state(_replica.tracker.update_journey([]), true)


## Searches the whole level now, and emits every edit.
func flush() -> void:
	if _is_active():
		_replica.tracker.check_all()
		poll(0)


## Applies what a peer emitted. A repeat does nothing. Returns null, or else why it is refused, and
## then changes nothing.
func apply(change: Variant, from := HOST) -> LevelmillError:
	if not _replica or (not _links.has(from) if _is_host else from != HOST):
		return LevelmillError.new("peer", "Peer %d does not share this level." % from)
	var validator := _Validator.new(_level, _replica.tracker, not _is_host)
	var fault := validator.fault_in_header(change)
	if not fault and _is_stale(change, _links.get(from)):
		return null
	fault = fault if fault else _fault_in_order(change, _links.get(from))
	fault = fault if fault else validator.fault_in_body(change)
	if fault:
		return LevelmillError.new("peer", fault)
	# A copy, since the level would share its arrays with the caller.
	change = bytes_to_var(var_to_bytes(change))
	if _is_host:
		_apply_from_guest(change, from)
		if change.has("ask"):
			_answer(change.ask, from)
		_finish()
	else:
		_apply_from_host(change)
	return null


## Takes one item from an object, or by default all, and gives what this player got. The host
## decides, so no two players get the same one. Await it.
func take_items(object: LevelmillObject, item: LevelmillItem = null) -> Array[LevelmillItem]:
	if _is_host or not _replica:
		var taken := take_from(object, item)
		_level.record_changed.emit(object, PackedStringArray())
		poll(0)
		return taken
	var got := []
	if _is_active() and object in _level.objects:
		var wait := _Wait.new()
		# A network that delivers at once has answered before the wait begins.
		wait.answered.connect(got.append_array)
		_waiting.append(wait)
		_request("items", object, _fields.tagged(_fields.plain([item] if item else [])))
		if wait in _waiting:
			await wait.answered
	var items: Array[LevelmillItem] = []
	items.assign(got.map(_fields.item_from))
	return items


## [method take_items] where nobody is to be asked. An item is found by its fields, since a peer's
## edit replaces an object's items. For the add-on's own use.
static func take_from(object: LevelmillObject, item: LevelmillItem) -> Array[LevelmillItem]:
	var taken: Array[LevelmillItem] = []
	var fields := _Fields.new()
	if item:
		var items: Array = fields.tagged(fields.plain(object.items))
		var index := items.find(fields.tagged(fields.plain(item)))
		taken.assign([object.items.pop_at(index)] if index >= 0 else [])
	else:
		taken.assign(object.items)
		object.items.clear()
	return taken


## Stops sharing. The level goes on as one player's, who may use all that was held.
func close() -> void:
	if _replica:
		_replica = null
		_links.clear()
		_level.journey.ask_host = Callable()
		_level.journey.set_present(PackedStringArray())
		while _waiting:
			_waiting.pop_front().answered.emit([])


func _is_active() -> bool:
	return _replica != null and (_is_host or _links.has(HOST))


## A guest's change from before it was sent the whole state is about a state that it has given up.
func _is_stale(change: Dictionary, link: _Link) -> bool:
	var is_outdated: bool = _is_host and change.get("seen", link.whole) < link.whole
	return link != null and (is_outdated or change.number <= link.received)


func _fault_in_order(change: Dictionary, link: _Link) -> String:
	if _is_host and (change.has("player") or change.get("seen", link.sent + 1) > link.sent):
		return "The change is damaged: 'seen' is missing or wrong."
	if change.has("player") or (link and change.after == link.received):
		return ""
	return "The change came out of order: an earlier one is missing."


## Queues the game's own edits.
func _collect() -> void:
	if _has_journey_changed and _is_host:
		_has_journey_changed = false
		_replica.tracker.check_journey()
	_queue(_replica.find_edits(), HOST if _is_host else 0)


## For every peer but the one who made them.
func _queue(edits: Array, author: int) -> void:
	for edit: Dictionary in edits if _is_host else []:
		_stamps[_Tracker.entry_of(edit)] = [_number + 1, author]
		if edit.field in _Tracker.MEMBERSHIP:
			_stamps[[edit.list, 0, "order", null]] = [_number + 1, author]
	for peer in _links:
		if peer != author:
			_links[peer].edits.append_array(edits)


## Makes a change for each peer that has edits waiting, and one with these extras for [param to].
func _post_all(to := 0, extras := {}) -> void:
	_number += 1
	for peer in _links:
		if _links[peer].edits or peer == to:
			_post(peer, extras if peer == to else {})


func _post(peer: int, extras: Dictionary) -> void:
	var link := _links[peer]
	var change := {
		"format": _Validator.FORMAT,
		"level": _level.hash_as_made,
		"number": _number,
		"after": link.sent,
		"edits": [] + link.edits,
	}
	if not _is_host:
		change["seen"] = link.received
	link.sent = _number
	link.edits = []
	_outbox.append([change.merged(extras).duplicate(true), peer])


## A listener may apply a change at once, and be answered, so each leaves the outbox first.
func _send() -> void:
	while _outbox:
		var next: Array = _outbox.pop_front()
		emitted.emit(next[0], next[1])


func _finish(to := 0, extras := {}) -> void:
	_post_all(to, extras)
	if _replica:
		_replica.announce()
	_send()


func _apply_from_host(change: Dictionary) -> void:
	var edits: Array = change.edits
	var is_whole := change.has("player")
	if is_whole:
		_replica.tracker.check_all()
		_replica.find_edits()
		edits = _replica.tracker.get_undoing(edits) + edits
		_links[HOST] = _Link.new()
		_level.journey.player = change.player
	else:
		# Edits that are still unsent were made without knowing of this change.
		_replica.check(edits)
		_collect()
		_post_all()
	_links[HOST].received = change.number
	var replica := _replica
	replica.write(edits, is_whole)
	var waits := _waiting.slice(0, _waiting.size() if is_whole else int(change.has("items")))
	_waiting = _waiting.slice(waits.size())
	var deeds := edits.filter(func(edit: Dictionary) -> bool: return edit.list == "journey")
	if deeds:
		_asked.clear()
		_level.journey.set_shared_state(replica.tracker.update_journey(deeds, is_whole), is_whole)
	replica.announce()
	for wait: _Wait in waits:
		wait.answered.emit([] if is_whole else change.items)
	_send()


## An edit loses to one that the guest had not seen. That one is on its way, and puts them right.
func _apply_from_guest(change: Dictionary, from: int) -> void:
	_links[from].received = change.number
	_replica.check(change.edits)
	_collect()
	var is_beaten := func(entry: Array) -> bool:
		return _stamps.has(entry) and _stamps[entry][0] > change.seen and _stamps[entry][1] != from
	var accepted: Array[Dictionary] = []
	var merged: Array[Dictionary] = []
	var crowded: Dictionary[String, int] = {}
	var has_other_legends := false
	for edit: Dictionary in change.edits:
		if edit.field in _Tracker.MEMBERSHIP + ["order"]:
			if is_beaten.call([edit.list, 0, "order", null]):
				crowded.get_or_add(edit.list, _level.get(edit.list).size())
		if edit.list == "layers":
			var legends := _replica.writer.join_legends(edit.value)
			has_other_legends = legends != edit.value or is_beaten.call(_Tracker.entry_of(edit))
			accepted.append(edit.merged({"value": legends}, true))
		elif not is_beaten.call(_Tracker.entry_of(edit)):
			accepted.append(edit)
		elif edit.field == "items":
			merged.append(edit.merged({"value": _replica.writer.merge_items(edit)}, true))
		# Two peers that add to a list at once give their records the same id.
		if edit.field == "added" and crowded.has(edit.list):
			if edit.value.has("id"):
				merged.append(_Tracker.make_edit(edit.list, edit.key, "id", crowded[edit.list]))
			crowded[edit.list] += 1
	_queue(_replica.write(accepted), from)
	_queue(_replica.write(merged), HOST)
	_queue(crowded.keys().map(_replica.tracker.get_order), HOST)
	_queue([_replica.tracker.get_legends()] if has_other_legends else [], HOST)


func _answer(ask: Array, from: int) -> void:
	var record: Object = _replica.tracker.records[_Validator.ASKS[ask[0]][0]][ask[1]]
	if ask[0] == "items":
		var taken := take_from(record, _fields.item_from(ask[2][0]) if ask[2] else null)
		_replica.tracker.check_record("objects", record)
		_collect()
		_finish(from, {"items": _fields.tagged(_fields.plain(taken))})
	else:
		_decide(ask[0], record, ask[2], _links[from].player)
		poll(0)


## The journey's way to the host. Returns whether it is done, which on a guest it never is yet.
func _ask(action: String, id: int, value: Variant = null) -> bool:
	var list: String = _Validator.ASKS[action][0]
	var record: Object = _level
	if list != "level":
		var records: Array = _level.get(list)
		var index := records.find_custom(func(each: Object) -> bool: return each.get("id") == id)
		record = records[index] if index >= 0 else null
	if record and _is_host:
		var is_done := _decide(action, record, value, _level.journey.player)
		poll(0)
		return is_done
	# A key asks in each frame that it is touched.
	if record and _is_active() and not _asked.has([action, id]):
		if action in ["take", "open"]:
			_asked[[action, id]] = true
		_request(action, record, value)
	return false


func _request(action: String, record: Object, value: Variant) -> void:
	var list: String = _Validator.ASKS[action][0]
	_replica.tracker.check_members(list)
	_replica.tracker.check_record(list, record)
	_collect()
	_finish(HOST, {"ask": [action, _replica.tracker.key_of(record), value]})


func _decide(action: String, record: Object, value: Variant, player: String) -> bool:
	match action:
		"take":
			return _level.journey.take_for(player, record)
		"open":
			return _level.journey.open_for(player, record)
		"give":
			_level.journey.give_for(player, value)
		"stairs":
			_level.journey.stairs_asked.emit(record)
		"move":
			var moves: Variant = record.get("data").get("moves")
			record.get("data")["moves"] = (moves if moves is Array else []) + [[value, player]]
			_replica.tracker.check_members("objects")
			_replica.tracker.check_record("objects", record)
	return true


func _get_players() -> Array:
	var guests := _links.values().map(func(link: _Link) -> String: return link.player)
	return [_level.journey.player] + guests


func _note_players(joining := []) -> void:
	if _is_host and _replica:
		_level.journey.set_present(_get_players() + joining if own_holdings else [])


func _on_journey_changed() -> void:
	_has_journey_changed = true
